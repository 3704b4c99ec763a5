// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari's window, which nobody sees. Its size and its pixels are part of a snapshot, so SDL must
// neither keep the one nor free the other.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <dlfcn.h>

static Colour *pixels;

bool window_open(void) {
    return (pixels = heap_allocate(ST_MOST_PIXELS * sizeof *pixels)) != NULL;
}

OVERRIDE void SDL_SetWindowSize(SDL_Window *window, int w, int h) {
    (void)window;
    added.window_width = w;
    added.window_height = h;
}

OVERRIDE void SDL_GetWindowSize(SDL_Window *window, int *w, int *h) {
    (void)window;
    if (w)
        *w = added.window_width;
    if (h)
        *h = added.window_height;
}

OVERRIDE SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags) {
    FIND_REAL(SDL_CreateWindow);
    static SDL_Window *window;
    if (!window)
        window = real(title, x, y, w, h, flags);
    SDL_SetWindowSize(window, w, h);
    return window;
}

OVERRIDE void SDL_DestroyWindow(SDL_Window *window) {
    (void)window;
}

OVERRIDE SDL_Surface *SDL_GetWindowSurface(SDL_Window *window) {
    (void)window;
    static SDL_Surface *surfaces[8];
    int width = added.window_width, height = added.window_height;
    for (int i = 0; (int64_t)width * height <= ST_MOST_PIXELS && i < COUNT_OF(surfaces); i++) {
        if (!surfaces[i])
            surfaces[i] = SDL_CreateRGBSurfaceWithFormatFrom(
                pixels, width, height, 32, width * (int)sizeof *pixels, SDL_PIXELFORMAT_RGB888);
        if (surfaces[i] && surfaces[i]->w == width && surfaces[i]->h == height)
            return added.surface = surfaces[i];
    }
    Error error;
    error_set(&error, ERROR_EMULATOR, "a picture of %d by %d is not an ST's", width, height);
    serve_fail(&error);
}

OVERRIDE int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects) {
    (void)window, (void)rects, (void)numrects;
    return 0;
}
