#include "annotate/overlay.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

enum { LEGEND_MARGIN = 3 }; // logical pixels

static const Colour white = 0xffffffff;

static const struct {
    const char *name;
    uint32_t colour;
    uint8_t alpha;
} styles[CLASS_COUNT] = {
    [CLASS_OBJECT] = {"Objects", 0x50ff78, 230},
    [CLASS_TERRAIN] = {"Terrain", 0x58c8ff, 56},
    [CLASS_BACKGROUND] = {"Backgrounds", 0x8878ff, 230},
    [CLASS_STAR] = {"Stars", 0xfff070, 120},
    [CLASS_ZOOM] = {"Zooms", 0xff9838, 230},
    [CLASS_HUD] = {"HUD", 0xe8ecf4, 130},
    [CLASS_RESIDUAL] = {"Residual", 0xff28b4, 180},
};

static Box grown(Box box, int by) {
    return (Box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static int line_width(const Pen *pen) {
    return max_int(pen->scale / 3, 1);
}

static Box shown_box(const Quad *quad, const Scene *scene, int scale) {
    Box clip = box_intersection(quad->clip, (Box){0, 0, scene->width, scene->height});
    return box_intersection(quad_box(quad, scale), (Box){clip.left * scale, clip.top * scale,
                                                         clip.right * scale, clip.bottom * scale});
}

static bool is_marked(const Quad *quad, const Scene *scene, int scale) {
    return !(quad->flags & (QUAD_ADDITION | QUAD_PACK_ONLY)) &&
           !box_is_empty(shown_box(quad, scene, scale));
}

// Pixels of the colour `blank` are left out. Without memory, the quad is a box.
static Quad tint_of_cell(Overlay *overlay, const Quad *cell, const Scene *scene, Colour blank) {
    const Image *image = cell->image;
    Quad tint = *cell;
    overlay->mask.size = 0;
    uint8_t *mask =
        image ? buffer_extend(&overlay->mask, (size_t)image->width * image->height) : NULL;
    for (size_t i = 0; mask && i < overlay->mask.size; i++) {
        Colour colour = image->format == IMAGE_DIRECT ? image_colours(image)[i]
                                                      : scene_colour(scene, cell, image->pixels[i]);
        mask[i] = colour && colour != blank ? 0 : IMAGE_CLEAR;
    }
    tint.image =
        mask ? image_pool_get(&overlay->masks, IMAGE_INDEXED, image->width, image->height, mask)
             : NULL;
    tint.context = NULL;
    tint.palette = (uint16_t)(scene->colour_count - 1);
    tint.tint = styles[CLASS_RESIDUAL].colour;
    tint.alpha = styles[CLASS_RESIDUAL].alpha;
    return tint;
}

// Each tint lies directly on its cell, so that whatever hides the cell hides the tint too.
static void add_tinted(Overlay *overlay, const Scene *scene, Buffer *quads) {
    // Cells that lie on nothing are filled out with the backdrop, which is no part of what is
    // missed.
    Colour blank = scene->backdrop;
    image_pool_sweep(&overlay->masks);
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        buffer_append(quads, quad, sizeof *quad);
        if (quad->flags & QUAD_PACK_ONLY)
            continue;
        if (quad->motion == CLASS_RESIDUAL) {
            Quad tint = tint_of_cell(overlay, quad, scene, blank);
            buffer_append(quads, &tint, sizeof tint);
        } else {
            blank = 0;
        }
    }
}

static void outline_quad(Pen pen, const Quad *quad, const Scene *scene) {
    Box box = shown_box(quad, scene, pen.scale);
    int width = line_width(&pen);
    pen.colour = styles[quad->motion].colour;
    pen.alpha = styles[quad->motion].alpha;
    if (quad->motion != CLASS_RESIDUAL)
        pen_outline(&pen, grown(box, quad->motion == CLASS_STAR ? 3 * width : 0), width);
}

static void mark_anchor(Pen pen, const Quad *quad) {
    int x = quad_snap(quad->anchor.x, pen.scale), y = quad_snap(quad->anchor.y, pen.scale);
    int width = line_width(&pen), arm = pen.scale;
    Box across = {x - arm, y, x + width + arm, y + width};
    Box down = {x, y - arm, x + width, y + width + arm};
    Pen shadow = pen;
    shadow.colour = 0;
    shadow.alpha = 160;
    pen_fill(&shadow, grown(across, width));
    pen_fill(&shadow, grown(down, width));
    pen_fill(&pen, across);
    pen_fill(&pen, down);
}

// Light enough for black type, at any turn of the colour wheel.
static uint32_t colour_of_hue(double turn) {
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (uint32_t)(185 + 70 * cos(2 * M_PI * (turn - channel / 3.0)));
    return colour;
}

// Name and colour both come from the identity, so a thing that loses it changes visibly.
static void tag_quad(Pen pen, Tags *tags, const Quad *quad, const Scene *scene) {
    uint64_t hash = XXH3_64bits(&quad->id, sizeof quad->id);
    const Image *tag = tags_get(tags, pen.scale, (uint8_t)hash, quad->flags & QUAD_GUESSED_ID);
    Box box = shown_box(quad, scene, pen.scale);
    pen.colour = colour_of_hue((double)(hash >> 8 & 255) / 256);
    if (tag)
        pen_paste(&pen, tag, box.left, max_int(box.top - tag->height, 0));
}

static bool write_legend(Overlay *overlay, const int counts[CLASS_COUNT], int scale, Error *error) {
    if (!overlay->lettering) {
        if (!(overlay->lettering = lettering_open(scale * 3 / 4, error)))
            return false;
        const Image *line = panel_create(overlay->lettering, "");
        overlay->line_height = line ? line->height : 0;
        image_release(line);
    }
    if (overlay->legend && !memcmp(counts, overlay->counts, sizeof overlay->counts))
        return true;
    memcpy(overlay->counts, counts, sizeof overlay->counts);
    char text[CLASS_COUNT * 48];
    // The spaces leave room for a swatch, and figure spaces line the counts up.
    for (int i = 0, size = 0; i < CLASS_COUNT; i++)
        size += snprintf(text + size, sizeof text - size, "%s    %s\t%s%s%d", i ? "\n" : "",
                         styles[i].name, counts[i] < 100 ? "\u2007" : "",
                         counts[i] < 10 ? "\u2007" : "", counts[i]);
    image_release(overlay->legend);
    overlay->legend = panel_create(overlay->lettering, text);
    return overlay->legend || error_no_memory(error);
}

static void paste_legend(Pen pen, const Overlay *overlay, const Scene *scene) {
    int height = overlay->legend->height, line = overlay->line_height;
    int left = LEGEND_MARGIN * pen.scale, top = (scene->height * pen.scale - height) / 2;
    pen_paste(&pen, overlay->legend, left, top);
    for (int i = 0; i < CLASS_COUNT; i++) {
        int x = left + line / 2, y = top + line / 2 + i * (height - line) / (CLASS_COUNT - 1);
        pen.colour = styles[i].colour;
        pen_fill(&pen, grown((Box){x, y, x, y}, line / 6));
    }
}

bool overlay_add(Overlay *overlay, Scene *scene, int scale, Buffer *quads, Error *error) {
    int colour_count = min_int(scene->colour_count, SCENE_MAX_COLOURS - 1);
    overlay->palette.size = 0;
    if (!buffer_append(&overlay->palette, scene->palette, sizeof(Colour) * colour_count) ||
        !buffer_append(&overlay->palette, &white, sizeof white))
        return error_no_memory(error);
    scene->palette = BUFFER_ITEMS(overlay->palette, Colour);
    scene->colour_count = colour_count + 1;

    Pen pen = {quads,    scale, (uint16_t)colour_count, {0, 0, scene->width, scene->height},
               0xffffff, 255};
    const Quad *end = scene->quads + scene->quad_count;
    int counts[CLASS_COUNT] = {0};
    add_tinted(overlay, scene, quads);
    for (const Quad *quad = scene->quads; quad < end; quad++) {
        if (!is_marked(quad, scene, scale))
            continue;
        counts[quad->motion]++;
        outline_quad(pen, quad, scene);
    }
    for (const Quad *quad = scene->quads; quad < end; quad++) {
        if ((quad->motion != CLASS_OBJECT && quad->motion != CLASS_ZOOM) ||
            !is_marked(quad, scene, scale))
            continue;
        mark_anchor(pen, quad);
        if (quad->id)
            tag_quad(pen, &overlay->tags, quad, scene);
    }
    if (!write_legend(overlay, counts, scale, error))
        return false;
    paste_legend(pen, overlay, scene);
    if (BUFFER_COUNT(*quads, Quad) > SCENE_CAPACITY)
        quads->size = sizeof(Quad) * SCENE_CAPACITY;
    return true;
}

void overlay_close(Overlay *overlay) {
    tags_free(&overlay->tags);
    buffer_free(&overlay->palette);
    buffer_free(&overlay->mask);
    image_pool_free(&overlay->masks);
    image_release(overlay->legend);
    lettering_close(overlay->lettering);
}
