#include "tools/explore/coach.h"

#include <math.h>

static const double memory = 0.9975;    // what is left of a record after a leg
static const double boldness = 0.5;     // in trying a style of which little is known
static const double head_start = 0.2;   // of the tethered styles
static const double cost_of_harm = 0.3; // where a leg with more to see than those before gains 1

Style coach_choose(const Coach *coach, uint64_t *dice) {
    enum { STEPS = 1000 };
    Style chosen = 0;
    double best = -INFINITY;
    for (Style style = 0; style < STYLE_COUNT; style++) {
        double tries = coach->tries[style] + 2;
        double luck = boldness * (2.0 * dice_roll(dice, STEPS) / STEPS - 1) / sqrt(tries);
        double hope = (style < STYLE_PLAIN ? head_start : 0) + coach->gains[style] / tries + luck;
        if (hope > best) {
            best = hope;
            chosen = style;
        }
    }
    return chosen;
}

// How much there is to see depends most on the place, so a leg is judged against its neighbours.
void coach_learn(Coach *coach, Style style, int variety, bool harmed) {
    double gain =
        (variety > coach->usual_variety) - 0.5 - cost_of_harm * harmed - coach->usual_gain;
    coach->usual_variety += (variety - coach->usual_variety) / 2;
    coach->usual_gain += gain / 16;
    for (Style each = 0; each < STYLE_COUNT; each++) {
        coach->tries[each] *= memory;
        coach->gains[each] *= memory;
    }
    coach->tries[style]++;
    coach->gains[style] += gain;
}
