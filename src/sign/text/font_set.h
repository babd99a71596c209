/*
 * The chosen font, and those that supply the characters which it lacks. Each file is read into
 * memory whole, so changing or deleting it afterwards harms nothing.
 */
#pragma once

#include "sign/text/unicode.h"

/* FreeType declares this too. Its headers stay out of ours, for a build without it. */
typedef struct FT_FaceRec_ *FT_Face;

struct font_set;

/*
 * `name` is a file, a fontconfig name, or NULL for DejaVu Sans Bold. Logs the cause and returns
 * NULL on failure.
 */
struct font_set *font_set_open(const char *name);
void font_set_close(struct font_set *fonts);

/*
 * Chooses a face for each character, and loads further fonts as needed. The set owns the faces. If
 * no font has a character, logs that, calling the text `what`, and returns false.
 */
bool font_set_choose(struct font_set *fonts, const char *what, const struct text *text,
                     FT_Face faces[TEXT_LENGTH_MAX]);

/*
 * Releases fontconfig. From now on no file is read and font_set_choose() cannot fail: a character
 * that no loaded font has is drawn as the first font's empty box.
 */
void font_set_freeze(struct font_set *fonts);
