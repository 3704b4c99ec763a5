// The real window, under Xvfb, on a library of many games.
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

static bool time_window(const char *folder, int games, Error *error) {
    printf("\nlibrary, %d games\n", games);
    fflush(stdout);
    Process window;
    bool done =
        process_start(&window,
                      (const char *[]){BURNISH_TIMED, "--windowed", "--renderer", "cpu", NULL},
                      NULL, (int[]){PROCESS_NOTHING, STDOUT_FILENO, STDERR_FILENO}, 3) &&
        process_wait(&window) == 0;
    process_close(&window);
    if (!done)
        return error_set(error, ERROR_GRAPHICS, "the window has failed");
    double begun = clock_now();
    done = bench_spawn((const char *[]){"ls", "-lR", folder, NULL}, error);
    printf("  peer: ls -lR                    %5.0f ms\n", 1000 * (clock_now() - begun));
    return done;
}

bool bench_library(const Subject *subject, Error *error) {
    (void)subject;
    enum { USUAL_GAMES = 5000 };
    TempFolder home = {0};
    Process server = {0};
    Store library = {0};
    if (!temp_folder_open(&home, NULL, error))
        return false;
    Phrase folder = phrase_of("%s/games", home.path);
    setenv("XDG_DATA_HOME", home.path, true);
    setenv("XDG_CONFIG_HOME", home.path, true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    bool done = open_display(&server, error) && library_open(&library, true, error) &&
                library_set_folder(&library, folder.text, true, error) &&
                make_games(folder.text, 0, USUAL_GAMES, error) &&
                time_window(folder.text, USUAL_GAMES, error) &&
                make_games(folder.text, USUAL_GAMES, MOST_FOUND_GAMES, error) &&
                time_window(folder.text, MOST_FOUND_GAMES, error);
    store_close(&library);
    // Killed outright, it would leave its lock.
    if (server.pid)
        kill(server.pid, SIGTERM);
    process_wait(&server);
    process_close(&server);
    temp_folder_close(&home);
    return done;
}
