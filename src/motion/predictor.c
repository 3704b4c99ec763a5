#include "motion/predictor.h"

#include <math.h>

static const float miss_memory = 0.75f;  // the weight of all earlier misses against the newest
static const float required_gain = 0.8f; // a rule must miss by this share of the line's, or less

static float guess_by(const Predictor *predictor, int rule) {
    float last = predictor->steps[0], before = predictor->steps[1];
    switch (rule) {
    case RULE_CURVE:
        return 2 * last - before;
    case RULE_MEAN:
        return (last + before) / 2;
    case RULE_ECHO:
        return before;
    default:
        return last;
    }
}

void predictor_add(Predictor *predictor, float step) {
    for (int rule = 0; rule < RULE_COUNT && predictor->count >= 2; rule++)
        predictor->misses[rule] =
            predictor->misses[rule] * miss_memory + fabsf(guess_by(predictor, rule) - step);
    predictor->steps[1] = predictor->steps[0];
    predictor->steps[0] = step;
    predictor->count += predictor->count < 3;
}

static int best_rule(const Predictor *predictor) {
    int best = RULE_LINE;
    float to_beat = predictor->misses[RULE_LINE] * required_gain;
    for (int rule = RULE_LINE + 1; rule < RULE_COUNT; rule++) {
        if (predictor->misses[rule] < to_beat) {
            best = rule;
            to_beat = predictor->misses[rule];
        }
    }
    return best;
}

Prediction predictor_guess(const Predictor *predictor) {
    float last = predictor->steps[0], before = predictor->steps[1];
    // A stop is a released joystick, and a step straight back is a cycle of two images.
    if (last == 0 || (predictor->count >= 2 && last == -before))
        return (Prediction){0};
    int rule = best_rule(predictor);
    return (Prediction){guess_by(predictor, rule), rule == RULE_CURVE ? (last - before) / 2 : 0};
}
