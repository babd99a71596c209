/* Recognises telephone numbers, in the digits of any script. */
#pragma once

#include "sign/text/unicode.h"

/* Sets a flag for each character that is part of one, and clears the others. */
void phone_numbers_find(const struct text *text, bool in_number[TEXT_LENGTH_MAX]);
