/* Breaks a phrase into the lines that let it be drawn largest. */
#pragma once

#include "sign/text/paragraph.h"

/*
 * Shapes the phrase for a space of `width` by `height`. Lines are wrapped only if the em would
 * otherwise be smaller than `ample_em`. All three are in the same unit.
 */
void line_wrap_to_fit(struct paragraph *paragraph, const struct phrase *phrase, float width,
                      float height, float ample_em);
