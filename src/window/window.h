// The window, with a GL context or a plain surface behind it.
#pragma once

#include "annotate/painter.h"

#include <SDL.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context; // NULL for the CPU renderer
    bool synced;           // showing a picture waits for the display
    Bitmap staging;        // for a surface whose pixels are not laid out like ours
} Window;

// Opens the painter too, and the window that its renderer needs, which stays hidden until
// window_reveal. Close both, the painter first, even if this fails.
bool window_open(Window *window, Painter *painter, const PictureConfig *config, Error *error);
void window_close(Window *window);

// Takes the largest whole multiple of the game's size, up to `scale`, that the desktop has room
// for.
void window_reveal(const Window *window, const Scene *scene, int scale);
void window_toggle_fullscreen(const Window *window);
// The window's pixels for each of the game's.
float window_zoom(const Window *window, int game_width, int game_height);
// Pictures a second; 60 where the display does not say.
int window_refresh_rate(const Window *window);
// Shows what the renderer last drew.
bool window_show(Window *window, Renderer *renderer, Error *error);
