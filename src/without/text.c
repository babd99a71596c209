/* Without fonts there is never an inscription, so only the first two functions are called. */
#include "sign/inscription.h"
#include "without/stand_in.h"

struct inscription *inscription_create(const char *text, const char *clock_format, const char *font)
{
    feature_require("TEXT", text ? "text" : (clock_format ? "clock" : "font"));
    return NULL;
}

void inscription_destroy(struct inscription *inscription)
{
}

struct box inscription_clock_ink(const struct inscription *inscription)
{
    return (struct box){0};
}

struct box inscription_wrap(struct inscription *inscription, float width, float height,
                            float ample_em)
{
    return (struct box){0};
}

bool inscription_set_time(struct inscription *inscription, time_t now)
{
    return false;
}

void inscription_place(struct inscription *inscription, struct pen words, struct pen clock)
{
}
void inscription_draw_words(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay)
{
}
void inscription_draw_clock(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay)
{
}
