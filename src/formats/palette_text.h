/* The palette formats that are text. */
#pragma once

#include "formats/colour_list.h"

/* Tells whether any line of `text` is a colour in one of the formats. */
bool palette_text_recognise(const char *text);

/* Appends to `list`. At the first fault, it logs `name`, the line and the cause, and fails. */
bool palette_text_parse(const char *name, const char *text, struct colour_list *list);
