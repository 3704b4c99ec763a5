// Guesses the next step along one axis from the steps so far. Zeroed, it has seen none.
//
// Several rules guess each time, and each one's misses are remembered. The plain line is followed
// unless another rule has been paying off for this very thing.
#pragma once

enum {
    RULE_LINE,  // the last step again
    RULE_CURVE, // the last step, changed as it last changed
    RULE_MEAN,  // the mean of the last two: a fractional speed that the game rounds
    RULE_ECHO,  // the step before last: a thing that moves on every second frame, or shakes
    RULE_COUNT,
};

typedef struct {
    float steps[2]; // newest first
    int count;      // stops at 3
    float misses[RULE_COUNT];
} Predictor;

typedef struct {
    float step;
    float bow; // at share u of the interval, the way gone is step * u + bow * u * (u - 1)
} Prediction;

void predictor_add(Predictor *predictor, float step);
Prediction predictor_guess(const Predictor *predictor);
