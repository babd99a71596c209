#!/bin/busybox sh
# shellcheck shell=dash
# The small guest's first process: loads the drivers and offers a shell on the serial port.

/bin/busybox --install -s /bin
mount -t devtmpfs devtmpfs /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
for module in /modules/*; do
    insmod "$module"
done

stty -echo -onlcr
echo ready
# Behind a pipe the shell neither prompts nor edits lines. Busybox's cat would splice, and hang.
dd bs=4096 | sh
