/* The ways to run. Each has a file of its own, and logs the cause of any code but EXIT_DONE. */
#pragma once

#include "app/playback.h"

/* Shows the fire wherever the options and the machine allow, through one of the next three. */
enum exit_code run_fire(struct settings *settings);
enum exit_code run_display(struct playback *playback);
enum exit_code run_preview(struct playback *playback);
enum exit_code run_record(struct playback *playback);

/* The config reader has logged `syntax_problems` already. */
enum exit_code run_check(struct settings *settings, int syntax_problems);

void run_list(const struct options *options);

/* Repairs the VT of a kmsfire that died together with its guardian. */
enum exit_code run_restore(const struct options *options);
