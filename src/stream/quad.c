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
    const double far = 1 << 28; // motion and channels may carry a quad past QUAD_MAX_REACH
    return (int)floor(clamp((double)logical * scale + 1.0 / 1024, -far, far));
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

static bool is_within(Vec2 pair, float low, float high) {
    return pair.x >= low && pair.x <= high && pair.y >= low && pair.y <= high;
}

static bool is_in_reach(Vec2 pair) {
    return is_within(pair, -QUAD_MAX_REACH, QUAD_MAX_REACH);
}

bool channel_is_valid(const Channel *channel) {
    return is_in_reach(channel->target.offset) && channel->target.scale >= 0 &&
           channel->target.scale <= EFFECT_MAX_SCALE && channel->duration >= 0 &&
           channel->duration <= CHANNEL_MAX_SECONDS && channel->easing < EASE_COUNT;
}

static bool context_fits(const Image *image, const Image *context) {
    return !context || (image && context->format == image->format &&
                        context->width == image->width + 2 * QUAD_CONTEXT_MARGIN &&
                        context->height == image->height + 2 * QUAD_CONTEXT_MARGIN);
}

bool quad_is_valid(const Quad *quad) {
    return is_in_reach(quad->anchor) && is_in_reach(quad->origin) && is_in_reach(quad->source) &&
           is_in_reach(quad->parallax) && is_in_reach((Vec2){quad->clip.left, quad->clip.top}) &&
           is_in_reach((Vec2){quad->clip.right, quad->clip.bottom}) &&
           is_within(quad->size, 0, QUAD_MAX_REACH) && is_within(quad->wrap, 0, QUAD_MAX_REACH) &&
           fabsf(quad->angle) <= (quad->motion == CLASS_BACKGROUND ? 0 : QUAD_MAX_REACH) &&
           is_within(quad->phase, 0, 1) && quad->motion < CLASS_COUNT &&
           quad->camera <= QUAD_MAX_CAMERA && channel_is_valid(&quad->channel) &&
           context_fits(quad->image, quad->context);
}

Box box_around(Box a, Box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                 max_int(a.bottom, b.bottom)};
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
