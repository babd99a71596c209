/* A dumb buffer, mapped into our memory, with the KMS framebuffer that refers to it. */
#pragma once

#include "drm/format.h"
#include "vga/scaler/scaler.h"

/* All zero is no buffer. */
struct buffer {
    uint32_t handle;
    uint32_t framebuffer_id;
    uint32_t pitch;       /* Bytes from one row to the next, as the driver chose it. */
    size_t size;          /* Bytes mapped. */
    struct canvas canvas; /* The mapping, and the scaler's record of what it holds. */
};

/* `buffer` must be all zero. On failure it is all zero again, and errno has the cause. */
bool buffer_init(struct buffer *buffer, int card_fd, int width, int height,
                 const struct kms_format *format);

/* If the framebuffer is being scanned out, the kernel switches its CRTC off. */
void buffer_finish(struct buffer *buffer, int card_fd);
