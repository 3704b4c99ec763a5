#include "pack/found_figure.h"

#include "base/numbers.h"
#include "pack/fringe.h"
#include "pack/map_parts.h"

enum { MOST_WHOLE_FIGURES = 256 };

static const Bitmap *screen_of(Derived *derived, const Scene *scene) {
    if (derived->screen_round == derived->round)
        return &derived->screen;
    if (!values_of_picture(&derived->screen, scene))
        return NULL;
    derived->screen_round = derived->round;
    return &derived->screen;
}

// `values` lie on the screen at `box`.
static int count_held(const Part *part, const Bitmap *values, Box box) {
    int held = 0;
    for (int y = 0; y < values->height; y++)
        for (int x = 0; x < values->width; x++)
            held += bitmap_row(values, y)[x] &&
                    bitmap_row(values, y)[x] == part_value(part, box.left + x, box.top + y);
    return held;
}

// Of the parts that the image itself suggests, those that the screen bears out. They are then parts
// of the screen.
static Parts confirm(const Parts *parts, Point corner, const Bitmap *screen) {
    Parts confirmed = {0};
    for (const Part *part = parts->all; part < parts->all + parts->count; part++) {
        Part moved = part_moved(*part, point_subtract((Point){0}, corner));
        if (!part->original->opaque && !part->is_recoloured &&
            box_longer_side(part_box(part)) <= LONGEST_FRINGED_SIDE &&
            part_merit_in(&moved, screen))
            confirmed.all[confirmed.count++] = moved;
    }
    return confirmed;
}

// Returns whether that changed any.
static bool set_pixels_of(const Part *part, const Bitmap *screen, const Bitmap *values, Box box,
                          bool is_solid) {
    Box all = box_intersection(box_intersection(part_box(part), box),
                               (Box){0, 0, screen->width, screen->height});
    bool has_changed = false;
    for (int y = all.top; y < all.bottom; y++) {
        for (int x = all.left; x < all.right; x++) {
            Colour *own = &bitmap_row(values, y - box.top)[x - box.left],
                   known = part_value(part, x, y);
            if (!known || bitmap_row(screen, y)[x] != known || *own != (is_solid ? 0 : known))
                continue;
            *own = is_solid ? known : 0;
            has_changed = true;
        }
    }
    return has_changed;
}

static bool is_taken(const Derived *derived, const Part *part, const Bitmap *values, Box box) {
    EACH(Part, other, derived->whole_figures) {
        if (2 * count_held(other, values, box) > count_held(part, values, box) &&
            point_distance((Point){part_box(other).left, part_box(other).top},
                           (Point){part_box(part).left, part_box(part).top}) <= 2)
            return true;
    }
    return false;
}

static bool mend(Derived *derived, const Parts *confirmed, const Bitmap *screen,
                 const Bitmap *values, Box box) {
    bool has_changed = false, takes[MOST_PARTS];
    for (int i = 0; i < confirmed->count; i++)
        takes[i] = !is_taken(derived, &confirmed->all[i], values, box);
    EACH(Part, part, derived->whole_figures) {
        has_changed |= set_pixels_of(part, screen, values, box, false);
    }
    for (int i = 0; i < confirmed->count; i++) {
        if (!takes[i])
            continue;
        has_changed |= set_pixels_of(&confirmed->all[i], screen, values, box, true);
        if (BUFFER_COUNT(derived->whole_figures, Part) < MOST_WHOLE_FIGURES)
            buffer_append(&derived->whole_figures, &confirmed->all[i], sizeof(Part));
    }
    return has_changed;
}

const Image *found_figure_mend(Derived *derived, const Scene *scene, const Quad *quad,
                               const Parts *parts, Box *growth) {
    Box own = quad_box(quad, 1), box = own;
    bool needs_screen = parts->count || derived->whole_figures.size;
    const Bitmap *screen = needs_screen ? screen_of(derived, scene) : &(Bitmap){0};
    if (!screen || box_longer_side(own) > LONGEST_FRINGED_SIDE)
        return NULL;
    Parts confirmed = confirm(parts, quad_corner(quad), screen);
    for (int i = 0; i < confirmed.count; i++)
        box = box_around(box, part_box(&confirmed.all[i]));
    *growth = (Box){own.left - box.left, own.top - box.top, box.right - own.right,
                    box.bottom - own.bottom};
    Bitmap values = {0};
    if (!values_clear(&values, box.right - box.left, box.bottom - box.top))
        return NULL;
    values_add(&values, quad->image, (Point){growth->left, growth->top}, 0,
               (Box){0, 0, values.width, values.height});
    bool has_changed =
        map_parts_trim(&derived->index.maps, &derived->places, &values, (Point){box.left, box.top});
    has_changed |= mend(derived, &confirmed, screen, &values, box);
    const Image *mended = has_changed ? values_to_image(&values, quad->image->format) : NULL;
    bitmap_free(&values);
    return mended;
}
