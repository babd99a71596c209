/* Mode 13h: 320x200 palette indices, row 0 at the top. */
#pragma once

#include "base/base.h"

enum { FRAME_WIDTH = 320, FRAME_HEIGHT = 200 };

struct frame {
    uint8_t pixels[FRAME_HEIGHT][FRAME_WIDTH];
};

struct rect {
    int x, y, width, height;
};
