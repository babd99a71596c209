/*
 * One monitor, whatever its back end: which picture it has, and when it can take the next.
 *
 * Every failure (EBUSY after resume, a flip whose event never comes, a bad link) is handled in the
 * same way: wait a little, then start the output again. If nothing has worked for about five
 * seconds, it counts as broken.
 */
#pragma once

#include "display/backend.h"

enum { OUTPUT_NAME_SIZE = 32 };

/* What a back end has found out about a monitor. */
struct monitor {
    char name[OUTPUT_NAME_SIZE]; /* Such as "HDMI-A-1". */
    uint32_t rank;               /* Orders the monitors of one device: the lowest is the first. */
    bool is_built_in;            /* A panel that is part of the machine. */
    int width, height;           /* In pixels, as it is scanned out. */
    float pixel_aspect;          /* Width over height of one of them. 0 means square. */
    int refresh_rate;            /* To the nearest hertz, or 0 if it is unknown. */
    int rotation;                /* The degrees clockwise that make a picture upright on it. */
    size_t pitch;                /* Of its buffers, in bytes. */
    struct pixel_format format;
};

/* A back end's own output begins with this struct. */
struct output {
    const struct backend *backend;
    int device_fd; /* Borrowed: a device outlives its outputs. */
    struct monitor monitor;
    struct scaler_setup scaling; /* The monitor and the style together. */
    struct scaler *scaler;

    const char *plane_problem; /* Why the display does not do the scaling, if it was asked to. */

    bool is_started;        /* The monitor is on, and scans out one of our buffers. */
    bool is_pending;        /* The last picture has not reached it yet. */
    int64_t serial;         /* The serial number of the last picture drawn, or -1. */
    nanoseconds busy_until; /* When the pending picture times out or the retry delay ends, or 0. */
    int failures;           /* Since the last success. */
    int last_error;         /* An errno value. */
};

/* For back ends. The output must be all zero but for `device_fd`. False when out of memory. */
bool output_init(struct output *output, const struct monitor *monitor,
                 const struct output_style *style);
void output_finish(struct output *output);

/* For back ends: the pending picture has reached the monitor. */
void output_confirm(struct output *output);

bool output_is_ready(const struct output *output, nanoseconds now);
bool output_is_showing(const struct output *output, int64_t serial);
bool output_is_broken(const struct output *output);

/* Shows the picture, unless it has that serial already or is not ready. Returns bytes written. */
size_t output_present(struct output *output, const struct picture *picture, int64_t serial,
                      nanoseconds now);

/* Handles a timeout and the end of a retry delay. Call it again by output_deadline(). */
void output_update(struct output *output, nanoseconds now);
nanoseconds output_deadline(const struct output *output);

/* Makes the next picture start the output again, which also powers the monitor up. */
void output_restart(struct output *output);
void output_power_down(struct output *output);
