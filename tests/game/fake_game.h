// A game of one object, which moves 4 px in each step of 4 VBLs. Its sound counts the VBLs.
#pragma once

#include "stream/source.h"

enum { FAKE_PAIRS = SOUND_RATE / 50 };

typedef struct {
    Source source;
    uint32_t vbl, last_vbl;
    void (*on_step)(uint32_t vbl, bool looks_ahead); // may be NULL
    Input input;                                     // the last that it was given
    const Frame *frame, *next;
    int16_t sound[FAKE_PAIRS * 2];
} FakeGame;

void fake_game_start(FakeGame *game, uint32_t last_vbl);
