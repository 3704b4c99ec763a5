// The sound device. Any thread may use it.
#pragma once

#include <SDL.h>

// 0, after telling the user, if there is none.
SDL_AudioDeviceID sound_open(void);
double sound_queued(SDL_AudioDeviceID device); // seconds
// NULL is silence.
void sound_play(SDL_AudioDeviceID device, const int16_t *sound, int pairs);
