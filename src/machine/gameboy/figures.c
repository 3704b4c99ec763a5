#include "machine/gameboy/figures.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 256, LEAST_REACH = 4 };

// Each has an identity of its own.
typedef enum { PART_WHOLE, PART_FRONT, PART_PATCH, PART_COUNT } Part;

typedef struct {
    const Figure *figure;
    const Sprite *sprites[MOST_SPRITES]; // back to front
    int count, behind_count;
    Box box, clip;
} Members;

static int back_to_front(const void *a, const void *b) {
    const Sprite *first = *(const Sprite *const *)a, *second = *(const Sprite *const *)b;
    return first->rank != second->rank ? second->rank - first->rank : (int)(second - first);
}

// Games switch sprites off over a status bar, whose edge must not move with the figure.
static Box clip_for(const Raster *raster, Box box) {
    int top = max_int(box.top, 0), bottom = min_int(box.bottom, LCD_HEIGHT);
    while (top < bottom && !raster->lines[top].shows_sprites)
        top++;
    while (top < bottom && !raster->lines[bottom - 1].shows_sprites)
        bottom--;
    if (top >= bottom)
        return (Box){0};
    while (top > 0 && raster->lines[top - 1].shows_sprites)
        top--;
    while (bottom < LCD_HEIGHT && raster->lines[bottom].shows_sprites)
        bottom++;
    return (Box){0, top, LCD_WIDTH, bottom};
}

// False unless this sprite is the foremost of a figure that can be seen.
static bool find_members(const FigurePainter *painter, const Sprite *foremost, Members *members) {
    const Raster *raster = painter->raster;
    const Piece *pieces = painter->tracker->pieces;
    int figure = pieces[foremost - raster->sprites].figure;
    if (figure == NO_FIGURE)
        return false;
    members->figure = &painter->tracker->figures[figure];
    members->count = members->behind_count = 0;
    members->box = sprite_box(foremost);
    for (int i = 0; i < raster->sprite_count; i++) {
        const Sprite *sprite = &raster->sprites[i];
        if (pieces[i].figure != figure)
            continue;
        if (back_to_front(&sprite, &foremost) > 0)
            return false;
        members->sprites[members->count++] = sprite;
        members->behind_count += sprite->behind;
        members->box = box_around(members->box, sprite_box(sprite));
    }
    qsort(members->sprites, members->count, sizeof(const Sprite *), back_to_front);
    members->clip = clip_for(raster, members->box);
    return boxes_overlap(members->box, members->clip) &&
           members->box.right - members->box.left <= LARGEST_SIDE &&
           members->box.bottom - members->box.top <= LARGEST_SIDE;
}

static bool is_within(Box box, int x, int y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static bool is_wrongly_covered(const FigurePainter *painter, int x, int y, uint8_t index) {
    return is_within(LCD_BOX, x, y) && painter->raster->indices[y][x] == index &&
           painter->painted[y][x] != index;
}

// Returns whether it drew anything. A row that the hardware had no time for stays clear.
static bool draw_sprite(FigurePainter *painter, const Members *members, const Sprite *sprite,
                        Part part, uint8_t *pixels) {
    Box box = members->box;
    bool any = false;
    for (int row = 0, y = sprite->at.y; row < sprite->height; row++, y++) {
        if (y >= members->clip.top && y < members->clip.bottom && !(sprite->shown_rows >> row & 1))
            continue;
        for (int column = 0, x = sprite->at.x; column < TILE; column++, x++) {
            uint8_t index = sprite->pixels[row][column];
            if (index == IMAGE_CLEAR ||
                (part == PART_PATCH && !is_wrongly_covered(painter, x, y, index)))
                continue;
            pixels[(y - box.top) * (box.right - box.left) + x - box.left] = index;
            if (is_within(members->clip, x, y))
                painter->painted[y][x] = index;
            any = true;
        }
    }
    return any;
}

// A figure that turns round keeps its image. A symmetrical one has as many sprites flipped as not.
static int flips_of(const Members *members) {
    int across = 0, down = 0;
    for (int i = 0; i < members->count; i++) {
        across += members->sprites[i]->attributes & ATTRIBUTE_FLIP_X ? 1 : -1;
        down += members->sprites[i]->attributes & ATTRIBUTE_FLIP_Y ? 1 : -1;
    }
    return (across > 0 ? QUAD_FLIP_X : 0) | (down > 0 ? QUAD_FLIP_Y : 0);
}

static void add_part(FigurePainter *painter, const Members *members, Part part) {
    uint8_t pixels[LARGEST_SIDE * LARGEST_SIDE];
    Box box = members->box;
    memset(pixels, IMAGE_CLEAR, (size_t)(box.right - box.left) * (box.bottom - box.top));
    bool any = false;
    for (int i = 0; i < members->count; i++)
        if (part != PART_FRONT || !members->sprites[i]->behind)
            any |= draw_sprite(painter, members, members->sprites[i], part, pixels);
    Quad *quad =
        any ? command_add_image(painter->commands, box, pixels, false, flips_of(members)) : NULL;
    if (!quad)
        return;
    const Figure *figure = members->figure;
    quad->id = figure->id * PART_COUNT + part;
    quad->anchor = (Vec2){figure->anchor.x, figure->anchor.y};
    quad->origin = (Vec2){figure->anchor.x - box.left, figure->anchor.y - box.top};
    quad->clip = members->clip;
    if (part != PART_PATCH)
        painter->swept[painter->swept_count++] = box_grown(
            box, LEAST_REACH + abs(figure->heading.x), LEAST_REACH + abs(figure->heading.y));
}

typedef void Adder(FigurePainter *painter, const Members *members);

static void add_each(FigurePainter *painter, Adder *add) {
    const Raster *raster = painter->raster;
    const Sprite *order[MOST_SPRITES];
    for (int i = 0; i < raster->sprite_count; i++)
        order[i] = &raster->sprites[i];
    qsort(order, raster->sprite_count, sizeof(const Sprite *), back_to_front);
    Members members;
    for (int i = 0; i < raster->sprite_count; i++)
        if (find_members(painter, order[i], &members))
            add(painter, &members);
}

static void add_behind(FigurePainter *painter, const Members *members) {
    if (members->behind_count)
        add_part(painter, members, PART_WHOLE);
}

static void add_in_front(FigurePainter *painter, const Members *members) {
    if (members->behind_count < members->count)
        add_part(painter, members, members->behind_count ? PART_FRONT : PART_WHOLE);
}

static void add_patch(FigurePainter *painter, const Members *members) {
    add_part(painter, members, PART_PATCH);
}

void figures_add_behind(FigurePainter *painter) {
    add_each(painter, add_behind);
}

void figures_add_in_front(FigurePainter *painter) {
    add_each(painter, add_in_front);
}

void figures_add_patches(FigurePainter *painter) {
    add_each(painter, add_patch);
}

static bool was_on_screen(const Tracker *tracker, const Figure *figure) {
    for (const Piece *piece = tracker->pieces; piece < tracker->pieces + tracker->piece_count;
         piece++)
        if (piece->figure == figure - tracker->figures && boxes_overlap(piece->box, LCD_BOX))
            return true;
    return false;
}

void figures_add_absent(FigurePainter *painter) {
    const Tracker *tracker = painter->tracker;
    for (const Figure *figure = tracker->figures; figure < tracker->figures + tracker->figure_count;
         figure++) {
        if (!figure->missed || !figure->blinks || figure->is_double ||
            !was_on_screen(tracker, figure))
            continue;
        Command *command = command_add(painter->commands, COMMAND_QUAD, 0);
        if (!command)
            return;
        command->quad.id = figure->id * PART_COUNT + PART_WHOLE;
        command->quad.anchor =
            (Vec2){figure->anchor.x + figure->lead.x, figure->anchor.y + figure->lead.y};
    }
}
