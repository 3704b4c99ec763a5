// SPDX-License-Identifier: GPL-2.0-or-later
// Library functions that Hatari gets from us instead: to give us a foothold, to make every run the
// same, and to keep out of its state what a snapshot could not bring back.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <SDL.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

uint64_t random_state;

// Hatari asks once in every VBL.
OVERRIDE int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    *now = (struct timeval){.tv_sec = FIXED_TIME};
    st_poll();
    return 0;
}

OVERRIDE time_t time(time_t *now) {
    if (now)
        *now = FIXED_TIME;
    return FIXED_TIME;
}

OVERRIDE void srand(unsigned seed) {
    random_state = seed;
}

OVERRIDE int rand(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)(random_state >> 33);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// With no audio thread, the samples stay in Hatari's ring for us to take.
OVERRIDE int SDL_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained) {
    (void)desired, (void)obtained;
    return 0;
}

// SDL would free the surface at a change of resolution, while a snapshot still points to it.
OVERRIDE SDL_Surface *SDL_GetWindowSurface(SDL_Window *window) {
    static SDL_Surface *surfaces[8];
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    for (int i = 0; i < COUNT_OF(surfaces); i++) {
        if (!surfaces[i])
            surfaces[i] =
                SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
        if (!surfaces[i] || (surfaces[i]->w == width && surfaces[i]->h == height))
            return surfaces[i];
    }
    return NULL;
}

OVERRIDE int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects) {
    (void)window, (void)rects, (void)numrects;
    return 0;
}

// Hatari waits only in a dialogue box, which nobody could answer.
OVERRIDE int SDL_WaitEvent(SDL_Event *event) {
    (void)event;
    Error error;
    error_set(&error, ERROR_EMULATOR,
              "the emulated ST has crashed; is this the right TOS for the game?");
    serve_fail(&error);
}
