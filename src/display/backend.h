/*
 * What the display needs from a kernel interface such as KMS. A back end finds monitors and puts
 * pictures on them. When to do either, and what follows a failure, is the display's business.
 */
#pragma once

#include "display/display_types.h"

struct output;
struct output_set;

/* A back end reports what came of handing one picture to an output. */
struct presentation {
    size_t bytes;    /* This many bytes were written to the buffer. */
    int error;       /* The error is an errno value, or 0. */
    bool is_pending; /* The back end will call output_confirm() once the picture is shown. */
};

typedef void connector_visitor(void *context, const char *name, bool has_monitor);

struct backend {
    /* Visits each connector of one device node, and disturbs no program that uses the device. */
    void (*list_connectors)(const struct display_source *source, const char *node,
                            connector_visitor *visit, void *context);

    /*
     * Brings this source's part of the set into line with the hardware: removes the devices and
     * outputs that have gone and adds those that are new. The others are left running.
     */
    struct scan_result (*scan)(struct output_set *set, const struct display_source *source,
                               const struct display_setup *setup, enum probing probing);

    /* Reads the events that wait on a device. It is NULL if the devices send none. */
    void (*read_events)(int device_fd);

    /* Draws and shows a picture. If output->is_started is false, it first powers the monitor up. */
    struct presentation (*present)(struct output *output, const struct picture *picture);

    /* Hears of each failed or timed-out picture, before the output starts again. It may be NULL. */
    void (*note_failure)(struct output *output, int error);

    /* Returns false if the monitor cannot be powered down. */
    bool (*power_down)(struct output *output);

    /* Puts back what the monitor showed before, and frees the output. */
    void (*destroy)(struct output *output);
};
