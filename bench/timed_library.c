// Makes the program into one that times its own library: the linker puts these functions between it
// and the real ones. It presses Down in every turn, and quits by itself. Its last argument is the
// time at which it was started.
#include "base/clock.h"
#include "ui/view.h"

#include <SDL.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __real_main(int argc, char **argv), __wrap_main(int argc, char **argv);
__typeof__(SDL_PollEvent) __real_SDL_PollEvent, __wrap_SDL_PollEvent;
__typeof__(SDL_UpdateWindowSurface) __real_SDL_UpdateWindowSurface, __wrap_SDL_UpdateWindowSurface;
__typeof__(view_draw) __real_view_draw, __wrap_view_draw;

static const double afterwards = 0.5; // seconds that it goes on once all is listed

static double begun, first_picture, listed, pressed, slowest;
static bool is_complete;
static int presses;

int __wrap_main(int argc, char **argv) {
    begun = strtod(argv[--argc], NULL);
    int status = __real_main(argc, argv);
    printf("  the first picture               %5.0f ms\n"
           "  all games listed                %5.0f ms\n"
           "  between two answers to a key    %5.0f ms at worst, of %d\n",
           1000 * (first_picture - begun), 1000 * (listed - begun), 1000 * slowest, presses);
    return status;
}

int __wrap_SDL_PollEvent(SDL_Event *event) {
    static bool is_sent;
    if (__real_SDL_PollEvent(event))
        return 1;
    if (listed && clock_now() > listed + afterwards) {
        *event = (SDL_Event){SDL_QUIT};
        return 1;
    }
    // Once in each turn.
    if (!first_picture || !(is_sent = !is_sent))
        return 0;
    *event = (SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_DOWN}};
    presses++;
    return 1;
}

void __wrap_view_draw(Canvas *canvas, const Page *page, const Focus *focus, const Chrome *chrome,
                      const Bitmap *target) {
    is_complete = !strstr(page->subtitle, "so far");
    __real_view_draw(canvas, page, focus, chrome, target);
}

// Each picture answers a press, so the longest wait for one is the longest for the other.
int __wrap_SDL_UpdateWindowSurface(SDL_Window *window) {
    int result = __real_SDL_UpdateWindowSurface(window);
    double now = clock_now();
    slowest = pressed ? fmax(slowest, now - pressed) : 0;
    pressed = now;
    first_picture = first_picture ? first_picture : now;
    listed = listed || !is_complete ? listed : now;
    return result;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
