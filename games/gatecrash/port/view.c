#include "port/view.h"

#include <burnish/packs.h>
#include <math.h>
#include <stdio.h>

enum { CAMERA = 1, FLASH_COLOUR = 7, DIMMEST_STAR = 4, BRIGHTEST_STAR = 7 };
enum { LEVEL_STEP = 0x22 }; // of the ST's eight levels, as Hatari shows them

typedef enum Family { FAMILY_THING = 1, FAMILY_GLOW, FAMILY_ZOOM } Family;

// A light that swells and fades around an object.
typedef struct GlowStyle {
    float size, seconds, last_scale;
    uint32_t tint, last_tint;
} GlowStyle;

static const GlowStyle glow_styles[KIND_COUNT] = {
    [KIND_BLAST] = {56, 0.45f, 1.9f, 0xffc878, 0xff5020},
    [KIND_SPARK] = {22, 0.22f, 1.5f, 0x90ffe0, 0xffffff},
};

static uint64_t identity(Family family, uint64_t number) {
    return number << 2 | family;
}

static void check(View *view, burnish_result result) {
    if (view->result == BURNISH_OK)
        view->result = result;
}

static void draw(View *view, const burnish_quad *quad) {
    check(view, quad->image ? burnish_draw(view->stage, quad) : BURNISH_ERROR_MEMORY);
}

static burnish_quad place(burnish_class motion_class, const burnish_image *image, int x, int y,
                          int clip_bottom) {
    burnish_quad quad = burnish_default_quad();
    quad.motion_class = motion_class;
    quad.image = image;
    quad.x = x;
    quad.y = y;
    quad.clip_left = quad.clip_top = 0;
    quad.clip_right = SCREEN_WIDTH;
    quad.clip_bottom = clip_bottom;
    return quad;
}

static burnish_quad place_sprite(View *view, burnish_class motion_class, Stamp stamp,
                                 int clip_bottom) {
    burnish_quad quad = place(motion_class, artwork_sprite(&view->artwork, stamp.sprite), stamp.x,
                              stamp.y, clip_bottom);
    quad.origin_x = stamp.sprite->origin_x;
    quad.origin_y = stamp.sprite->origin_y;
    return quad;
}

static void set_palette(View *view, const Display *display) {
    uint32_t colours[COLOUR_COUNT];
    for (int index = 0; index < COLOUR_COUNT; index++) {
        uint32_t word = display_colour(display, index);
        colours[index] = ((word & 0x700) << 8 | (word & 0x70) << 4 | (word & 7)) * LEVEL_STEP;
    }
    check(view, burnish_set_palette(view->stage, colours, COLOUR_COUNT));
}

// The game rounds toward the centre, so before it the pixel is one further on than flooring gives.
static float flying_phase(int16_t value, int16_t depth) {
    static const double nearly_one = 0.999;
    double exact = (double)value / depth, rest = exact - trunc(exact);
    return fmax(fmin(exact < 0 ? rest + nearly_one : rest, nearly_one), 0);
}

static burnish_quad flying_star(View *view, const Star *star) {
    const burnish_image *dot = artwork_dot(&view->artwork, BRIGHTEST_STAR - (star->depth >> 6));
    burnish_quad quad =
        place(BURNISH_CLASS_STAR, dot, flying_star_x(star), flying_star_y(star), SCREEN_HEIGHT);
    quad.phase_x = flying_phase(star->x, star->depth);
    quad.phase_y = flying_phase(star->y, star->depth);
    return quad;
}

static burnish_quad scrolling_star(View *view, const Star *star, int index) {
    const burnish_image *dot = artwork_dot(&view->artwork, DIMMEST_STAR + (index >> 4));
    burnish_quad quad = place(BURNISH_CLASS_STAR, dot, star->x, star->y, FIELD_HEIGHT);
    quad.phase_y = (double)star->phase / STAR_PHASES;
    quad.wrap_y = FIELD_HEIGHT;
    return quad;
}

// On the ST the first star to reach a pixel keeps it, so they come last to first.
static void draw_stars(View *view, const World *world) {
    const Starfield *field = &world->game.starfield;
    for (int index = STAR_COUNT - 1; index >= 0; index--) {
        const Star *star = &field->stars[index];
        burnish_quad quad = field->mode == STARS_FLYING ? flying_star(view, star)
                                                        : scrolling_star(view, star, index);
        quad.id = identity(FAMILY_THING, world->star_serials[index]);
        draw(view, &quad);
    }
}

static void draw_backdrop(View *view, const Game *game) {
    const burnish_image *image = artwork_backdrop(&view->artwork, game->terrain.scenery);
    burnish_quad quad = place(BURNISH_CLASS_BACKGROUND, image, 0, 0, FIELD_HEIGHT);
    quad.source_y = game->camera.backdrop_cursor;
    quad.wrap_y = FIELD_HEIGHT;
    quad.parallax_y = 0.5f;
    quad.phase_y = (camera_top(&game->camera) & 1) * quad.parallax_y;
    quad.camera = CAMERA;
    draw(view, &quad);
}

// A row more is drawn beyond each edge, for the scroll to bring in.
static void draw_map(View *view, const Terrain *terrain, int top) {
    check(view, burnish_set_camera(view->stage, CAMERA, 0, top));
    int first = clamp(top / CELL - 1, 0, MAP_ROW_LIMIT);
    int last = clamp((top + FIELD_HEIGHT - 1) / CELL + 1, 0, terrain->scenery->rows - 1);
    for (int cell = first * MAP_COLUMNS; cell < (last + 1) * MAP_COLUMNS; cell++) {
        if (!terrain->map[cell])
            continue;
        const burnish_image *tile =
            artwork_tile(&view->artwork, terrain->scenery, terrain->map[cell]);
        burnish_quad quad = place(BURNISH_CLASS_TERRAIN, tile, cell % MAP_COLUMNS * CELL,
                                  cell / MAP_COLUMNS * CELL - top, FIELD_HEIGHT);
        quad.camera = CAMERA;
        draw(view, &quad);
    }
}

// Starts it when the object is first seen. Handles rise, so a newer glow lies over an older one.
static uint32_t glow_channel(View *view, Glow *glow, const Object *object) {
    if (glow->serial == object->serial)
        return glow->channel;
    const GlowStyle *style = &glow_styles[object->kind];
    burnish_channel_forget(view->stage, glow->channel);
    *glow = (Glow){object->serial, ++view->channels_given};
    check(view, burnish_channel_scale(view->stage, glow->channel, style->last_scale));
    check(view, burnish_channel_colour(view->stage, glow->channel, style->last_tint));
    check(view, burnish_channel_alpha(view->stage, glow->channel, 0));
    check(view, burnish_channel_start(view->stage, glow->channel,
                                      (burnish_clock){style->seconds, BURNISH_EASE_LINEAR}));
    return glow->channel;
}

static void draw_object(View *view, const Game *game, const Object *object, bool foreseen) {
    int bottom = game->display.playfield ? FIELD_HEIGHT : SCREEN_HEIGHT;
    Stamp stamp = {object->sprite, whole(object->x), whole(object->y)};
    burnish_quad quad = place_sprite(view, BURNISH_CLASS_OBJECT, stamp, bottom);
    quad.id = identity(FAMILY_THING, object->serial);
    if (object->flashing) {
        quad.flags = BURNISH_SILHOUETTE;
        quad.ink = FLASH_COLOUR;
    }
    draw(view, &quad);

    const GlowStyle *style = &glow_styles[object->kind];
    if (style->size == 0)
        return;
    quad = place(BURNISH_CLASS_OBJECT, artwork_light(&view->artwork), stamp.x, stamp.y, bottom);
    quad.id = identity(FAMILY_GLOW, object->serial);
    quad.flags = BURNISH_ADDITION | BURNISH_FINISHED;
    quad.tint = style->tint;
    quad.width = quad.height = style->size;
    quad.origin_x = quad.origin_y = style->size / 2;
    if (!foreseen)
        quad.channel = glow_channel(view, &view->glows[object - game->pool.slots], object);
    draw(view, &quad);
}

static void draw_zoomed(View *view, const Display *display, const Stamp *stamp) {
    int scale = display->zoom_scale, across = stamp->x * scale, down = stamp->y * scale;
    burnish_quad quad = place(BURNISH_CLASS_ZOOM, artwork_sprite(&view->artwork, stamp->sprite),
                              display->zoom_centre_x + (across >> 8),
                              display->zoom_centre_y + (down >> 8), SCREEN_HEIGHT);
    quad.width = stamp->sprite->width * scale >> 8;
    quad.height = (stamp->sprite->last_row + 1) * scale >> 8;
    quad.phase_x = (float)(across & 0xFF) / LIFE_SIZE;
    quad.phase_y = (float)(down & 0xFF) / LIFE_SIZE;
    // Its place in the layout tells a letter from its twins.
    quad.id = identity(FAMILY_ZOOM,
                       (uint64_t)artwork_sprite_id(stamp->sprite) << 16 | (uint16_t)stamp->x);
    if (quad.width >= 1 && quad.height >= 1)
        draw(view, &quad);
}

static void publish(View *view, const char *name, int value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    burnish_result result = burnish_set_condition(view->stage, name, text);
    view->result = view->result != BURNISH_OK ? view->result : result;
}

burnish_result view_draw(View *view, const World *world, bool foreseen) {
    const Game *game = &world->game;
    const Display *display = &game->display;
    view->result = BURNISH_OK;
    set_palette(view, display);
    publish(view, "level", game->level + 1);
    publish(view, "lives", game->player.lives);
    if (world->cut)
        burnish_cut(view->stage);
    draw_stars(view, world);
    if (display->playfield) {
        draw_backdrop(view, game);
        draw_map(view, &game->terrain, camera_top(&game->camera));
    }
    for (int index = 0; index < display->object_count; index++)
        draw_object(view, game, display->objects[index], foreseen);
    if (display->playfield) {
        burnish_quad strip =
            place(BURNISH_CLASS_HUD, artwork_hud(&view->artwork), 0, FIELD_HEIGHT, SCREEN_HEIGHT);
        draw(view, &strip);
    }
    for (int index = 0; index < display->zoom_count; index++)
        draw_zoomed(view, display, &display->zooms[index]);
    for (int index = 0; index < display->text_count; index++) {
        burnish_quad quad =
            place_sprite(view, BURNISH_CLASS_HUD, display->text[index], SCREEN_HEIGHT);
        draw(view, &quad);
    }
    return view->result;
}

void view_free(View *view) {
    for (int slot = 0; slot < OBJECT_LIMIT; slot++)
        burnish_channel_forget(view->stage, view->glows[slot].channel);
    artwork_free(&view->artwork);
}
