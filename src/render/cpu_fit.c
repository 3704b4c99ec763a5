#include "render/cpu_fit.h"

#include "base/numbers.h"

Fitting fitting_of(Point canvas, const Bitmap *target, Box place, Colour border) {
    int width = place.right - place.left, height = place.bottom - place.top;
    Blit blit = {.box = place, .x = {0, 1, 1}, .y = {0, 1, 1}, .colour = ~0u};
    if (width != canvas.x || height != canvas.y) {
        blit.filtered = true;
        blit.x = blit_filtered_axis(0, canvas.x, width);
        blit.y = blit_filtered_axis(0, canvas.y, height);
    }
    return (Fitting){target, blit, round_up(canvas.y, STRIP_PITCH) / STRIP_PITCH, border};
}

// The target's first row that belongs to a strip.
static int first_row(const Fitting *fitting, int index) {
    const Blit *blit = &fitting->blit;
    if (!index || index == fitting->strips)
        return index ? fitting->target->height : 0;
    int ahead = max_int(index * STRIP_PITCH * blit->y.unit - blit->y.start, 0);
    return min_int(blit->box.top + round_up(ahead, blit->y.step) / blit->y.step, blit->box.bottom);
}

void fit_strip(const Fitting *fitting, int index, const Bitmap *strip, const Bitmap *scratch) {
    const Bitmap *target = fitting->target;
    Box whole = {0, first_row(fitting, index), target->width, first_row(fitting, index + 1)};
    Box place = fitting->blit.box, shown = box_intersection(place, whole);
    const Box borders[] = {{0, 0, target->width, place.top},
                           {0, place.bottom, target->width, target->height},
                           {0, place.top, place.left, place.bottom},
                           {place.right, place.top, target->width, place.bottom}};
    for (int i = 0; i < COUNT_OF(borders); i++)
        fill_box(target, box_intersection(borders[i], whole), fitting->border);
    if (box_is_empty(shown))
        return;
    Blit part = blit_part(&fitting->blit, shown);
    part.art = &(Art){.bitmap = *strip};
    part.y.start -= index * STRIP_PITCH * part.y.unit;
    blit_copy(&part, target, scratch);
}
