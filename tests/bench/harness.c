#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/base.h"

enum { ROUNDS = 31, CACHE_LINE = 64 };

/* Long enough that reading the clock costs nothing in comparison. */
#define ROUND_LENGTH (8 * MILLISECOND)

double bench_thread_milliseconds(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)(time.tv_sec * SECOND + time.tv_nsec) / MILLISECOND;
}

/* Returns milliseconds per run. One untimed run comes first, to warm the cache. */
static double time_runs(struct job job, int runs)
{
    job.run(job.state);

    double start = bench_thread_milliseconds();
    for (int run = 0; run < runs; run++)
        job.run(job.state);
    return (bench_thread_milliseconds() - start) / runs;
}

static int runs_per_round(struct job job)
{
    return 1 + (int)((double)ROUND_LENGTH / MILLISECOND / time_runs(job, 3));
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;

    return (first > second) - (first < second);
}

double bench_median(double *times, size_t count)
{
    qsort(times, count, sizeof times[0], compare_times);
    return times[count / 2];
}

void bench_compare(struct job subject, struct job baseline)
{
    static bool has_heading;
    int subject_runs = runs_per_round(subject), baseline_runs = runs_per_round(baseline);
    double subject_times[ROUNDS], baseline_times[ROUNDS];

    for (int round = 0; round < ROUNDS; round++) {
        subject_times[round] = time_runs(subject, subject_runs);
        baseline_times[round] = time_runs(baseline, baseline_runs);
    }

    double subject_ms = bench_median(subject_times, ROUNDS);
    double baseline_ms = bench_median(baseline_times, ROUNDS);

    if (!has_heading)
        printf("\ncase\tms\tbaseline\tbaseline ms\tspeed-up\n");
    has_heading = true;
    printf("%s\t%.4f\t%s\t%.4f\t%.2f\n", subject.name, subject_ms, baseline.name, baseline_ms,
           baseline_ms / subject_ms);
}

void *bench_allocate(size_t size)
{
    void *memory;

    if (posix_memalign(&memory, CACHE_LINE, size) != 0)
        errx(EXIT_FAILURE, "out of memory");
    return memset(memory, 0, size);
}

int main(void)
{
    setlinebuf(stdout);
    run_cases();
    return EXIT_SUCCESS;
}
