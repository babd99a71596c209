/* Signals are blocked, and the main loop reads them from a signalfd when it is ready to. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* The kernel asks us to leave our VT with this. USR1 and USR2 belong to the user. */
#define SIGNAL_VT_RELEASE SIGRTMIN

/* Blocks every signal that the program handles. Call it before the others. */
void signals_block(void);

/* Returns a descriptor to poll, which the caller closes, or -1 after logging why not. */
int signals_open(void);

/* Returns the next waiting signal, or 0. */
int signals_read(int fd);

bool signal_is_quit(int number);

/* Returns true if a signal has asked us to quit. It consumes nothing, for loops with no poll. */
bool signals_quit_pending(void);

/*
 * A write to a pipe or a terminal blocks for as long as its reader stalls, and no blocked signal
 * interrupts it. If it lasts a second between these two calls, a signal that asks us to quit ends
 * the process on the spot, with exit code 1.
 */
void signals_begin_blocking_write(void);
void signals_end_blocking_write(void);
