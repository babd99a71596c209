#include "fire/fluid/scenery/scenery.h"

#include <string.h>

#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/grid/noise.h"
#include "fire/fluid/scenery/stencil_fuel.h"

enum { PIXELS_A_STEP = 12, TEXELS_A_STEP = 24, TEXELS_A_STEP_MAX = 640 };

/* A log is painted about this often in its life, so that no painting differs much from the last. */
static const double PAINTINGS_A_LIFE = 25;

static const float DRIFT_PIXELS_MAX = 7;
static const double DRIFT_MINUTES = 25;

/* Returns the middle of pixel `index`, which counts along the rows of a box in the frame. */
static struct point stage_point(const struct stage *stage, struct rect box, int index)
{
    int x = box.x + index % box.width, y = box.y + index / box.width;

    return (struct point){(float)x + 0.5f - 0.5f * (float)stage->width,
                          (float)(stage->height - y) - 0.5f};
}

static void paint_surround(struct scenery *scenery, int count)
{
    const struct stage *stage = &scenery->stage;
    const struct rect frame = {0, 0, stage->width, stage->height};

    for (; count > 0; count--) {
        int index = scenery->next_pixel, x = index % frame.width;
        struct point at = stage_point(stage, frame, index);
        struct surface surface = scenery->recipe->paint_surround(stage, at.x, at.y);
        struct surround_row *row = &scenery->surround[index / frame.width];

        row->planes[SURROUND_MATERIAL][x] = (uint8_t)surface.material;
        row->planes[SURROUND_REFLECTANCE][x] = to_byte(surface.reflectance);
        row->planes[SURROUND_AMBIENT][x] = to_byte(surface.ambient / AMBIENT_MAX);
        row->planes[SURROUND_FOREGROUND][x] = to_byte(surface.foreground);
        scenery->next_pixel = (index + 1) % (frame.width * frame.height);
    }
}

/* Paints up to `count` texels of the sprite whose turn it is. Returns true when it is complete. */
static bool paint_sprite(struct scenery *scenery, int count)
{
    const struct stage *stage = &scenery->stage;
    bool is_base = scenery->next_log == scenery->pile.count;
    const struct pile_log *log = is_base ? NULL : &scenery->pile.logs[scenery->next_log];
    struct log shape = is_base ? (struct log){0} : log_pile_shape(log);
    struct rect home = is_base ? scenery->base_home : log->home;
    int end = min_int(scenery->next_texel + count, home.width * home.height);

    for (; scenery->next_texel < end; scenery->next_texel++) {
        struct point at = stage_point(stage, home, scenery->next_texel);

        sprite_set_texel(&scenery->sprites, is_base ? scenery->base_sprite : log->sprite,
                         scenery->next_texel,
                         is_base ? scenery->recipe->paint_base(stage, at.x, at.y)
                                 : log_texel(stage, &shape, at.x, at.y));
    }
    return end == home.width * home.height;
}

static void turn_to(struct scenery *scenery, int log)
{
    scenery->next_log = log;
    scenery->next_texel = 0;
}

static void paint_all_fuel(struct scenery *scenery)
{
    for (int log = 0; log <= scenery->pile.count; log++) {
        turn_to(scenery, log);
        paint_sprite(scenery, TEXELS_MAX);
    }
    turn_to(scenery, 0);
}

static bool is_awaited(const struct scenery *scenery, int log)
{
    return log < scenery->pile.count && scenery->pile.logs[log].phase == LOG_AWAITED;
}

/* An awaited log may come in once its sprite has been painted from its first texel to its last. */
static void paint_some_fuel(struct scenery *scenery, double mass_loss)
{
    int count = (int)(mass_loss * PAINTINGS_A_LIFE *
                      scenery->sprites.all[scenery->stencil_sprite].first_texel);
    int log = scenery->next_log;

    if (scenery->next_texel == 0 && is_awaited(scenery, log))
        scenery->pile.logs[log].phase = LOG_IN_PAINT;
    if (!paint_sprite(scenery, clamp_int(count, TEXELS_A_STEP, TEXELS_A_STEP_MAX)))
        return;
    if (log < scenery->pile.count && scenery->pile.logs[log].phase == LOG_IN_PAINT)
        scenery->pile.logs[log].phase = LOG_ARRIVING;
    turn_to(scenery, (log + 1) % (scenery->pile.count + 1));
    for (int other = 0; other < scenery->pile.count; other++)
        if (is_awaited(scenery, other))
            turn_to(scenery, other);
}

/* A stencil takes the place of the logs. */
static void follow_stencil(struct scenery *scenery, const struct stencil *stencil)
{
    struct sprites *sprites = &scenery->sprites;
    struct sprite *sprite = &sprites->all[scenery->stencil_sprite];

    if (stencil && (!sprite->visible || stencil->revision != scenery->stencil_revision)) {
        stencil_fuel_paint(sprites, scenery->stencil_sprite, stencil,
                           scenery->recipe->stencil_opening);
        scenery->stencil_revision = stencil->revision;
    }
    sprite->visible = stencil != NULL;
    for (int i = 0; i < scenery->pile.count; i++)
        sprites->all[scenery->pile.logs[i].sprite].visible = !stencil;
}

/* Returns true if the new controls change how the fuel is painted. */
static bool take_controls(struct stage *stage, const struct scenery_controls *controls)
{
    bool changed = stage->has_stencil != (controls->stencil != NULL) ||
                   stage->fuel_width != controls->fuel_width ||
                   stage->fuel_height != controls->fuel_height;

    stage->has_stencil = controls->stencil != NULL;
    stage->fuel_width = controls->fuel_width;
    stage->fuel_height = controls->fuel_height;
    return changed;
}

static enum stage_shape shape_of(int width, int height)
{
    if (height > width)
        return STAGE_PORTRAIT;
    return width > 2 * height ? STAGE_WIDE : STAGE_VGA;
}

void scenery_start(struct scenery *scenery, const struct scenery_recipe *recipe, int width,
                   int height, const struct scenery_controls *controls, struct random *random)
{
    struct stage *stage = &scenery->stage;
    struct sprites *sprites = &scenery->sprites;

    memset(scenery, 0, offsetof(struct scenery, surround));
    memset(scenery->surround, 0, height * sizeof scenery->surround[0]);
    scenery->recipe = recipe;
    *stage = (struct stage){
        .layout = &recipe->layouts[shape_of(width, height)],
        .width = width,
        .height = height,
        .seed = (uint32_t)random_next(random),
    };
    take_controls(stage, controls);

    sprites->count = sprites->texel_count = 0;
    scenery->base_sprite = sprites_add(sprites, sprite_box(stage, stage->layout->base));
    scenery->base_home = sprites->all[scenery->base_sprite].box;
    log_pile_lay(&scenery->pile, stage, sprites, random);
    scenery->stencil_sprite = sprites_add(sprites, (struct rect){0, 0, width, height + 2});
    sprites->all[scenery->stencil_sprite].visible = false;

    paint_surround(scenery, width * height);
    paint_all_fuel(scenery);
    follow_stencil(scenery, controls->stencil);
}

struct pile_news scenery_step(struct scenery *scenery, const struct scenery_controls *controls,
                              struct random *random)
{
    struct stage *stage = &scenery->stage;
    bool had_stencil = stage->has_stencil;
    struct pile_news news = {0};

    stage->minutes += (double)controls->step_seconds / 60;
    stage->drift = DRIFT_PIXELS_MAX *
                   (noise_in_time(stage->seed, stage->minutes / DRIFT_MINUTES) -
                    noise_in_time(stage->seed, 0)) /
                   2;
    if (take_controls(stage, controls))
        paint_all_fuel(scenery);
    follow_stencil(scenery, controls->stencil);
    if (!stage->has_stencil)
        news = log_pile_step(&scenery->pile, stage, &scenery->sprites, controls->step_seconds,
                             controls->mass_loss, random);

    /* A fresh log smothers the flames under it, so it must catch without waiting for its turn. */
    if (news.strength > 0 && scenery->pile.logs[news.log].slips == 0)
        turn_to(scenery, news.log);
    paint_some_fuel(scenery, controls->mass_loss);
    if (had_stencil == stage->has_stencil) {
        paint_surround(scenery, PIXELS_A_STEP);
    } else {
        paint_surround(scenery, stage->width * stage->height);
        news.moved = (struct rect){0, 0, stage->width, stage->height};
    }
    return news;
}
