// The default sound device. One that was lost is replaced, as soon as there is another.
#pragma once

#include "game/runner.h"

#include <SDL.h>

enum { FULL_VOLUME = 100 };

typedef struct {
    Speaker speaker;
    SDL_AudioDeviceID device;
    atomic_int volume; // any thread may change it
    Uint64 next_try;
} Sound;

// False if there is no device; SDL_GetError says why. SDL_Quit closes it.
bool sound_open(Sound *sound);
