#!/bin/sh
# In the guest: the kiosk's application. A blue page that writes what is typed to /tmp/typed.
stty -icanon -echo
printf '\033[44m\033[2J\033[?25l'
exec cat >>/tmp/typed
