/* The palette formats that are text: GIMP, JASC, Fractint and hex lists. */
#pragma once

#include "vga/palette.h"

/* Colours as a file has them, before they are cut down to the DAC's six bits. */
struct colour_list {
    struct colour *colours;
    size_t count;
};

/* Whether any line of `text` is a colour in one of the formats. */
bool palette_text_recognise(const char *text);

/*
 * Appends to `list`, which must have room for a colour every three bytes of `text`. Logs `name`,
 * the line and the cause, and returns false, at the first fault.
 */
bool palette_text_parse(const char *name, const char *text, struct colour_list *list);
