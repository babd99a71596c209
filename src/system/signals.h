/* Signals are never handled where they strike: they wait until a loop asks for them. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* The kernel's request to leave our VT. USR1 and USR2 belong to the user. */
#define SIGNAL_VT_RELEASE SIGRTMIN

/* Holds back every signal that the program answers or ignores. */
void signals_block(void);

/* A descriptor for poll, or -1 after logging why not. */
int signals_open(void);

/* The next waiting signal, or 0. */
int signals_read(int fd);

bool signal_is_quit(int number);

/* For loops that have no poll. */
bool signals_quit_pending(void);
