#include "render/blit.h"

#include "art/colour.h"
#include "base/numbers.h"
#include "render/turn.h"

// Keeps every canvas coordinate within an int. Quads past it, or with NaN, are left out.
enum { SAFE_REACH = 16 * QUAD_MAX_REACH };

typedef struct {
    const Scene *scene;
    ArtCache *cache;
    DrawOptions options;
    Box canvas;
    BlitSink *sink;
    ArtGate *gate;
    void *context;
    Error *error;
} Stage;

static bool admits(const Stage *stage, const Art *art) {
    return !stage->gate || stage->gate(stage->context, art);
}

// One axis of a quad, in canvas pixels.
typedef struct {
    int low, high; // its box
    bool flipped;
    int side; // what the whole image covers
    bool repeats;
    int source, period;
} Extent;

typedef struct {
    Extent x, y;
    Box visible;
} Placement;

// A stretch of canvas over which an image is neither cut nor repeated.
typedef struct {
    int offset; // of its first pixel, within the extent's side
    int length;
} Span;

static bool is_within_reach(Vec2 point) {
    return fabsf(point.x) <= SAFE_REACH && fabsf(point.y) <= SAFE_REACH;
}

static Box scaled_clip(const Stage *stage, Box clip) {
    int scale = stage->options.scale, width = stage->scene->width, height = stage->scene->height;
    return (Box){clamp_int(clip.left, 0, width) * scale, clamp_int(clip.top, 0, height) * scale,
                 clamp_int(clip.right, 0, width) * scale,
                 clamp_int(clip.bottom, 0, height) * scale};
}

static void make_repeating(Extent *extent, int side, float source, float period, int scale) {
    extent->repeats = true;
    extent->side = side * scale;
    extent->source = quad_snap(source, scale);
    extent->period = (int)lroundf(period * scale);
}

static Turn turn_of(const Quad *quad, int scale) {
    Box box = quad_box(quad, scale);
    return (Turn){box,
                  {(float)box.left + quad->origin.x * (float)scale,
                   (float)box.top + quad->origin.y * (float)scale},
                  quad->angle,
                  quad->flags};
}

// False if nothing of the quad shows.
static bool place(const Stage *stage, const Quad *quad, Placement *placement) {
    bool repeats = quad->image && quad->motion == CLASS_BACKGROUND;
    if (quad->flags & QUAD_ADDITION && stage->options.art == ART_ORIGINAL)
        return false;
    if (quad->flags & QUAD_PACK_ONLY && (stage->options.art == ART_ORIGINAL ||
                                         !art_cache_shows_repeat(stage->cache, stage->scene, quad)))
        return false;
    if (!is_within_reach(quad->anchor) || !is_within_reach(quad->origin) ||
        !is_within_reach(quad->size) || !isfinite(quad->angle) ||
        (repeats && !(is_within_reach(quad->source) && is_within_reach(quad->wrap))))
        return false;
    int scale = stage->options.scale;
    Box box = quad_box(quad, scale);
    *placement = (Placement){
        .x = {box.left, box.right, quad->flags & QUAD_FLIP_X, .side = box.right - box.left},
        .y = {box.top, box.bottom, quad->flags & QUAD_FLIP_Y, .side = box.bottom - box.top},
        .visible = box_intersection(
            quad->angle && !box_is_empty(box) ? turn_bounds((Turn[]){turn_of(quad, scale)}) : box,
            scaled_clip(stage, quad->clip))};
    if (repeats) {
        make_repeating(&placement->x, quad->image->width, quad->source.x, quad->wrap.x, scale);
        make_repeating(&placement->y, quad->image->height, quad->source.y, quad->wrap.y, scale);
    }
    return !box_is_empty(placement->visible);
}

static Span span_at(const Extent *extent, int at, int end) {
    int offset = extent->flipped ? extent->high - 1 - at : at - extent->low;
    if (!extent->repeats)
        return (Span){offset, end - at};
    int shown = quad_repeat(offset, extent->source, extent->period, extent->side);
    if (!extent->flipped)
        return (Span){shown, min_int(extent->side - shown, end - at)};
    // Going backwards, the first showing reaches the box's edge, and a repeat its period's start.
    bool whole = extent->period <= 0 || extent->period > extent->side;
    int period = whole ? extent->side : extent->period;
    bool is_repeat = wrap_int(extent->source, period) + offset >= extent->side;
    return (Span){shown, min_int(shown + 1 - (is_repeat ? extent->side - period : 0), end - at)};
}

BlitAxis blit_filtered_axis(int offset, int art_side, int side) {
    int64_t fixed_side = (int64_t)art_side * BLIT_FIXED_ONE;
    int64_t centre = (2 * (int64_t)offset + 1) * fixed_side / (2 * (int64_t)side);
    return (BlitAxis){(int)centre - BLIT_FIXED_ONE / 2, (int)((fixed_side + side / 2) / side),
                      BLIT_FIXED_ONE};
}

static BlitAxis map_axis(const Extent *extent, int offset, int art_side, bool filtered, int scale) {
    int direction = extent->flipped ? -1 : 1, side = extent->side;
    if (filtered) {
        BlitAxis axis = blit_filtered_axis(offset, art_side, side);
        axis.step *= direction;
        return axis;
    }
    // The rounded step of quad_stretch is what the game did at 1x; above it, it would make equal
    // pixels unequal.
    if (side == art_side || (scale > 1 && side % art_side == 0))
        return (BlitAxis){offset, direction, side / art_side};
    int step = (int)((int64_t)art_side * BLIT_FIXED_ONE / side);
    return (BlitAxis){offset * step, direction * step, BLIT_FIXED_ONE};
}

// All of a blit but its geometry. `art` is where it keeps its art.
static bool dress(const Stage *stage, const Quad *quad, const Placement *placement, Art *art,
                  Blit *blit) {
    *blit = (Blit){.box = placement->visible,
                   .colour = colour_fade(0xff000000u | quad->tint, quad->alpha),
                   .alpha_test = quad->alpha_test,
                   .writes_depth = quad->flags & QUAD_WRITES_DEPTH,
                   .quad_index = (int)(quad - stage->scene->quads)};
    // Colour without alpha is light.
    if (quad->flags & QUAD_ADDITIVE)
        *blit =
            (Blit){blit->box, .colour = blit->colour & 0xffffff, .quad_index = blit->quad_index};
    if (!quad->image) {
        blit->colour = colour_multiply(
            art_cache_grade(stage->cache, scene_colour(stage->scene, quad, quad->ink)),
            blit->colour);
        blit->replaces = colour_is_opaque(blit->colour) && !quad->angle;
        return true;
    }
    ArtRequest request = {stage->options.art, placement->x.side, placement->y.side,
                          stage->options.scale};
    if (!art_cache_find(stage->cache, stage->scene, quad, &request, art, stage->error))
        return false;
    if (request.kind == ART_HD && !admits(stage, art)) {
        request.kind = ART_ORIGINAL;
        if (!art_cache_find(stage->cache, stage->scene, quad, &request, art, stage->error))
            return false;
    }
    blit->art = art;
    blit->replaces = art->opaque && colour_is_opaque(blit->colour) && !quad->angle;
    blit->filtered =
        art->smooth && (art->bitmap.width != request.width || art->bitmap.height != request.height);
    return true;
}

static void emit_spans(const Stage *stage, const Placement *placement, Blit blit) {
    const Bitmap *art = &blit.art->bitmap;
    Box visible = placement->visible;
    int scale = stage->options.scale;
    for (int top = visible.top; top < visible.bottom;) {
        Span rows = span_at(&placement->y, top, visible.bottom);
        blit.y = map_axis(&placement->y, rows.offset, art->height, blit.filtered, scale);
        for (int left = visible.left; left < visible.right;) {
            Span columns = span_at(&placement->x, left, visible.right);
            blit.x = map_axis(&placement->x, columns.offset, art->width, blit.filtered, scale);
            blit.box = (Box){left, top, left + columns.length, top + rows.length};
            stage->sink(stage->context, &blit);
            left += columns.length;
        }
        top += rows.length;
    }
}

// The quad with the box of its art.
static Quad widened(const Stage *stage, const Quad *quad) {
    Quad wide = *quad;
    Art art;
    if (stage->options.art != ART_HD || !quad->image || quad->motion == CLASS_BACKGROUND ||
        !art_cache_find_wider(stage->cache, stage->scene, quad, &art) || !admits(stage, &art))
        return wide;
    Box margin = art.margin;
    Vec2 zoom = {quad->size.x / (float)quad->image->width,
                 quad->size.y / (float)quad->image->height};
    wide.origin.x += zoom.x * (float)(quad->flags & QUAD_FLIP_X ? margin.right : margin.left);
    wide.origin.y += zoom.y * (float)(quad->flags & QUAD_FLIP_Y ? margin.bottom : margin.top);
    wide.size.x += zoom.x * (float)(margin.left + margin.right);
    wide.size.y += zoom.y * (float)(margin.top + margin.bottom);
    return wide;
}

static bool emit_quad(const Stage *stage, const Quad *quad, int fade) {
    Placement placement;
    Art art;
    Blit blit;
    Quad wide = widened(stage, quad);
    if (!place(stage, &wide, &placement))
        return true;
    if (!dress(stage, quad, &placement, &art, &blit))
        return false;
    blit.colour = colour_fade(blit.colour, fade);
    blit.replaces &= fade == 255;
    if (blit.colour >> 24 < blit.alpha_test || (!blit.colour && !blit.writes_depth))
        return true;
    if (quad->angle)
        turn_emit((Turn[]){turn_of(&wide, stage->options.scale)}, blit, stage->sink,
                  stage->context);
    else if (blit.art)
        emit_spans(stage, &placement, blit);
    else
        stage->sink(stage->context, &blit);
    return true;
}

// The HD art fades in over the original, which stays whole for as long as it can: what lies beneath
// must not show through both.
static bool emit_crossfaded(const Stage *stage, const Quad *quad) {
    int share = stage->options.original_share;
    bool differs = quad->image && !(quad->flags & QUAD_FINISHED) && !quad->alpha_test;
    if (!share || stage->options.art != ART_HD || !(differs || quad->flags & QUAD_ADDITION))
        return emit_quad(stage, quad, 255);
    Stage original = *stage;
    original.options.art = ART_ORIGINAL;
    return emit_quad(&original, quad,
                     quad->image && quad->image->opaque ? 255 : min_int(3 * share, 255)) &&
           emit_quad(stage, quad, 255 - share);
}

// Finds the last quad that hides everything before it, or leaves `cover` alone.
static bool find_cover(const Stage *stage, int *cover) {
    for (int i = 0; i < stage->scene->quad_count; i++) {
        const Quad *quad = &stage->scene->quads[i];
        Placement placement;
        Art art;
        Blit blit;
        if (quad->flags & QUAD_WRITES_DEPTH)
            break;
        if (!place(stage, quad, &placement) || placement.visible.left || placement.visible.top ||
            placement.visible.right < stage->canvas.right ||
            placement.visible.bottom < stage->canvas.bottom)
            continue;
        if (!dress(stage, quad, &placement, &art, &blit))
            return false;
        if (blit.replaces)
            *cover = i;
    }
    return true;
}

bool scene_to_blits(const Scene *scene, ArtCache *cache, const DrawOptions *options, BlitSink *sink,
                    ArtGate *gate, void *context, Error *error) {
    Box canvas = {0, 0, scene->width * options->scale, scene->height * options->scale};
    Stage stage = {scene, cache, *options, canvas, sink, gate, context, error};
    art_cache_set_style(cache, options->dither, options->grade);
    art_cache_begin_picture(cache);
    int cover = -1;
    if (!options->original_share && !find_cover(&stage, &cover))
        return false;
    if (cover < 0)
        sink(
            context,
            &(Blit){.box = canvas,
                    .colour = options->is_see_through ? 0 : art_cache_grade(cache, scene->backdrop),
                    .replaces = true});
    for (int i = max_int(cover, 0); i < scene->quad_count; i++)
        if (!emit_crossfaded(&stage, &scene->quads[i]))
            return false;
    return true;
}
