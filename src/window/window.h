// The window, with a GL context or a plain surface behind it.
#pragma once

#include "annotate/painter.h"

#include <SDL.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context; // NULL for the CPU renderer
    bool synced;           // showing a picture waits for the display
    bool is_revealed;
    Bitmap staging;            // where the window has no pixels that are laid out like ours
    unsigned texture, program; // that show it through GL
    Bitmap filled;             // by window_fill; the pixels are not its own
    uint64_t shown;            // the renderer's count of pictures when it was last shown, or 0
} Window;

// Opens the painter too, and the window that its renderer needs, which stays hidden until
// window_reveal. Close both, the painter first, even if this fails.
bool window_open(Window *window, Painter *painter, const PictureConfig *config, Error *error);
void window_close(Window *window);

// Both do nothing the second time. The first takes the largest whole multiple of the game's size,
// up to `scale`, that the desktop has room for.
void window_reveal(Window *window, const Scene *scene, int scale);
void window_reveal_for_menu(Window *window);
bool window_is_fullscreen(const Window *window);
void window_set_fullscreen(const Window *window, bool is_full);
// False for a driver that shows nothing.
bool window_is_seen(void);
// The window's pixels for each of the game's.
float window_zoom(const Window *window, int game_width, int game_height);
// In its own pixels, of which a dense display has more than the desktop counts.
Point window_size(const Window *window);
// Pictures a second; 60 where the display does not say.
int window_refresh_rate(const Window *window);
// Takes what the renderer last drew. Showing that must follow, and may wait for the display.
bool window_fill(Window *window, Renderer *renderer, Error *error);
void window_show(Window *window);
// Whether it still shows what the renderer drew last.
bool window_is_current(const Window *window, const Renderer *renderer);
// Shows what `draw` puts in all of the window's pixels. Of those, `density` make one of the
// desktop's.
typedef void WindowDrawing(void *context, const Bitmap *target, double density);
bool window_show_drawing(Window *window, WindowDrawing *draw, void *context, Error *error);
