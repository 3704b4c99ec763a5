#include "logic/stars.h"

#include <stdbool.h>

enum { NEAREST = 8, FARTHEST = 255, SPREAD = 100 };

static bool in_view(const Star *star) {
    return star->depth >= NEAREST && magnitude(star->x) < star->depth * (SCREEN_WIDTH / 2) &&
           magnitude(star->y) < star->depth * (SCREEN_HEIGHT / 2);
}

static void launch(Star *star, int16_t depth, Random *random) {
    star->x = random_in(random, -SPREAD * SCREEN_WIDTH / 2 + 1, SPREAD * SCREEN_WIDTH / 2 - 1);
    star->y = random_in(random, -SPREAD * SCREEN_HEIGHT / 2 + 1, SPREAD * SCREEN_HEIGHT / 2 - 1);
    star->depth = depth;
}

void stars_deal(Starfield *field, int16_t mode, Random *random) {
    field->mode = mode;
    for (Star *star = field->stars; star < field->stars + STAR_COUNT; star++) {
        if (mode == STARS_FLYING) {
            launch(star, random_in(random, SPREAD, FARTHEST), random);
        } else {
            star->x = random_in(random, 0, SCREEN_WIDTH - 1);
            star->y = random_in(random, 0, FIELD_HEIGHT - 1);
            star->phase = random_in(random, 0, STAR_PHASES - 1);
        }
    }
}

void stars_scroll(Starfield *field, int16_t step) {
    if (step == 0)
        return;
    int16_t extra = 0; // beyond the camera's own step, in phases
    for (Star *star = field->stars; star < field->stars + STAR_COUNT; star++) {
        int16_t y = star->y + step, phase = star->phase + extra;
        for (; phase >= STAR_PHASES; phase -= STAR_PHASES)
            y++;
        for (; phase < 0; phase += STAR_PHASES)
            y--;
        if (y >= FIELD_HEIGHT)
            y -= FIELD_HEIGHT;
        else if (y < 0)
            y += FIELD_HEIGHT;
        star->y = y;
        star->phase = phase;
        extra += 8 * step;
    }
}

void stars_fly(Starfield *field, int16_t speed, Random *random) {
    for (Star *star = field->stars; star < field->stars + STAR_COUNT; star++) {
        star->depth -= speed;
        if (!in_view(star))
            launch(star, FARTHEST, random);
    }
}
