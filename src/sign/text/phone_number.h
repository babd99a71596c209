/* Recognises telephone numbers, in the digits of any script. */
#pragma once

#include "sign/text/unicode.h"

/* Sets the flag of each character that is part of a number, and clears the others. */
void phone_numbers_find(const struct text *text, bool in_number[TEXT_LENGTH_MAX]);
