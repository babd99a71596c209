/*
 * Each bench_*.c is one program: it defines run_cases(), and harness.c has main(). Any other file
 * here, such as a baseline, is linked into the programs that use it.
 */
#pragma once

#include <stddef.h>

/* Something to time. One call of `run` is one frame's work. */
struct job {
    const char *name;
    void (*run)(void *state);
    void *state;
};

void run_cases(void);

/*
 * Alternates the two jobs, so that both run under the same conditions, and prints one row with the
 * median thread CPU time of each: case, ms, baseline, baseline ms, speed-up.
 */
void bench_compare(struct job subject, struct job baseline);

/* The CPU time that this thread has used. */
double bench_thread_milliseconds(void);

/* Sorts `times` on the way. */
double bench_median(double *times, size_t count);

/* Zeroed and aligned to a cache line, for free(). Ends the program when out of memory. */
void *bench_allocate(size_t size);
