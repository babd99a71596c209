/* Plays a GIF as a viewer does, painting each image over the ones before it. */
#pragma once

#include "tests/unit/support/support.h"

#include <gif_lib.h>

#include "vga/frame.h"

static inline GifFileType *read_gif(const char *path)
{
    GifFileType *gif = DGifOpenFileName(path, NULL);

    ck_assert(gif && DGifSlurp(gif));
    return gif;
}

/* Returns the image's delay in centiseconds. */
static inline int paint_gif_image(GifFileType *gif, int number,
                                  GifColorType canvas[VGA_HEIGHT][VGA_WIDTH])
{
    const GifImageDesc *area = &gif->SavedImages[number].ImageDesc;
    const GifByteType *index = gif->SavedImages[number].RasterBits;
    const ColorMapObject *table = area->ColorMap ? area->ColorMap : gif->SColorMap;
    GraphicsControlBlock control;

    ck_assert(DGifSavedExtensionToGCB(gif, number, &control));
    ck_assert_int_eq(control.DisposalMode, DISPOSE_DO_NOT);
    for (int y = area->Top; y < area->Top + area->Height; y++)
        for (int x = area->Left; x < area->Left + area->Width; x++, index++)
            if (*index != control.TransparentColor)
                canvas[y][x] = table->Colors[*index];
    return control.DelayTime;
}
