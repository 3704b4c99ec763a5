#include "tools/check/stepping.h"

#include <math.h>

enum { SCALE = 2 }; // half of a step of one pixel is then a pixel

bool stepping_open(Stepping *stepping, MotionMode mode, Error *error) {
    return painter_open(&stepping->found, &(PictureConfig){{mode, LOOK_ORIGINAL, SCALE}}, NULL,
                        error) &&
           painter_open(&stepping->truth,
                        &(PictureConfig){{MOTION_LOOKAHEAD, LOOK_ORIGINAL, SCALE}}, NULL, error);
}

void stepping_close(Stepping *stepping) {
    painter_close(&stepping->found);
    painter_close(&stepping->truth);
    bitmap_free(&stepping->right);
}

static bool count_wrong(Stepping *stepping, Painter *painter, const Scene *scene, uint64_t *count,
                        Error *error) {
    const Bitmap *drawn = painter_read(painter, scene, error), *right = &stepping->right;
    for (int y = 0; drawn && y < drawn->height; y++) {
        const Colour *row = bitmap_row(drawn, y), *wanted = bitmap_row(right, y);
        for (int x = 0; x < drawn->width; x++)
            *count += row[x] != wanted[x];
    }
    return drawn != NULL;
}

static bool look(Stepping *stepping, double time, Error *error) {
    Painter *found = &stepping->found, *truth = &stepping->truth;
    const Bitmap *right = painter_read(truth, presenter_sample(&truth->presenter, time), error);
    return right && bitmap_duplicate(&stepping->right, right, error) &&
           count_wrong(stepping, truth, &presenter_frame(&truth->presenter)->scene,
                       &stepping->wrong_if_held, error) &&
           count_wrong(stepping, found, presenter_sample(&found->presenter, time), &stepping->wrong,
                       error);
}

bool stepping_take(Stepping *stepping, const Tick *found, const Tick *truth, Error *error) {
    if (stepping->middle && stepping->middle < truth->time - TICK_SAME_TIME) {
        if (!look(stepping, stepping->middle, error))
            return false;
        stepping->middle = 0;
    }
    if (truth->frame && truth->frame->step != stepping->step) {
        stepping->step = truth->frame->step;
        stepping->landed = truth->time;
        stepping->middle = 0;
    }
    double middle = truth->foresees && truth->outlook.count
                        ? (stepping->landed + truth->outlook.frames[0]->time) / 2
                        : 0;
    if (middle > truth->time - TICK_SAME_TIME)
        stepping->middle = fmax(middle, truth->time);
    return presenter_take(&stepping->found.presenter, found, error) &&
           presenter_take(&stepping->truth.presenter, truth, error);
}

double stepping_removed(const Stepping *stepping) {
    return stepping->wrong_if_held ? 1 - (double)stepping->wrong / (double)stepping->wrong_if_held
                                   : NAN;
}
