/* What every suite shares. A suite defines add_tests(); support.c has main(). */
#pragma once

#include <check.h>
#include <stddef.h>

#include "base/base.h"
#include "base/simd.h"

void add_tests(TCase *tests);

/* Runs `test` once for each row of `table`; the test reads its row as table[_i]. */
#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT(table))

/*
 * Reports that the running test cannot check anything on this machine, and why. The test should
 * return next. `make check` counts it as skipped, not as passed.
 */
void report_skipped(const char *reason);

/*
 * True if this build and this CPU can run `path`. If not, it calls report_skipped(), and the test
 * should return. Use it wherever a test means SIMD_WIDE: simd_best_path() may be SIMD_BASE, and
 * then the test would check the same code twice, or compare it with itself.
 */
bool require_simd_path(enum simd_path path);

/* True if the feature, such as "TEXT", is built. If not, it calls report_skipped(). */
bool require_feature(const char *feature);

/* Returns what was logged since the last call. A test that leaves a message untaken fails. */
const char *take_log(void);

/* Asserts that exactly one line was logged since the last call, and that it contains `words`. */
void expect_log(const char *words);

/* The path of `name` in a folder that is removed after the suite. Valid for eight calls. */
const char *scratch_path(const char *name);

/* Writes scratch_path(name) and returns that path. */
const char *scratch_file(const char *name, const void *bytes, size_t size);

/* A whole file of up to 1 MB, NUL-terminated. Valid until the next call. `size` may be NULL. */
char *read_whole_file(const char *path, size_t *size);
