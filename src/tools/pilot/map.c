#include "tools/pilot/map.h"

#include "annotate/panel.h"
#include "art/bitmap.h"
#include "base/numbers.h"

#include <pixman.h>
#include <stdlib.h>

// A map is far taller than wide, so it is cut into strips, which are flown upward and from the
// left.
enum { STRIP_LINES = 1152, GAP = 12, HEADER = 84, LETTERING_SCALE = 3, LEAST_WIDTH = 1000 };
enum { LONGEST_STEP = 64 }; // of a trail; a longer one is a respawn

static const Colour paper = 0xff0b0d12, space = 0xff161a24, wall = 0xff4a5266, shut = 0xffe08a2c,
                    opened = 0xff2f6f48, onward = 0xff58c8f0, backward = 0xfff5dc50;

static const struct {
    Colour colour;
    int radius, hole;
    const char *name;
} marks[INCIDENT_KINDS] = {
    [INCIDENT_HIT] = {0xffff4545, 6, 0, "hit"},
    [INCIDENT_LIFE_LOST] = {0xffff4545, 12, 9, "life lost"},
    [INCIDENT_STALL] = {0xffff60ff, 16, 12, "stall"},
    [INCIDENT_PICKUP_TAKEN] = {0xff70f090, 3, 0, "pickup"},
    [INCIDENT_PICKUP_MISSED] = {0xffb0b0b0, 4, 2, "pickup missed"},
};

typedef struct {
    Bitmap bitmap;
    Lettering *lettering;
    const Chart *chart;
    int left; // of the chart's first strip
} Sheet;

static int strips_of(const Chart *chart) {
    return (chart->ground.height + STRIP_LINES - 1) / STRIP_LINES;
}

static Point place_on_sheet(const Sheet *sheet, Point place) {
    const Ground *ground = &sheet->chart->ground;
    int flown = clamp_int(ground->height - 1 - place.y, 0, ground->height - 1);
    return (Point){sheet->left + flown / STRIP_LINES * (ground->width + GAP) +
                       clamp_int(place.x, 0, ground->width - 1),
                   HEADER + STRIP_LINES - 1 - flown % STRIP_LINES};
}

static void paint_ring(const Bitmap *bitmap, Point centre, int radius, int hole, Colour colour) {
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            if (x * x + y * y <= radius * radius + radius / 2 && x * x + y * y >= hole * hole &&
                box_holds((Box){0, 0, bitmap->width, bitmap->height},
                          (Point){centre.x + x, centre.y + y}))
                bitmap_row(bitmap, centre.y + y)[centre.x + x] = colour;
}

// Returns its width.
static int paint_text(const Sheet *sheet, const char *text, int left, int middle) {
    const Bitmap *bitmap = &sheet->bitmap;
    const Image *panel = panel_create(sheet->lettering, text);
    if (!panel)
        return 0;
    int width = panel->width, size = sizeof(Colour);
    pixman_image_t *from = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, panel->height,
                                                    (Colour *)image_colours(panel), width * size),
                   *to = pixman_image_create_bits(PIXMAN_a8r8g8b8, bitmap->width, bitmap->height,
                                                  bitmap->pixels, bitmap->stride * size);
    pixman_image_composite32(PIXMAN_OP_OVER, from, NULL, to, 0, 0, 0, 0, left,
                             middle - panel->height / 2, width, panel->height);
    pixman_image_unref(from);
    pixman_image_unref(to);
    image_release(panel);
    return width;
}

static void paint_ground(const Sheet *sheet) {
    const Chart *chart = sheet->chart;
    for (Point place = {0, 0}; place.y < chart->ground.height; place.y++) {
        for (place.x = 0; place.x < chart->ground.width; place.x++) {
            Colour colour = ground_is_solid(&chart->ground, place.x, place.y) ? opened : space;
            if (ground_is_solid(&chart->last_ground, place.x, place.y))
                colour = wall;
            for (int i = 0; i < chart->gate_count && colour == wall; i++)
                if (box_holds(chart->gates[i].cap, place) || box_holds(chart->gates[i].body, place))
                    colour = shut;
            Point at = place_on_sheet(sheet, place);
            bitmap_row(&sheet->bitmap, at.y)[at.x] = colour;
        }
    }
}

static void paint_trail(const Sheet *sheet, bool may_jump) {
    const Point *trail = BUFFER_ITEMS(sheet->chart->trail, Point);
    for (int i = 1; i < BUFFER_COUNT(sheet->chart->trail, Point); i++) {
        Point from = trail[i - 1], by = {trail[i].x - from.x, trail[i].y - from.y};
        int length = max_int(abs(by.x), abs(by.y));
        for (int k = 0; k < length && !(may_jump && length > LONGEST_STEP); k++)
            paint_ring(&sheet->bitmap,
                       place_on_sheet(
                           sheet, (Point){from.x + by.x * k / length, from.y + by.y * k / length}),
                       1, 0, by.y > 0 ? backward : onward);
    }
}

static void paint_chart(const Sheet *sheet, const Debrief *debrief) {
    const Chart *chart = sheet->chart;
    char text[32];
    paint_ground(sheet);
    paint_trail(sheet, debrief->steps > 0);
    for (int i = 0; i < chart->gate_count; i++) {
        Box cap = chart->gates[i].cap;
        bool is_left = cap.left < chart->ground.width / 2;
        Point at = place_on_sheet(sheet, (Point){is_left ? cap.right + 4 : cap.left - 36, cap.top});
        snprintf(text, sizeof text, "%d", i + 1);
        paint_text(sheet, text, at.x, at.y);
    }
    for (int i = 0; i < BUFFER_COUNT(debrief->incidents, Incident); i++) {
        const Incident *incident = BUFFER_ITEMS(debrief->incidents, Incident) + i;
        if (incident->at.level == chart->level && marks[incident->kind].name)
            paint_ring(&sheet->bitmap, place_on_sheet(sheet, incident->at.place),
                       marks[incident->kind].radius, marks[incident->kind].hole,
                       marks[incident->kind].colour);
    }
    snprintf(text, sizeof text, "Level %d", chart->level);
    paint_text(sheet, text, sheet->left, HEADER + STRIP_LINES + 2 * GAP);
}

static int paint_key(const Sheet *sheet, int left, Colour colour, int radius, int hole,
                     const char *name) {
    paint_ring(&sheet->bitmap, (Point){left + radius, HEADER - 2 * GAP}, radius, hole, colour);
    left += 2 * radius + 4;
    return left + paint_text(sheet, name, left, HEADER - 2 * GAP) + GAP;
}

static void paint_legend(const Sheet *sheet, const char *title) {
    paint_text(sheet, title, GAP, 2 * GAP);
    int left = paint_key(sheet, GAP, onward, 3, 0, "onward");
    left = paint_key(sheet, left, backward, 3, 0, "back");
    left = paint_key(sheet, left, opened, 7, 0, "gate open");
    left = paint_key(sheet, left, shut, 7, 0, "shut");
    for (int kind = 0; kind < INCIDENT_KINDS; kind++)
        if (marks[kind].name)
            left = paint_key(sheet, left, marks[kind].colour, marks[kind].radius, marks[kind].hole,
                             marks[kind].name);
}

bool pilot_map_write(const Debrief *debrief, const char *title, const char *path, Error *error) {
    const Chart *charts = BUFFER_ITEMS(debrief->charts, Chart);
    int count = BUFFER_COUNT(debrief->charts, Chart), width = 0;
    for (int i = 0; i < count; i++)
        width += strips_of(&charts[i]) * (charts[i].ground.width + GAP) + GAP;
    Sheet sheet = {.lettering = lettering_open(LETTERING_SCALE, error), .left = GAP};
    bool done = sheet.lettering && bitmap_resize(&sheet.bitmap, max_int(width, LEAST_WIDTH),
                                                 HEADER + STRIP_LINES + 4 * GAP, error);
    for (int y = 0; done && y < sheet.bitmap.height; y++)
        for (int x = 0; x < sheet.bitmap.width; x++)
            bitmap_row(&sheet.bitmap, y)[x] = paper;
    for (int i = 0; done && i < count; i++) {
        sheet.chart = &charts[i];
        paint_chart(&sheet, debrief);
        sheet.left += strips_of(&charts[i]) * (charts[i].ground.width + GAP) + GAP;
    }
    if (done)
        paint_legend(&sheet, title);
    done = done && bitmap_write_png(&sheet.bitmap, path, error);
    lettering_close(sheet.lettering);
    bitmap_free(&sheet.bitmap);
    return done;
}
