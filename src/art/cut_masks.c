#include "art/cut_masks.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <stdlib.h>

_Static_assert(CUT_SHAPE_COUNT - 1 <= CUT_SHAPE_BITS, "a shape fits its bits");

enum { STRIPS = 32 }; // to integrate one output pixel

typedef struct {
    enum { PROFILE_CIRCLE, PROFILE_LINE, PROFILE_PARABOLA, PROFILE_CROWN } kind;
    double reach; // along the run, in source pixels
    double skip;  // how much of that lies in the pixel before
} Profile;

static const Profile profiles[CUT_SHAPE_COUNT] = {
    [CUT_BOX] = {PROFILE_CIRCLE, 0.4, 0},          [CUT_DOT] = {PROFILE_CIRCLE, 0.5, 0},
    [CUT_BALL] = {PROFILE_CIRCLE, 1, 0},           [CUT_SLOPE_1] = {PROFILE_LINE, 0.5, 0},
    [CUT_SLOPE_2] = {PROFILE_LINE, 1, 0},          [CUT_SLOPE_3] = {PROFILE_LINE, 1.5, 0},
    [CUT_ARC_3] = {PROFILE_PARABOLA, 1.5, 0},      [CUT_SLOPE_4] = {PROFILE_LINE, 2, 0},
    [CUT_ARC_4] = {PROFILE_PARABOLA, 2, 0},        [CUT_SLOPE_3_TAIL] = {PROFILE_LINE, 1.5, 1},
    [CUT_ARC_3_TAIL] = {PROFILE_PARABOLA, 1.5, 1}, [CUT_SLOPE_4_TAIL] = {PROFILE_LINE, 2, 1},
    [CUT_ARC_4_TAIL] = {PROFILE_PARABOLA, 2, 1},   [CUT_CROWN] = {PROFILE_CROWN, 2, 1},
};

// How deep the cut is at a distance from the corner, both in source pixels.
static double depth_at(const Profile *profile, double along) {
    double left = fmax(1 - (along + profile->skip) / profile->reach, 0);
    if (profile->kind == PROFILE_CIRCLE)
        return profile->reach * (1 - sqrt(1 - left * left));
    if (profile->kind == PROFILE_CROWN)
        return 0.125 + left * left / 2;
    return profile->kind == PROFILE_LINE ? left / 2 : left * left / 2;
}

static int weight_at(const Profile *profile, int scale, int along, int across) {
    // A circle is measured on its flatter side, which also keeps it exactly symmetric.
    bool swap = profile->kind == PROFILE_CIRCLE && along < across;
    int column = swap ? across : along, row = swap ? along : across;
    double covered = 0;
    for (int strip = 0; strip < STRIPS; strip++) {
        double depth = depth_at(profile, (column + (strip + 0.5) / STRIPS) / scale);
        covered += clamp(depth * scale - row, 0, 1);
    }
    return (int)lround(covered * MIX_WHOLE / STRIPS);
}

// Lists the top left corner's horizontal mask, and returns its length.
static int list_pixels(const Profile *profile, int scale, CutPixel *pixels) {
    int count = 0;
    for (int y = 0; y < scale; y++) {
        for (int x = 0; x < scale; x++) {
            int weight = weight_at(profile, scale, x, y);
            if (weight)
                pixels[count++] = (CutPixel){x, y, weight};
        }
    }
    return count;
}

static CutPixel turn(CutPixel pixel, int scale, int corner, bool upright) {
    int x = upright ? pixel.y : pixel.x, y = upright ? pixel.x : pixel.y;
    return (CutPixel){corner & CORNER_RIGHT ? scale - 1 - x : x,
                      corner & CORNER_BOTTOM ? scale - 1 - y : y, pixel.weight};
}

CutMasks *cut_masks_create(int scale) {
    size_t most = (size_t)CORNER_COUNT * CUT_FROM_BESIDE * scale * scale;
    CutMasks *masks = calloc(1, sizeof *masks + most * sizeof(CutPixel));
    if (!masks)
        return NULL;
    masks->scale = scale;
    CutPixel *next = masks->pixels;
    for (int shape = CUT_NONE + 1; shape < CUT_SHAPE_COUNT; shape++) {
        CutPixel plain[CUT_MAX_SCALE * CUT_MAX_SCALE];
        int count = list_pixels(&profiles[shape], scale, plain);
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            for (int upright = 0; upright <= CUT_UPRIGHT; upright += CUT_UPRIGHT) {
                masks->masks[corner][shape | upright] = (CutMask){next, count};
                for (int i = 0; i < count; i++)
                    *next++ = turn(plain[i], scale, corner, upright);
            }
        }
    }
    return masks;
}
