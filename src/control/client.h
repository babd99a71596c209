/* `kmsfire ctl`: sends one request to a running kmsfire and prints the reply. */
#pragma once

#include <stdio.h>

#include "control/socket_path.h"

enum { CLIENT_DONE, CLIENT_UNREACHABLE, CLIENT_REFUSED };

/*
 * `words` are the arguments after "ctl", followed by NULL. Talks to the first of `paths` that
 * answers. Returns the exit status: a CLIENT_ value, or the status of the command that inhibit ran.
 */
int client_run(char **words, const struct socket_paths *paths, FILE *output);
