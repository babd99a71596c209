/*
 * A face is a few small features, two of which are eyes: they are level with each other and stand
 * well apart. The letters of a word are level too, but there are more of them or they are closer.
 */
#include "sign/logo/face.h"

#include <stdlib.h>
#include <string.h>

enum { FEATURE_COUNT_MAX = 8 }; /* More features than this make a pattern, not a face. */

/* The proportions of a face are in percent. */
enum {
    FACE_AREA_MAX = 20,     /* The features together cover at most this much of the body. */
    FEATURE_WIDTH_MAX = 75, /* What spans more of the body's width is an outline or a banner. */
    FEATURE_AREA_MIN = 2,   /* What has a smaller share of the face is a speck, and is ignored. */
    EYE_HEIGHT_MAX = 35,    /* An eye spans at most this much of the body's height. */
    EYE_GAP_MIN = 50,       /* The gap between the eyes is at least this much of an eye's width. */
    BODY_GAP_MIN = 8,       /* Unlike an umlaut's, the gap is also this much of the body's width. */
};

/* Two features are level if their middles are within a quarter of the taller one's height. */
static bool are_level(struct rect a, struct rect b)
{
    return 2 * abs((2 * a.y + a.height) - (2 * b.y + b.height)) <= max_int(a.height, b.height);
}

static bool are_eyes(struct rect a, struct rect b, struct rect body)
{
    int gap = max_int(a.x - (b.x + b.width), b.x - (a.x + a.width));

    return 100 * gap >= EYE_GAP_MIN * max_int(a.width, b.width) &&
           100 * gap >= BODY_GAP_MIN * body.width &&
           100 * max_int(a.height, b.height) <= EYE_HEIGHT_MAX * body.height;
}

static bool has_eyes(const struct rect *features, int count, struct rect body)
{
    for (int one = 0; one < count; one++) {
        int level_count = 0, partner = one;

        for (int other = 0; other < count; other++) {
            if (other != one && are_level(features[one], features[other])) {
                level_count++;
                partner = other;
            }
        }
        if (level_count == 1 && are_eyes(features[one], features[partner], body))
            return true;
    }
    return false;
}

bool face_recognise(const struct map_tools *tools, struct region body, const bool *features,
                    int *labels)
{
    struct rect bounds[100 / FEATURE_AREA_MIN];
    int count = 0, area = 0;

    for (int at = 0; at < tools->count; at++)
        area += features[at];
    if (100 * area > FACE_AREA_MAX * body.area)
        return false;

    memset(labels, 0, (size_t)tools->count * sizeof *labels);
    for (int at = 0; at < tools->count; at++) {
        struct region feature = flood_fill(tools, features, at, labels);

        if (100 * feature.bounds.width > FEATURE_WIDTH_MAX * body.bounds.width)
            return false;
        if (feature.area && 100 * feature.area >= FEATURE_AREA_MIN * area)
            bounds[count++] = feature.bounds;
    }
    return count <= FEATURE_COUNT_MAX && has_eyes(bounds, count, body.bounds);
}
