/*
 * The output of `ctl screenshot`. The server sends the small indexed picture and how the monitor
 * shows it. The client does the scaling and the encoding, so neither can hold up a frame.
 */
#pragma once

#include <stdio.h>

#include "vga/dac.h"
#include "vga/scaler/scaler_setup.h"

void screenshot_send(const struct scaler_setup *monitor, const struct picture *picture,
                     FILE *reply);

/* These two log the cause of a failure. `path` is "-" for a PNG on stdout. */
bool screenshot_accepts(const char *path);
bool screenshot_save(FILE *reply, const char *path);
