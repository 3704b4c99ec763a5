#include "st/draw.h"

#include "st/video.h"

// What the assembly routines read.
int16_t clip_bottom;
int16_t map_rows;
const uint16_t *map_pointer, *tiles_pointer, *backdrop_pointer;

// They take their arguments in registers, and keep none but A6.
#define SCRATCH "d6", "d7", "a1", "a2", "a3", "a4", "a5", "cc", "memory"

#define CALL(routine, data)                                                                        \
    do {                                                                                           \
        register const void *a0 __asm__("a0") = (data);                                            \
        __asm__ volatile("jsr " #routine                                                           \
                         : "+a"(a0)                                                                \
                         :                                                                         \
                         : "d0", "d1", "d2", "d3", "d4", "d5", SCRATCH);                           \
    } while (0)

#define BLIT(routine, sprite, x, y, object)                                                        \
    do {                                                                                           \
        register const Sprite *a0 __asm__("a0") = (sprite);                                        \
        register int32_t d0 __asm__("d0") = (x);                                                   \
        register int32_t d1 __asm__("d1") = (y);                                                   \
        register const Object *a6 __asm__("a6") = (object);                                        \
        __asm__ volatile("jsr " #routine                                                           \
                         : "+a"(a0), "+d"(d0), "+d"(d1)                                            \
                         : "a"(a6)                                                                 \
                         : "d2", "d3", "d4", "d5", SCRATCH);                                       \
    } while (0)

static void draw_object(const Object *object) {
    if (object->flashing)
        BLIT(flash_blit, object->sprite, whole(object->x), whole(object->y), object);
    else
        BLIT(sprite_blit, object->sprite, whole(object->x), whole(object->y), object);
}

static void draw_zoomed(const Display *display, const Stamp *stamp) {
    int16_t scale = display->zoom_scale;
    int16_t left = display->zoom_centre_x + ((stamp->x * scale) >> 8);
    int16_t top = display->zoom_centre_y + ((stamp->y * scale) >> 8);
    int16_t width = (stamp->sprite->width * scale) >> 8;
    int16_t height = ((int16_t)(stamp->sprite->last_row + 1) * scale) >> 8;
    if (width < 1 || height < 1)
        return;
    register const Sprite *a0 __asm__("a0") = stamp->sprite;
    register int32_t d0 __asm__("d0") = left, d1 __asm__("d1") = top;
    register int32_t d2 __asm__("d2") = width, d3 __asm__("d3") = height;
    register int32_t d4 __asm__("d4") = stamp->x, d5 __asm__("d5") = stamp->y;
    __asm__ volatile("jsr zoom_blit"
                     : "+a"(a0), "+d"(d0), "+d"(d1), "+d"(d2), "+d"(d3), "+d"(d4), "+d"(d5)
                     :
                     : SCRATCH);
}

static void draw_scenery(const Game *game) {
    const Scenery *scenery = game->terrain.scenery;
    map_pointer = game->terrain.map;
    map_rows = scenery->rows;
    tiles_pointer = scenery->tiles;
    backdrop_pointer = scenery->backdrop;
    if (game->display.playfield) {
        clip_bottom = FIELD_HEIGHT;
        CALL(backdrop_draw, NULL);
        stars_draw(&game->starfield);
        CALL(tiles_draw, NULL);
    } else {
        clip_bottom = SCREEN_HEIGHT;
        CALL(screen_clear, NULL);
        stars_draw(&game->starfield);
    }
}

static void prepare_palette(const Display *display) {
    static int16_t brightness; // of palette_next, which starts black
    if (brightness == display->brightness)
        return;
    brightness = display->brightness;
    for (int16_t index = 0; index < 16; index++)
        palette_next[index] = display_colour(display, index);
}

void draw_frame(const Game *game) {
    const Display *display = &game->display;
    prepare_palette(display);

    draw_scenery(game);
    for (int16_t index = 0; index < display->object_count; index++)
        draw_object(display->objects[index]);
    clip_bottom = SCREEN_HEIGHT;
    if (display->playfield)
        CALL(hud_draw, hud_strip);
    for (int16_t index = 0; index < display->zoom_count; index++)
        draw_zoomed(display, &display->zooms[index]);
    for (const Stamp *stamp = display->text; stamp < display->text + display->text_count; stamp++)
        BLIT(text_blit, stamp->sprite, stamp->x, stamp->y, NULL);
}
