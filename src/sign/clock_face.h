/* Draws the time. Its size and position stay the same whatever it shows. */
#pragma once

#include <time.h>

#include "sign/text/paragraph.h"

struct clock_face;

/*
 * Loads the fonts for every name that the format can give. `fonts` must outlive the result. Logs
 * the cause and returns NULL on failure.
 */
struct clock_face *clock_face_create(const char *format, struct font_set *fonts);
void clock_face_destroy(struct clock_face *face);

/* Returns a box, in ems, that holds the clock whatever it shows. */
struct box clock_face_ink(const struct clock_face *face);

/* Returns whether the clock now reads differently. */
bool clock_face_set_time(struct clock_face *face, time_t now);

/* Sets the clock's position and size, which clock_face_draw() needs. */
void clock_face_place(struct clock_face *face, struct pen pen);

/* Adds the clock to the stencil. Returns its shaped lines, which the clock still owns. */
const struct paragraph *clock_face_draw(struct clock_face *face, struct stencil *stencil);
