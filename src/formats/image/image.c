#include "formats/image/image.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/log.h"

bool image_check_size(const struct image_source *source, uint32_t width, uint32_t height)
{
    if (width > IMAGE_SIDE_MAX || height > IMAGE_SIDE_MAX)
        return log_error("the %s %s is %" PRIu32 "x%" PRIu32
                         " pixels; shrink it to at most %d a side",
                         source->kind, source->name, width, height, IMAGE_SIDE_MAX);
    return true;
}

bool image_allocate(const struct image_source *source, struct image *image)
{
    image->bytes = calloc((size_t)image->width * image->height, (size_t)image->channels);
    if (!image->bytes)
        return log_error("too little memory for the %s %s; shrink it", source->kind, source->name);
    return true;
}

bool image_report_damage(const struct image_source *source, const char *cause)
{
    return log_error("the %s %s is damaged or cut short (%s); export it again", source->kind,
                     source->name, cause);
}
