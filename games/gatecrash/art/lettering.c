// One alphabet of 5x5 cells (see cells.h), cut at three sizes: small print, messages and the logo.
#include <math.h>
#include <string.h>

#include "art/cells.h"
#include "art/models.h"

enum { GLYPH_CELLS = 5, GLYPHS_PER_LINE = 12 };

// clang-format off
static const char alphabet[][GLYPHS_PER_LINE * (GLYPH_CELLS + 1)] = {
    "J###L .###. ####L ####L #...# ##### J###. ##### J###L J###L J###L ####L",
    "#...# ..##. ....# ....# #...# #.... #.... ....# #...# #...# #...# #...#",
    "#...# ..##. J###F .#### 7#### ####L ####L ..J#F ##### 7#### ##### ####.",
    "#...# ..##. #.... ....# ....# ....# #...# ..##. #...# ....# #...# #...#",
    "7###F .#### ##### ####F ....# ####F 7###F ..##. 7###F .###F #...# ####F",

    "J#### ####L J#### J#### J#### #...# ##### ....# #...# #.... #L.J# #L..#",
    "#.... #...# #.... #.... #.... #...# .###. ....# #..JF #.... ##### ##L.#",
    "#.... #...# ####. ####. #..## ##### .###. ....# ####. #.... #.#.# #7#L#",
    "#.... #...# #.... #.... #...# #...# .###. #...# #..7L #.... #...# #.7##",
    "7#### ####F 7#### #.... 7#### #...# ##### 7###F #...# 7#### #...# #..7#",

    "J###L ####L J###L ####L J#### ##### #...# #...# #...# #...# #...# #####",
    "#...# #...# #...# #...# #.... .###. #...# #...# #...# #L.J# #...# ...JF",
    "#...# ####F #...# ####F 7###L .###. #...# #L.J# #.#.# .###. 7###F .J#F.",
    "#...# #.... #..## #..#L ....# .###. #...# 7###F ##### #F.7# .###. JF...",
    "7###F #.... 7###L #...# ####F .###. 7###F .7#F. #F.7# #...# .###. #####",
};
// clang-format on

static Cells glyph_cells(int glyph, const float *xs, const float *ys) {
    const char *text = &alphabet[glyph / GLYPHS_PER_LINE * GLYPH_CELLS]
                                [glyph % GLYPHS_PER_LINE * (GLYPH_CELLS + 1)];
    return (Cells){text, GLYPH_CELLS, GLYPH_CELLS, sizeof *alphabet, xs, ys, false};
}

static int glyph_of(char character) {
    static const char characters[] = FONT_CHARACTERS;
    return (int)(strchr(characters, character) - characters);
}

static float glyph_relief(const void *shape, Point point) {
    return cells_depth(shape, point);
}

static void paint_print(Canvas *canvas, int glyph, Material material, float tone) {
    static const float ys[] = {0, 1, 2, 3, 4, 5};
    static const float bold[] = {0, 2, 3, 4, 5, 7}, stemmed[] = {0, 2, 2.1f, 3, 4, 6};
    // Three cells would make too heavy a stem.
    bool has_stem = strchr("ITY", FONT_CHARACTERS[glyph]);
    Cells cells = glyph_cells(glyph, has_stem ? stemmed : bold, ys);
    canvas_paint(canvas, PAINT(material, tone, FLAT), glyph_relief, &cells, (Point){3, 3}, 4);
}

void paint_small_glyph(Canvas *canvas, int frame) {
    paint_print(canvas, frame, STEEL, 5);
    slab(canvas, PAINT(BRONZE, 2, DECAL), 0, 2, 8, 5, 0, 1);
    slab(canvas, PAINT(BRONZE, 2, DECAL), 0, 4, 8, 5, 0, 1);
}

void paint_label(Canvas *canvas, const char *text, float x, float y, Material material,
                 float tone) {
    for (int index = 0; text[index]; index++) {
        canvas->pose = (Pose){.x = x + (float)(index * SMALL_PITCH), .y = y};
        paint_print(canvas, glyph_of(text[index]), material, tone);
    }
    canvas->pose = (Pose){0};
}

// Chrome mirrors a sky above its horizon and a desert below.
static Pixel chrome(float height) {
    static const struct {
        float until;
        Pixel pixel;
    } bands[] = {
        {0.12f, {STEEL, 2}},  {0.26f, {STEEL, 3}},  {0.40f, {STEEL, 4}},  {0.52f, {STEEL, 5}},
        {0.58f, {BRONZE, 1}}, {0.69f, {BRONZE, 2}}, {0.84f, {BRONZE, 3}}, {2, {BRONZE, 4}},
    };
    int band = 0;
    while (height > bands[band].until)
        band++;
    return bands[band].pixel;
}

static Pixel gold(float height) {
    return (Pixel){BRONZE, height < 0.45f ? 4 : 3};
}

typedef struct Casting {
    Pixel (*face)(float height);
    Material edge;
    float bevel;
    int thickness;
} Casting;

// Zoomed sprites cannot use black, so a letter stands on a violet block instead of an outline.
static void cast_letter(Canvas *canvas, const Cells *cells, const Casting *casting) {
    float width = cells->xs[GLYPH_CELLS], height = cells->ys[GLYPH_CELLS];
    Pose pose = canvas->pose;
    for (int depth = casting->thickness; depth > 0; depth--) {
        canvas->pose = (Pose){.x = pose.x + (float)((depth + 1) / 2), .y = pose.y + (float)depth};
        Paint side = PAINT(VIOLET, depth == casting->thickness && depth > 2 ? 2 : 3, FLAT);
        canvas_paint(canvas, side, glyph_relief, cells, (Point){width / 2, height / 2}, height);
    }
    canvas->pose = pose;
    for (int y = 0; y < (int)height; y++) {
        for (int x = 0; x < (int)width; x++) {
            Point point = {(float)x + 0.5f, (float)y + 0.5f};
            float depth = cells_depth(cells, point);
            if (depth <= 0)
                continue;
            Pixel *pixel = canvas_at(canvas, (int)pose.x + x, (int)pose.y + y);
            float rise = cells_depth(cells, (Point){point.x + 0.2f, point.y + 0.3f}) - depth;
            if (depth > casting->bevel)
                *pixel = casting->face(point.y / height);
            else
                *pixel = (Pixel){casting->edge, rise > 0.15f ? 5 : rise > -0.15f ? 4 : 2.4f};
        }
    }
}

void paint_large_glyph(Canvas *canvas, int frame) {
    static const float xs[] = {0, 5, 7, 10, 12, 17}, ys[] = {0, 5, 7, 11, 13, 18};
    Cells cells = glyph_cells(frame, xs, ys);
    canvas->pose.x -= 9;
    canvas->pose.y -= 9;
    cast_letter(canvas, &cells, &(Casting){gold, BRONZE, 0.8f, 2});
}

void paint_logo(Canvas *canvas, int frame) {
    static const char title[] = "GATECRASH";
    static const float xs[] = {0, 8, 11, 14, 17, 25}, ys[] = {0, 8, 13, 21, 26, 34};
    enum { PITCH = 28, WIDTH = PITCH * (sizeof title - 1) - 2 };
    (void)frame;
    canvas->pose.x -= WIDTH / 2.0f;
    canvas->pose.y -= 18;
    for (const char *letter = title; *letter; letter++, canvas->pose.x += PITCH) {
        Cells cells = glyph_cells(glyph_of(*letter), xs, ys);
        cast_letter(canvas, &cells, &(Casting){chrome, STEEL, 1.2f, 4});
    }
}
