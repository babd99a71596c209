#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/base.h"

enum { TURNS = 31, CACHE_LINE = 64 };

/* Long enough to make the clock's own cost vanish. */
#define TURN_LENGTH (8 * MILLISECOND)

static nanoseconds thread_time(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

/* Milliseconds a run. One run comes before the timing, to take the cache back from the rival. */
static double time_runs(struct job job, int runs)
{
    job.run(job.state);

    nanoseconds start = thread_time();
    for (int run = 0; run < runs; run++)
        job.run(job.state);
    return (double)(thread_time() - start) / MILLISECOND / runs;
}

static int runs_per_turn(struct job job)
{
    return 1 + (int)((double)TURN_LENGTH / MILLISECOND / time_runs(job, 3));
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;

    return (first > second) - (first < second);
}

static double median(double times[TURNS])
{
    qsort(times, TURNS, sizeof times[0], compare_times);
    return times[TURNS / 2];
}

void bench_compare(struct job ours, struct job baseline)
{
    int our_runs = runs_per_turn(ours), baseline_runs = runs_per_turn(baseline);
    double our_times[TURNS], baseline_times[TURNS];

    for (int turn = 0; turn < TURNS; turn++) {
        our_times[turn] = time_runs(ours, our_runs);
        baseline_times[turn] = time_runs(baseline, baseline_runs);
    }

    double our_ms = median(our_times), baseline_ms = median(baseline_times);
    printf("%s\t%.4f\t%s\t%.4f\t%.2f\n", ours.name, our_ms, baseline.name, baseline_ms,
           baseline_ms / our_ms);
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
