#include "pack/map_parts.h"

#include "base/numbers.h"
#include "pack/fringe.h"
#include "pack/part_index.h"

enum { BORROWING_STEP = 8, BORROWING_REACH = 320, PROBES = 8 };

// A sheet that has all of the image stands for any others.
static void add_sheets(const MapIndex *index, int map, Point corner, const Quad *quad,
                       Parts *parts) {
    Box box = {corner.x, corner.y, corner.x + quad->image->width, corner.y + quad->image->height};
    int first = parts->count;
    EACH(MapSheet, sheet, index->sheets) {
        if (sheet->map != map || !boxes_overlap(map_sheet_box(sheet), box) ||
            parts->count == MOST_PARTS)
            continue;
        Part part = part_under(sheet->original, point_subtract(corner, sheet->corner), quad->image,
                               quad->flags);
        bool is_all = part_explains(&part, quad->image);
        part.is_map = true;
        parts->count = is_all ? first : parts->count;
        parts->all[parts->count++] = part;
        if (is_all)
            break;
    }
}

void map_parts_in_place(const MapIndex *index, const Places *places, const Quad *quad,
                        Parts *parts) {
    const Place *place = places->layers[scenery_layer(quad)].places;
    add_sheets(index, place->map, point_add(quad->home, place->shift), quad, parts);
}

// The solid pixels that no part has, or with `is_bare`, that none even reaches.
static int count_left(const Parts *parts, const Image *image, bool is_bare) {
    int left = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint32_t own = value_at(image, x, y);
            for (int i = 0; own && i < parts->count; i++) {
                uint32_t known = part_value(&parts->all[i], x, y);
                own = known == own || (known && is_bare) ? 0 : own;
            }
            left += own != 0;
        }
    }
    return left;
}

static bool has_pixel(const Part *first, const Part *end, const Image *image, Point at) {
    while (first < end && part_value(first, at.x, at.y) != value_at(image, at.x, at.y))
        first++;
    return first < end;
}

// Plain areas agree by chance, so the parts from `first` on must have edges that those before lack.
static bool bring_edges(const Parts *parts, int first, const Image *image) {
    const Part *added = parts->all + first, *end = parts->all + parts->count;
    int left = 0, brought = 0;
    for (int y = 1; y < image->height; y++) {
        for (int x = 1; x < image->width; x++) {
            uint32_t own = value_at(image, x, y), other = value_at(image, x - 1, y - 1);
            if (!own || !other || own == other ||
                has_pixel(parts->all, added, image, (Point){x, y}))
                continue;
            left++;
            brought += has_pixel(added, end, image, (Point){x, y}) &&
                       has_pixel(added, end, image, (Point){x - 1, y - 1});
        }
    }
    return 3 * brought >= left;
}

// It must have much of what is left, since any two maps share some pixels.
static int try_place(const MapIndex *index, const SceneryLayer *layer, const Place *place,
                     const Quad *quad, Parts *parts, int left) {
    int before = parts->count;
    add_sheets(index, place->map, point_add(quad_corner(quad), place_corner(layer, place)), quad,
               parts);
    int still_left = parts->count > before ? count_left(parts, quad->image, false) : left;
    if (3 * still_left <= 2 * left && bring_edges(parts, before, quad->image))
        return still_left;
    parts->count = before;
    return left;
}

void map_parts_of_others(const MapIndex *index, const Places *places, const Quad *quad,
                         Parts *parts) {
    const Place *own = places->layers[scenery_layer(quad)].places;
    int left = -1;
    for (const SceneryLayer *layer = places->layers; layer < places->layers + SCENERY_LAYERS;
         layer++) {
        for (const Place *place = layer->places;
             layer->shown && layer->is_from_picture && place < layer->places + PLACES_OF_A_LAYER;
             place++) {
            if (!place->map || place->map == own->map)
                continue;
            left = left < 0 ? count_left(parts, quad->image, false) : left;
            left = left ? try_place(index, layer, place, quad, parts, left) : 0;
        }
    }
}

// A few of the image's solid pixels, which rule most places out.
typedef struct {
    Point pixels[PROBES];
    int count;
} Probes;

static Probes choose_probes(const Image *image) {
    enum { STRIDE = 37 };
    Probes probes = {0};
    int area = image->width * image->height;
    for (int i = 0; i < area && probes.count < PROBES; i++) {
        Point at = {i * STRIDE % area % image->width, i * STRIDE % area / image->width};
        if (value_at(image, at.x, at.y))
            probes.pixels[probes.count++] = at;
    }
    return probes;
}

static bool has_all(const Part *part, const Image *image, const Probes *probes) {
    for (int i = 0; i < probes->count; i++)
        if (!has_pixel(part, part + 1, image, probes->pixels[i]))
            return false;
    return part_explains(part, image);
}

// Tiles repeat at multiples of the step. Returns how far away the nearest is, or else `reach`.
static int borrow_from(const MapSheet *sheet, Point own, const Quad *quad, const Probes *probes,
                       int reach, Part *nearest) {
    Point at = point_subtract(own, sheet->corner);
    Box box = box_intersection(box_grown((Box){at.x, at.y, at.x, at.y}, reach, reach),
                               (Box){0, 0, sheet->original->width, sheet->original->height});
    for (int y = box.top + wrap_int(at.y - box.top, BORROWING_STEP); y < box.bottom;
         y += BORROWING_STEP) {
        for (int x = box.left + wrap_int(at.x - box.left, BORROWING_STEP); x < box.right;
             x += BORROWING_STEP) {
            Part part = part_under(sheet->original, (Point){x, y}, quad->image, quad->flags);
            int distance = abs(x - at.x) + abs(y - at.y);
            if (distance < reach && has_all(&part, quad->image, probes)) {
                reach = distance;
                *nearest = part;
            }
        }
    }
    return reach;
}

void map_parts_borrow(const MapIndex *index, const Places *places, const Quad *quad, Parts *parts) {
    const Place *place = places->layers[scenery_layer(quad)].places;
    if (!place->map || parts->count == MOST_PARTS || !count_left(parts, quad->image, true))
        return;
    Probes probes = choose_probes(quad->image);
    int reach = BORROWING_REACH;
    EACH(MapSheet, sheet, index->sheets) {
        if (sheet->map == place->map)
            reach = borrow_from(sheet, point_add(quad->home, place->shift), quad, &probes, reach,
                                &parts->all[parts->count]);
    }
    if (reach < BORROWING_REACH)
        parts->all[parts->count++].is_map = true;
}

bool map_parts_trim(const MapIndex *index, const Places *places, const Bitmap *values,
                    Point corner) {
    bool has_any = false;
    for (const SceneryLayer *layer = places->layers; layer < places->layers + SCENERY_LAYERS;
         layer++) {
        Point at = point_add(corner, place_corner(layer, layer->places));
        EACH(MapSheet, sheet, index->sheets) {
            if (layer->shown && !layer->places->colours.key && sheet->map == layer->places->map &&
                boxes_overlap(map_sheet_box(sheet),
                              (Box){at.x, at.y, at.x + values->width, at.y + values->height}))
                has_any |= fringe_trim(values,
                                       &(Part){sheet->original, point_subtract(at, sheet->corner)});
        }
    }
    return has_any;
}
