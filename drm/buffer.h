/* A mapped dumb buffer with its framebuffer. */
#pragma once

#include "vga/scaler/scaler.h"

struct buffer {
    uint32_t handle, framebuffer_id, pitch;
    size_t size;
    struct canvas canvas;
};

/* On failure it is all zero again, and errno has the cause. */
bool buffer_init(struct buffer *buffer, int card, int width, int height, enum pixel_format format);
void buffer_finish(struct buffer *buffer, int card);
