// As timed_library.c, for a game: it times the first picture, and then what a pause and the menu
// take of a core.
#include "base/clock.h"
#include "base/numbers.h"

#include <SDL.h>
#include <time.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __real_main(int argc, char **argv), __wrap_main(int argc, char **argv);
__typeof__(SDL_PollEvent) __real_SDL_PollEvent, __wrap_SDL_PollEvent;
__typeof__(SDL_UpdateWindowSurface) __real_SDL_UpdateWindowSurface, __wrap_SDL_UpdateWindowSurface;

// In seconds from the first picture. By each step with no key, the messages have faded.
static const struct {
    double time;
    SDL_Keycode key;
    const char *ends;
} steps[] = {{1, SDLK_p}, {8}, {11, SDLK_ESCAPE, "paused"}, {13}, {16, .ends = "in the menu"}};

static double begun, first_picture;

int __wrap_main(int argc, char **argv) {
    begun = strtod(argv[--argc], NULL);
    return __real_main(argc, argv);
}

int __wrap_SDL_PollEvent(SDL_Event *event) {
    static int next;
    static clock_t used;
    if (__real_SDL_PollEvent(event))
        return 1;
    if (next == COUNT_OF(steps)) {
        *event = (SDL_Event){SDL_QUIT};
        next++;
        return 1;
    }
    if (!first_picture || next > COUNT_OF(steps) || clock_now() < first_picture + steps[next].time)
        return 0;
    if (steps[next].ends)
        printf("  %-31s %5.1f%% of a core\n", steps[next].ends,
               100.0 * (double)(clock() - used) / CLOCKS_PER_SEC /
                   (steps[next].time - steps[next - 1].time));
    used = clock();
    SDL_Keycode key = steps[next++].key;
    *event = (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_GetScancodeFromKey(key), key}}};
    return key != 0;
}

int __wrap_SDL_UpdateWindowSurface(SDL_Window *window) {
    int result = __real_SDL_UpdateWindowSurface(window);
    if (!first_picture)
        printf("  the first picture               %5.0f ms\n",
               1000 * ((first_picture = clock_now()) - begun));
    return result;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
