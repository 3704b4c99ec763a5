#include "window/window.h"

#include "base/numbers.h"
#include "base/phrase.h"
#include "render/gl_context.h"
#include "render/gl_programs.h"

enum { TITLE_BAR_ROOM = 40, USUAL_REFRESH_RATE = 60, MENU_WIDTH = 1280, MENU_HEIGHT = 800 };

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

bool window_is_seen(void) {
    return !words_include("offscreen dummy", SDL_GetCurrentVideoDriver());
}

// The desktop may have lost what the window showed.
static int follow_event(void *window, SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT)
        ((Window *)window)->shown = 0;
    return 0;
}

bool window_open(Window *window, Painter *painter, const PictureConfig *config, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, ERROR_NO_DISPLAY, "cannot open a window: %s", SDL_GetError());
    // With no display SDL falls back on a driver that shows nothing, and play would seem to hang.
    if (!window_is_seen() && !getenv("SDL_VIDEODRIVER"))
        return error_set(error, ERROR_NO_DISPLAY,
                         "there is no display to open a window on; 'burnish record' and 'burnish "
                         "render' make a video without one");
    SDL_AddEventWatch(follow_event, window);
    // Otherwise SDL shows a plain surface through GL, which without a GPU is five times slower.
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return painter_open(painter, config, &(GlProvider){create_with_gl, destroy, window}, error) &&
           (window->handle || create(window, 0) || fail("open a window", error));
}

void window_close(Window *window) {
    destroy(window);
    bitmap_free(&window->staging);
    SDL_Quit();
}

static SDL_Rect desktop_room(const Window *window) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->handle), &room) != 0)
        return (SDL_Rect){0, 0, INT16_MAX, INT16_MAX};
    room.h -= TITLE_BAR_ROOM;
    return room;
}

static void reveal(Window *window, int width, int height, int least_width, int least_height) {
    if (window->is_revealed)
        return;
    window->is_revealed = true;
    SDL_SetWindowMinimumSize(window->handle, least_width, least_height);
    SDL_SetWindowSize(window->handle, width, height);
    SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window->handle);
    // Or an input method would take the letter keys.
    SDL_StopTextInput();
}

void window_reveal(Window *window, const Scene *scene, int scale) {
    int width = shown_width(scene->width, scene->pixel_shape), height = scene->height;
    SDL_Rect room = desktop_room(window);
    scale = clamp_int(min_int(room.w / width, room.h / height), 1, scale);
    reveal(window, shown_width(scene->width * scale, scene->pixel_shape), height * scale, width,
           height);
}

// A dense display that the desktop does not scale gets a larger window.
void window_reveal_for_menu(Window *window) {
    SDL_Rect room = desktop_room(window);
    int zoom = clamp_int(room.h / (MENU_HEIGHT + MENU_HEIGHT / 4), 1, 2);
    reveal(window, min_int(zoom * MENU_WIDTH, room.w), min_int(zoom * MENU_HEIGHT, room.h),
           MENU_WIDTH / 4, MENU_HEIGHT / 4);
}

bool window_is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_set_fullscreen(const Window *window, bool is_full) {
    if (is_full != window_is_fullscreen(window))
        SDL_SetWindowFullscreen(window->handle, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

float window_zoom(const Window *window, int game_width, int game_height) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    return fminf((float)width / (float)game_width, (float)height / (float)game_height);
}

Point window_size(const Window *window) {
    // On a dense display, only newer versions of SDL give a surface all of its pixels.
    const SDL_Surface *surface = window->context ? NULL : SDL_GetWindowSurface(window->handle);
    if (surface)
        return (Point){surface->w, surface->h};
    Point size;
    SDL_GL_GetDrawableSize(window->handle, &size.x, &size.y);
    return size;
}

int window_refresh_rate(const Window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}

// Where a picture is to be put, for show_surface.
static bool find_pixels(Window *window, Bitmap *target, Error *error) {
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (!surface)
        return fail("draw in the window", error);
    Uint32 format = surface->format->format;
    *target =
        (Bitmap){surface->pixels, surface->w, surface->h, surface->pitch / (int)sizeof(Colour)};
    if (format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888)
        return true;
    bool done = bitmap_resize(&window->staging, surface->w, surface->h, error);
    *target = window->staging;
    return done;
}

static void show_surface(const Window *window, const Bitmap *picture) {
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (picture->pixels != surface->pixels)
        SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_ARGB8888, picture->pixels,
                          picture->stride * (int)sizeof(Colour), surface->format->format,
                          surface->pixels, surface->pitch);
    // This fails when a resize has just made the surface stale; the next picture gets a new one.
    SDL_UpdateWindowSurface(window->handle);
}

bool window_is_current(const Window *window, const Renderer *renderer) {
    return window->shown && window->shown == renderer_counters(renderer).pictures;
}

bool window_fill(Window *window, Renderer *renderer, Error *error) {
    window->shown = renderer_counters(renderer).pictures;
    window->filled = (Bitmap){0};
    if (window->context)
        SDL_GL_GetDrawableSize(window->handle, &window->filled.width, &window->filled.height);
    return (window->context || find_pixels(window, &window->filled, error)) &&
           renderer_present(renderer, &window->filled, error);
}

void window_show(Window *window) {
    if (window->context)
        SDL_GL_SwapWindow(window->handle);
    else
        show_surface(window, &window->filled);
}

// The program and the texture go with the context.
static bool show_through_gl(Window *window, const Bitmap *picture, Error *error) {
    if (!window->program && !(window->program = gl_present_program_create(error)))
        return false;
    if (!window->texture)
        glGenTextures(1, &window->texture);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glViewport(0, 0, picture->width, picture->height);
    glUseProgram(window->program);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, window->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->stride);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    SDL_GL_SwapWindow(window->handle);
    return true;
}

bool window_show_drawing(Window *window, WindowDrawing *draw, void *context, Error *error) {
    Bitmap target = {0};
    int width;
    window->shown = 0;
    SDL_GetWindowSize(window->handle, &width, NULL);
    if (window->context) {
        SDL_GL_GetDrawableSize(window->handle, &target.width, &target.height);
        if (!bitmap_resize(&window->staging, max_int(target.width, 1), max_int(target.height, 1),
                           error))
            return false;
        target = window->staging;
    } else if (!find_pixels(window, &target, error)) {
        return false;
    }
    draw(context, &target, (double)target.width / max_int(width, 1));
    if (window->context)
        return show_through_gl(window, &target, error);
    show_surface(window, &target);
    return true;
}
