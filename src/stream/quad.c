#include "stream/quad.h"

#include "base/numbers.h"

Quad quad_at(const Image *image, float x, float y) {
    return (Quad){.image = image,
                  .anchor = {x, y},
                  .size = {image ? image->width : 1, image ? image->height : 1},
                  .clip = {-QUAD_MAX_REACH, -QUAD_MAX_REACH, QUAD_MAX_REACH, QUAD_MAX_REACH},
                  .alpha = 255,
                  .tint = 0xffffff};
}

int quad_snap(float logical, int scale) {
    // The nudge keeps a blend that ends a rounding error short of a whole pixel on that pixel.
    return (int)floor((double)logical * scale + 1.0 / 1024);
}

Box quad_box(const Quad *quad, int scale) {
    int left = quad_snap(quad->anchor.x - quad->origin.x, scale);
    int top = quad_snap(quad->anchor.y - quad->origin.y, scale);
    return (Box){left, top, left + (int)lroundf(quad->size.x * scale),
                 top + (int)lroundf(quad->size.y * scale)};
}

int quad_repeat(int offset, int source, int period, int side) {
    if (period <= 0 || period > side)
        period = side;
    int at = wrap_int(source, period) + offset;
    return at < side ? at : side - period + (at - side) % period;
}

Box box_intersection(Box a, Box b) {
    return (Box){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                 min_int(a.bottom, b.bottom)};
}

const char *motion_class_name(MotionClass motion) {
    static const char *const names[CLASS_COUNT] = {"object", "terrain", "background", "star",
                                                   "zoom",   "hud",     "residual"};
    return names[motion];
}
