// The one sound device. Any thread may pause it while one other plays.
#pragma once

#include <SDL.h>
#include <stdbool.h>

// 0, after telling the user, if there is none.
SDL_AudioDeviceID sound_open(void);
void sound_pause(SDL_AudioDeviceID device, bool paused);
double sound_queued(SDL_AudioDeviceID device); // seconds
// NULL is silence. A device that was lost is replaced by the default one, as soon as there is one.
void sound_play(SDL_AudioDeviceID device, const int16_t *sound, int pairs);
