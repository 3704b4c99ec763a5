#include "pack/fringe.h"

#include "base/numbers.h"
#include "pack/scenery.h"

static const Point ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// An outline in the ground's colour is the figure's own, so it takes a block of two by two that is
// open to the outside. Returns a pixel of that outside, or else the block's own first.
static Point outside_of_block(const Bitmap *figure, int x, int y) {
    uint32_t own = value_in(figure, x, y);
    Point outside = {x, y};
    for (int i = 0; own && i < 4; i++) {
        Point at = {x + i % 2, y + i / 2}, beside = {at.x + (i % 2 ? 1 : -1), at.y},
              beyond = {at.x, at.y + (i / 2 ? 1 : -1)};
        if (value_in(figure, at.x, at.y) != own)
            return (Point){x, y};
        outside = !value_in(figure, beside.x, beside.y)   ? beside
                  : !value_in(figure, beyond.x, beyond.y) ? beyond
                                                          : outside;
    }
    return outside;
}

bool fringe_begins_at(const Bitmap *figure, int x, int y) {
    return !points_equal(outside_of_block(figure, x, y), (Point){x, y});
}

// All of that value goes that hangs together, and that the ground has too, if that is given.
static void clear_patch(const Bitmap *figure, const Part *ground, Point start) {
    uint32_t own = value_in(figure, start.x, start.y);
    Buffer stack = {0};
    for (buffer_append(&stack, &start, sizeof start); stack.size;) {
        stack.size -= sizeof start;
        Point at = BUFFER_ITEMS(stack, Point)[BUFFER_COUNT(stack, Point)];
        if (value_in(figure, at.x, at.y) != own ||
            (ground && part_value(ground, at.x, at.y) != own))
            continue;
        bitmap_row(figure, at.y)[at.x] = 0;
        for (int i = 0; i < COUNT_OF(ways); i++)
            buffer_append(&stack, (Point[]){point_add(at, ways[i])}, sizeof at);
    }
    buffer_free(&stack);
}

static bool has_block_of(const Part *ground, int x, int y) {
    uint32_t value = part_value(ground, x, y);
    return value == part_value(ground, x + 1, y) && value == part_value(ground, x, y + 1) &&
           value == part_value(ground, x + 1, y + 1);
}

// An outline has the figure on one side.
static bool is_loose_line(const Bitmap *figure, int x, int y) {
    return (!value_in(figure, x - 1, y) && !value_in(figure, x + 1, y)) ||
           (!value_in(figure, x, y - 1) && !value_in(figure, x, y + 1));
}

bool fringe_trim(const Bitmap *figure, const Part *ground) {
    bool has_any = false;
    for (int y = 0; y < figure->height; y++) {
        for (int x = 0; x < figure->width; x++) {
            Colour *own = &bitmap_row(figure, y)[x];
            if (!*own || *own != part_value(ground, x, y))
                continue;
            if (fringe_begins_at(figure, x, y) && has_block_of(ground, x, y))
                clear_patch(figure, ground, (Point){x, y});
            else if (is_loose_line(figure, x, y))
                *own = 0;
            has_any |= !*own;
        }
    }
    return has_any;
}

static bool is_open(const Image *figure, int x, int y) {
    for (int i = 0; i < COUNT_OF(ways); i++)
        if (!value_near(figure, x + ways[i].x, y + ways[i].y))
            return true;
    return false;
}

const Image *fringe_strip(const Image *figure, uint32_t value, Point *corner) {
    Bitmap values = {0}, cropped = {0};
    Box left = {0};
    if (!values_of(&values, figure))
        return NULL;
    for (int y = 0; y < values.height; y++)
        for (int x = 0; x < values.width; x++)
            if (bitmap_row(&values, y)[x] == value && is_open(figure, x, y))
                clear_patch(&values, NULL, (Point){x, y});
    for (int y = 0; y < values.height; y++)
        for (int x = 0; x < values.width; x++)
            if (bitmap_row(&values, y)[x])
                left = box_around(left, (Box){x, y, x + 1, y + 1});
    left = box_is_empty(left) ? (Box){0, 0, 1, 1} : left;
    *corner = (Point){left.left, left.top};
    Bitmap part = bitmap_part(&values, left);
    const Image *stripped = bitmap_duplicate(&cropped, &part, &(Error){0})
                                ? values_to_image(&cropped, figure->format)
                                : NULL;
    bitmap_free(&values);
    bitmap_free(&cropped);
    return stripped;
}

const Image *fringe_strip_on(const Bitmap *screen, const Quad *quad, Point *corner) {
    Bitmap values = {0};
    uint32_t ground = 0;
    int lead = 0;
    if (!quad->image || !(quad->flags & QUAD_FOUND) || quad->motion != CLASS_OBJECT ||
        box_longer_side(quad_box(quad, 1)) > LONGEST_FRINGED_SIDE ||
        !values_of(&values, quad->image))
        return NULL;
    for (int y = 0; y < values.height; y++) {
        for (int x = 0; x < values.width; x++) {
            Point outside = point_add(outside_of_block(&values, x, y), quad_corner(quad));
            uint32_t own = bitmap_row(&values, y)[x];
            if (!fringe_begins_at(&values, x, y) || value_in(screen, outside.x, outside.y) != own)
                continue;
            ground = lead ? ground : own;
            lead += ground == own ? 1 : -1;
        }
    }
    bitmap_free(&values);
    return lead ? fringe_strip(quad->image, ground, corner) : NULL;
}
