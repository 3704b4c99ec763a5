#include "tools/pilot/danger.h"

#include "base/numbers.h"

enum { STRIP = 16 };

static int strip_of(int pixel) {
    return clamp_int(pixel / STRIP, 0, DANGER_STRIPS - 1);
}

static void mark(uint64_t strips[DANGER_STRIPS], int first, int last, int thing) {
    for (int strip = strip_of(first - DANGER_RESERVE); strip <= strip_of(last + DANGER_RESERVE);
         strip++)
        strips[strip] |= UINT64_C(1) << thing;
}

void danger_chart(Danger *danger, const Situation *now) {
    *danger = (Danger){.now = now};
    Box own = now->hitbox;
    for (int i = 0; i < now->thing_count; i++) {
        const Thing *thing = &now->things[i];
        for (int step = 1; thing->harms && step <= HORIZON; step++) {
            Box box = thing_box(thing, step, 0);
            mark(danger->columns[step], box.left - own.right, box.right - own.left, i);
            // Where the map will be on the screen depends on the plan.
            if (thing->on_map)
                mark(danger->rows[step], 0, STRIP * DANGER_STRIPS, i);
            else
                mark(danger->rows[step], box.top - own.bottom, box.bottom - own.top, i);
        }
    }
}

int thing_gap(const Thing *thing, Box hitbox, const Pose *pose, int step) {
    Box box = thing_box(thing, step, pose->camera);
    int across = max_int(box.left - (pose->x + hitbox.right), pose->x + hitbox.left - box.right);
    int down = max_int(box.top - (pose->y + hitbox.bottom), pose->y + hitbox.top - box.bottom);
    return max_int(across, down);
}

int danger_gap(const Danger *danger, const Pose *pose, int step) {
    int gap = DANGER_RESERVE;
    uint64_t near =
        danger->columns[step][strip_of(pose->x)] & danger->rows[step][strip_of(pose->y)];
    for (; near; near &= near - 1)
        gap = min_int(gap, thing_gap(&danger->now->things[__builtin_ctzll(near)],
                                     danger->now->hitbox, pose, step));
    return gap;
}
