#include "window/window.h"

#include "base/numbers.h"
#include "render/gl_context.h"

enum { TITLE_BAR_ROOM = 40, USUAL_REFRESH_RATE = 60 };

static bool fail(const char *what, Error *error) {
    return error_set(error, ERROR_GRAPHICS, "cannot %s: %s", what, SDL_GetError());
}

static bool create(Window *window, Uint32 flags) {
    window->handle = SDL_CreateWindow(
        "Burnish", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 400,
        flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return window->handle != NULL;
}

static void destroy(void *context) {
    Window *window = context;
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    window->context = NULL;
    window->handle = NULL;
    window->synced = false;
}

static void *create_with_gl(void *owner, Error *error) {
    Window *window = owner;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    if (create(window, SDL_WINDOW_OPENGL))
        window->context = SDL_GL_CreateContext(window->handle);
    window->synced =
        window->context && gl_context_is_accelerated() && SDL_GL_SetSwapInterval(1) == 0;
    if (window->context)
        return window;
    fail("get OpenGL ES 3 (try --renderer cpu)", error);
    destroy(window);
    return NULL;
}

bool window_open(Window *window, Painter *painter, const PictureConfig *config, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fail("open a window", error);
    // With no display SDL falls back on a driver that shows nothing, and play would seem to hang.
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) &&
        !getenv("SDL_VIDEODRIVER"))
        return error_set(error, ERROR_GRAPHICS,
                         "there is no display to open a window on; 'burnish record' and 'burnish "
                         "render' make a video without one");
    // Otherwise SDL shows a plain surface through GL, which without a GPU is five times slower.
    if (strcmp(driver, "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return painter_open(painter, config, &(GlProvider){create_with_gl, destroy, window}, error) &&
           (window->handle || create(window, 0) || fail("open a window", error));
}

void window_close(Window *window) {
    destroy(window);
    bitmap_free(&window->staging);
    SDL_Quit();
}

void window_reveal(const Window *window, const Scene *scene, int scale) {
    int game_width = shown_width(scene->width, scene->pixel_shape), game_height = scene->height;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->handle), &room) == 0)
        scale = clamp_int(min_int(room.w / game_width, (room.h - TITLE_BAR_ROOM) / game_height), 1,
                          scale);
    SDL_SetWindowMinimumSize(window->handle, game_width, game_height);
    SDL_SetWindowSize(window->handle, shown_width(scene->width * scale, scene->pixel_shape),
                      game_height * scale);
    SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window->handle);
    // Or an input method would take the letter keys.
    SDL_StopTextInput();
}

void window_toggle_fullscreen(const Window *window) {
    bool full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    SDL_ShowCursor(full);
}

float window_zoom(const Window *window, int game_width, int game_height) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    return fminf((float)width / (float)game_width, (float)height / (float)game_height);
}

int window_refresh_rate(const Window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}

static bool show_on_surface(Window *window, Renderer *renderer, Error *error) {
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (!surface)
        return fail("draw in the window", error);
    Uint32 format = surface->format->format;
    Bitmap target = {surface->pixels, surface->w, surface->h, surface->pitch / (int)sizeof(Colour)};
    bool direct = format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888;
    if ((!direct && !bitmap_resize(&window->staging, surface->w, surface->h, error)) ||
        !renderer_present(renderer, direct ? &target : &window->staging, error))
        return false;
    if (!direct)
        SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_ARGB8888, window->staging.pixels,
                          window->staging.stride * (int)sizeof(Colour), format, surface->pixels,
                          surface->pitch);
    // This fails when a resize has just made the surface stale; the next picture gets a new one.
    SDL_UpdateWindowSurface(window->handle);
    return true;
}

bool window_show(Window *window, Renderer *renderer, Error *error) {
    if (!window->context)
        return show_on_surface(window, renderer, error);
    Bitmap target = {0};
    SDL_GL_GetDrawableSize(window->handle, &target.width, &target.height);
    if (!renderer_present(renderer, &target, error))
        return false;
    SDL_GL_SwapWindow(window->handle);
    return true;
}
