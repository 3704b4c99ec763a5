#include "capture/cover.h"

#include "capture/bands.h"
#include "finder/lanes.h"

#include <string.h>

// Dropping a quad bares others, which are then judged in turn.
enum { MOST_ROUNDS = 3 };

// Which pixel of the image's side is shown `offset` pixels into the box.
static int source_pixel(const Quad *quad, int offset, int box_side, bool vertical) {
    int side = vertical ? quad->image->height : quad->image->width;
    if (quad->flags & (vertical ? QUAD_FLIP_Y : QUAD_FLIP_X))
        offset = box_side - 1 - offset;
    if (quad->motion == CLASS_BACKGROUND)
        return quad_repeat(offset, quad_snap(vertical ? quad->source.y : quad->source.x, 1),
                           (int)(vertical ? quad->wrap.y : quad->wrap.x), side);
    return side == box_side ? offset : quad_stretch(offset, side, box_side);
}

// 0 where the quad is transparent.
static Colour colour_at(const Quad *quad, const Scene *colours, size_t at) {
    const Image *image = quad->image;
    if (!image)
        return scene_colour(colours, quad, quad->ink);
    Colour colour = image->format == IMAGE_DIRECT ? image_colours(image)[at]
                                                  : scene_colour(colours, quad, image->pixels[at]);
    return colour && quad->flags & QUAD_SILHOUETTE ? scene_colour(colours, quad, quad->ink)
                                                   : colour;
}

static uint16_t index_beneath(const Sheet *sheet, int number, int x, int y) {
    const Beneath *beneath = &BUFFER_ITEMS(sheet->beneath, Beneath)[number];
    const Quad *quad = &sheet->drawn->scene.quads[number];
    // What is solid and never moves uncovers nothing, and often has a stale picture under it.
    if (quad->motion == CLASS_HUD && (!quad->image || quad->image->opaque))
        return COVER_NONE;
    Box box = beneath->box;
    if (x < box.left || x >= box.right || y < box.top || y >= box.bottom)
        return COVER_NONE;
    size_t at = (size_t)(y - box.top) * (box.right - box.left) + (x - box.left);
    return sheet->beneath_pixels.bytes[beneath->offset + at];
}

static bool paint_copy(Cover *cover, const Sheet *sheet, int number, const Quad *quad,
                       const Screen *screen, Buffer *scratch) {
    Scene colours = {.palette = screen->palette, .colour_count = screen->colour_count};
    Box box = quad_box(quad, 1), whole = {0, 0, screen->width, screen->height};
    Box seen = box_intersection(box_intersection(box, quad->clip), whole);
    if (box_is_empty(seen) || quad->flags & QUAD_ADDITION)
        return true;
    scratch->size = 0;
    int *columns = buffer_extend(scratch, sizeof(int) * screen->width);
    if (!columns)
        return false;
    for (int x = seen.left; x < seen.right; x++)
        columns[x] =
            quad->image ? source_pixel(quad, x - box.left, box.right - box.left, false) : 0;
    for (int y = seen.top; y < seen.bottom; y++) {
        CoverPixel *row = BUFFER_ITEMS(cover->pixels, CoverPixel) + (size_t)y * screen->width;
        uint16_t *owners = BUFFER_ITEMS(cover->owners, uint16_t) + (size_t)y * screen->width;
        size_t start = 0;
        if (quad->image)
            start = (size_t)source_pixel(quad, y - box.top, box.bottom - box.top, true) *
                    quad->image->width;
        for (int x = seen.left; x < seen.right; x++) {
            Colour colour = colour_at(quad, &colours, start + columns[x]);
            if (!colour)
                continue;
            if (owners[x] == COVER_NONE)
                row[x] = (CoverPixel){.beneath = COVER_NONE};
            if (number < cover->first_figure)
                row[x].scenery = colour;
            else if (owners[x] == COVER_NONE || owners[x] < cover->first_figure)
                row[x].beneath = index_beneath(sheet, number, x, y);
            owners[x] = (uint16_t)number;
            row[x].top = colour;
        }
    }
    return true;
}

static bool paint(Cover *cover, const Sheet *sheet, int number, const Screen *screen,
                  Buffer *scratch) {
    Quad copies[BANDS_MOST_COPIES];
    int count = bands_split(screen, &sheet->drawn->scene.quads[number], copies);
    for (int i = 0; i < count; i++)
        if (!paint_copy(cover, sheet, number, &copies[i], screen, scratch))
            return false;
    return true;
}

static int find_first_figure(const Sheet *sheet) {
    const Scene *scene = &sheet->drawn->scene;
    for (int i = 0; i < scene->quad_count; i++) {
        MotionClass motion = scene->quads[i].motion;
        bool knows_beneath = !box_is_empty(BUFFER_ITEMS(sheet->beneath, Beneath)[i].box);
        if (scene->quads[i].flags & QUAD_ADDITION)
            continue;
        if (motion == CLASS_OBJECT || motion == CLASS_ZOOM ||
            (motion == CLASS_STAR && knows_beneath))
            return i;
    }
    return scene->quad_count;
}

int cover_next_owned(const Cover *cover, int at, int end) {
    const uint16_t *owners = BUFFER_ITEMS(cover->owners, uint16_t);
    while (at + LANES <= end && !lanes_any(~lanes_are(owners + at, COVER_NONE)))
        at += LANES;
    while (at < end && owners[at] == COVER_NONE)
        at++;
    return at;
}

// A quad that is mostly wrong would leave a ghost when it moved. Returns whether there was one.
static bool drop_wrong_quads(Cover *cover, const Screen *screen, int quad_count) {
    Tally *tallies = BUFFER_ITEMS(cover->tallies, Tally);
    const CoverPixel *pixels = BUFFER_ITEMS(cover->pixels, CoverPixel);
    memset(tallies, 0, cover->tallies.size);
    const uint16_t *owners = BUFFER_ITEMS(cover->owners, uint16_t);
    for (int at = 0, end = screen->width * screen->height;
         (at = cover_next_owned(cover, at, end)) < end;) {
        Tally run = {0};
        const uint16_t owner = owners[at];
        for (; at < end && owners[at] == owner; at++, run.shown++)
            run.wrong += pixels[at].top != screen->picture[at];
        tallies[owner].shown += run.shown;
        tallies[owner].wrong += run.wrong;
    }
    bool any = false;
    for (int i = 0; i < quad_count; i++)
        if (tallies[i].wrong * 2 > tallies[i].shown)
            any = BUFFER_ITEMS(cover->dropped, bool)[i] = true;
    return any;
}

bool cover_lay(Cover *cover, const Sheet *sheet, const Screen *screen) {
    int quad_count = sheet ? sheet->drawn->scene.quad_count : 0;
    int pixel_count = screen->width * screen->height;
    cover->owners.size = cover->pixels.size = cover->tallies.size = cover->dropped.size = 0;
    uint16_t *owners = buffer_extend(&cover->owners, sizeof *owners * pixel_count);
    bool *dropped = buffer_extend(&cover->dropped, sizeof *dropped * quad_count);
    if (!owners || !dropped || !buffer_extend(&cover->pixels, sizeof(CoverPixel) * pixel_count) ||
        !buffer_extend(&cover->tallies, sizeof(Tally) * quad_count))
        return false;
    memset(dropped, 0, cover->dropped.size);
    cover->first_figure = sheet ? find_first_figure(sheet) : 0;

    Buffer scratch = {0};
    bool done = true;
    for (int round = 1; done; round++) {
        for (int i = 0; i < pixel_count; i++)
            owners[i] = COVER_NONE;
        for (int i = 0; i < quad_count && done; i++)
            done = dropped[i] || paint(cover, sheet, i, screen, &scratch);
        if (round == MOST_ROUNDS || !drop_wrong_quads(cover, screen, quad_count))
            break;
    }
    buffer_free(&scratch);
    return done;
}

void cover_free(Cover *cover) {
    buffer_free(&cover->owners);
    buffer_free(&cover->pixels);
    buffer_free(&cover->tallies);
    buffer_free(&cover->dropped);
}
