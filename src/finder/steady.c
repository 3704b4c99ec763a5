// Text that stands before the scenery is easily taken for a part of the sky. Where a layer's step
// would cover a still pixel that the pictures go on showing, that pixel is put in front.
#include "finder/job.h"

#include "base/wide.h"

// The first picture in which the layer has moved, or 0. It may be on its way there already.
static int find_step(const Job *job, int slot) {
    for (int ahead = 1; job_reaches(job, ahead); ahead++)
        if (point_length(job->chain[ahead - 1]->layers[slot].step))
            return ahead;
    return 0;
}

WIDE static bool put_before_layer(const Job *job, int depth) {
    const int slot = job->analysis->order[depth], ahead = find_step(job, slot);
    if (!ahead)
        return false;
    const int step = grid_offset(job->grid, job->chain[ahead - 1]->layers[slot].step);
    const Tone *now = job->analysis->picture->tones, *then = job->chain[ahead]->picture->tones;
    uint16_t *depths = job->drawing->depths;
    Lanes has_any = {0};
    EACH_LANES(at, job->grid) {
        Lanes tones = lanes_load(now + at);
        Lanes is_covered = lanes_are(depths + at, 0) & lanes_are(depths + at - step, depth) &
                           (lanes_load(now + at - step) != tones);
        Lanes stays = is_covered & (lanes_load(then + at) == tones);
        lanes_store(depths + at, lanes_load(depths + at) | (stays & IN_FRONT));
        has_any |= stays;
    }
    return lanes_any(has_any);
}

bool steady_put_in_front(const Job *job) {
    bool has_any = false;
    for (int depth = 1; depth < job->analysis->layer_count; depth++)
        has_any |= put_before_layer(job, depth);
    return has_any;
}
