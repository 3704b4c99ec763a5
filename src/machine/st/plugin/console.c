// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari looks for commands and events at times of its own, somewhere in a frame. We keep the place
// where it first does so, and send it back there for each command, so that it takes effect at once.
#include "machine/st/plugin/plugin.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <unistd.h>

static Place console;
static bool is_wanted, is_busy;
static char command[400]; // as much as Hatari reads at once
static char reply[1024];
static const SDL_Event *next_event;

// What Hatari prints is either a reply, or its last words if it should end.
static ssize_t print(void *context, const char *text, size_t size) {
    (void)context;
    size_t length = strlen(reply);
    if (is_busy)
        snprintf(reply + length, sizeof reply - length, "%.*s", (int)size, text);
    // It complains of each state that we decline.
    else if (!memmem(text, size, STATE_PATH, strlen(STATE_PATH)))
        return write(STDERR_FILENO, text, size);
    return (ssize_t)size;
}

bool console_open(void) {
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = print});
    if (stream)
        stderr = stream;
    return stream && setvbuf(stream, NULL, _IOLBF, BUFSIZ) == 0;
}

void console_find(void) {
    is_wanted = true;
    while (stack_run_hatari() != STOP_CONSOLE)
        continue;
    is_wanted = false;
    place_save(&console);
}

static void visit(void) {
    static Place before;
    place_save(&before);
    place_restore(&console);
    reply[0] = 0;
    is_busy = true;
    while (stack_run_hatari() != STOP_CONSOLE)
        continue;
    fflush(stderr);
    is_busy = false;
    place_restore(&before);
}

const char *console_command(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    visit();
    return reply;
}

void console_send(const SDL_Event *event) {
    next_event = event;
    visit();
}

bool console_is_busy(void) {
    return is_busy;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

// Hatari reads only its pipe for commands in this way.
OVERRIDE ssize_t read(int file, void *bytes, size_t room) {
    FIND_REAL(read);
    if (!IS_CALLED_BY_HATARI())
        return real(file, bytes, room);
    if (is_wanted)
        stack_stop_hatari(STOP_CONSOLE);
    size_t length = strnlen(command, room);
    memcpy(bytes, command, length);
    command[0] = 0;
    return (ssize_t)length;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

OVERRIDE int SDL_PollEvent(SDL_Event *event) {
    if (!is_busy)
        return 0;
    if (!next_event)
        stack_stop_hatari(STOP_CONSOLE);
    *event = *next_event; // NOLINT(clang-analyzer-core.NullDereference): that stop is for good
    next_event = NULL;
    return 1;
}

// Unless we have paused it, Hatari waits only in a dialogue box, which nobody could answer.
OVERRIDE int SDL_WaitEvent(SDL_Event *event) {
    if (is_busy)
        return SDL_PollEvent(event);
    Error error;
    error_set(&error, ERROR_EMULATOR,
              "the emulated ST has crashed; is this the right TOS for the game?");
    serve_fail(&error);
}
