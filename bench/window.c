// The real window, under Xvfb: on a library of many games, or on one game.
#include "bench.h"

#include "base/clock.h"
#include "base/phrase.h"
#include "base/process.h"
#include "base/temp_folder.h"
#include "collection/library.h"
#include "collection/scanner.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { GAMES_IN_A_FOLDER = 500 };

static bool make_games(const char *folder, int first, int end, Error *error) {
    for (int i = first; i < end; i++) {
        Phrase path =
            phrase_of("%s/%d/Game of the year %d (Europe).%s", folder, i / GAMES_IN_A_FOLDER,
                      i * 7919 % MOST_FOUND_GAMES, i % 2 ? "gb" : "nes");
        FILE *file = folder_make_for(path.text, error) ? fopen(path.text, "we") : NULL;
        if (!file || fclose(file) != 0)
            return error_set(error, ERROR_FILE, "cannot write %s: %m", path.text);
    }
    return true;
}

static bool open_display(Process *server, Error *error) {
    int ends[2];
    char number[16] = "";
    bool done = pipe2(ends, O_CLOEXEC) == 0 &&
                process_start(server,
                              (const char *[]){"Xvfb", "-noreset", "-displayfd", "1", "-screen",
                                               "0", "1400x900x24", "-nolisten", "tcp", NULL},
                              NULL, (int[]){PROCESS_NOTHING, ends[1], PROCESS_LOG}, 3) &&
                close(ends[1]) == 0 && read(ends[0], number, sizeof number - 1) > 0;
    setenv("DISPLAY", phrase_of(":%ld", strtol(number, NULL, 10)).text, true);
    unsetenv("WAYLAND_DISPLAY");
    return done || error_set(error, ERROR_MISSING, "cannot start Xvfb");
}

// Xvfb, and a home with nothing in it.
typedef struct {
    TempFolder home;
    Process server;
} Desktop;

static bool open_desktop(Desktop *desktop, Error *error) {
    if (!temp_folder_open(&desktop->home, NULL, error))
        return false;
    setenv("XDG_DATA_HOME", desktop->home.path, true);
    setenv("XDG_CONFIG_HOME", desktop->home.path, true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return open_display(&desktop->server, error);
}

static void close_desktop(Desktop *desktop) {
    // Killed outright, it would leave its lock.
    if (desktop->server.pid)
        kill(desktop->server.pid, SIGTERM);
    process_wait(&desktop->server);
    process_close(&desktop->server);
    temp_folder_close(&desktop->home);
}

// `game` may be NULL.
static bool run_window(const char *program, const char *game, Error *error) {
    fflush(stdout);
    Process window;
    Phrase now = phrase_of("%f", clock_now());
    bool done = process_start(&window,
                              (const char *[]){program, game ? game : "--windowed", "--renderer",
                                               "cpu", now.text, NULL},
                              NULL, (int[]){PROCESS_NOTHING, STDOUT_FILENO, STDERR_FILENO}, 3) &&
                process_wait(&window) == 0;
    process_close(&window);
    return done || error_set(error, ERROR_GRAPHICS, "the window has failed");
}

static bool time_peer(const char *name, const char **arguments, Error *error) {
    double begun = clock_now();
    bool done = bench_spawn(arguments, error);
    printf("  peer: %-25s %5.0f ms\n", name, 1000 * (clock_now() - begun));
    return done;
}

static bool time_library(const char *folder, int games, Error *error) {
    printf("\nlibrary, %d games\n", games);
    return run_window(BUILD "/timed-library", NULL, error) &&
           time_peer("ls -lR", (const char *[]){"ls", "-lR", folder, NULL}, error);
}

bool bench_window(const Subject *subject, Error *error) {
    Desktop desktop = {0};
    printf("\nwindow, %s\n", subject->name);
    bool done = open_desktop(&desktop, error) &&
                run_window(BUILD "/timed-play", subject->config.subject, error) &&
                time_peer("burnish --version", (const char *[]){BURNISH, "--version", NULL}, error);
    close_desktop(&desktop);
    return done;
}

bool bench_library(const Subject *subject, Error *error) {
    (void)subject;
    enum { USUAL_GAMES = 5000 };
    Desktop desktop = {0};
    Store library = {0};
    bool done = open_desktop(&desktop, error);
    Phrase folder = phrase_of("%s/games", desktop.home.path);
    done = done && library_open(&library, true, error) &&
           library_set_folder(&library, folder.text, true, error) &&
           make_games(folder.text, 0, USUAL_GAMES, error) &&
           time_library(folder.text, USUAL_GAMES, error) &&
           make_games(folder.text, USUAL_GAMES, MOST_FOUND_GAMES, error) &&
           time_library(folder.text, MOST_FOUND_GAMES, error);
    store_close(&library);
    close_desktop(&desktop);
    return done;
}
