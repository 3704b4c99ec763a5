#include "pack/animation.h"

#include "art/shelf.h"

#include <math.h>

typedef struct {
    double since;
    uint64_t picture; // the last that had it
} Pose;

static bool drop_if_gone(void *value, void *context) {
    Pose *pose = value;
    bool is_gone = pose->picture < ((const Animation *)context)->picture;
    if (is_gone)
        free(pose);
    return is_gone;
}

void animation_begin_picture(Animation *animation) {
    key_map_sweep(&animation->poses, drop_if_gone, animation);
    animation->picture++;
}

// If memory runs out, the figure goes by the clock.
static double time_in_pose(Animation *animation, const Quad *quad, double time) {
    uint64_t key = key_vary(quad->id, quad->image->key);
    Pose *pose = key_map_get(&animation->poses, key);
    if (!pose) {
        if (!(pose = malloc(sizeof *pose)) || !key_map_put(&animation->poses, key, pose)) {
            free(pose);
            return time;
        }
        pose->since = time;
    }
    *pose = (Pose){fmin(pose->since, time), animation->picture};
    return time - pose->since;
}

int animation_frame(Animation *animation, const Layout *layout, const Quad *quad, double time) {
    if (!layout->extra_frames)
        return 0;
    if (quad->id && quad->motion == CLASS_OBJECT)
        time = time_in_pose(animation, quad, time);
    // The nudge keeps a picture that is due at a frame's very start from showing the one before.
    return (int)fmod(fmax(time * layout->fps + 1e-6, 0), layout->extra_frames + 1);
}

void animation_free(Animation *animation) {
    animation->picture++;
    animation_begin_picture(animation);
    key_map_free(&animation->poses);
}
