/*
 * A small second process that sleeps until this one dies, however it dies, and then undoes what
 * the kernel does not: a VT's graphics mode, a terminal's raw mode.
 */
#pragma once

#include <stdbool.h>
#include <sys/select.h>
#include <sys/types.h>

struct guardian {
    void *state; /* The two processes share this memory, which the struct owns. */
    size_t size;
    pid_t pid;
    void (*repair)(void *state);
    fd_set kept; /* The guardian keeps these descriptors open. */
};

/* Maps the state, all zero. These log the cause of a failure. */
bool guardian_init(struct guardian *guardian, size_t size);

/* The guardian keeps all that is open now, so start it before opening a card or an input device. */
bool guardian_start(struct guardian *guardian, void (*repair)(void *state));

/* Call it on SIGCHLD. If the guardian was killed, it starts another with the same descriptors. */
void guardian_revive(struct guardian *guardian);

/* Ends the guardian without a repair, and unmaps the state. */
void guardian_finish(struct guardian *guardian);
