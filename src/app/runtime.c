#include "app/runtime.h"

#include "base/numbers.h"
#include "installed_folders.h"

#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static atomic_bool interrupted;

bool runtime_path(char path[PATH_MAX], const char *name, Error *error) {
    char program[PATH_MAX], folder[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return error_set(error, ERROR_FILE, "cannot find the program's own folder: %m");
    const char *beside = dirname(program);
    struct stat status;
    if (!path_join(folder, beside, "runtime", error))
        return false;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        return path_join(path, folder, name, error);
    char installed[PATH_MAX];
    const char *way = path_ends_with(name, ".so") ? INSTALLED_PLUGIN_FOLDER : INSTALLED_DATA_FOLDER;
    if (!path_join(installed, beside, way, error))
        return false;
    if (!realpath(installed, folder))
        return error_set(error, ERROR_MISSING, "Burnish is not installed whole: cannot find %s: %m",
                         installed);
    return path_join(path, folder, name, error);
}

const char *runtime_folder_from(const char *variable) {
    const char *folder = getenv(variable);
    return folder && *folder == '/' ? folder : NULL;
}

bool runtime_user_path(char path[PATH_MAX], const char *name, Error *error) {
    const char *data = runtime_folder_from("XDG_DATA_HOME"), *home = getenv("HOME");
    char folder[PATH_MAX];
    bool joined = data ? path_join(folder, data, "burnish", error)
                       : path_join(folder, home ? home : "", ".local/share/burnish", error);
    return joined && path_join(path, folder, name, error);
}

double runtime_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void runtime_sleep_until(double time) {
    struct timespec until = {(time_t)time, (long)(fmod(time, 1) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

void runtime_fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

static void note_signal(int number) {
    (void)number;
    interrupted = true;
}

void runtime_catch_signals(void) {
    // A second one ends the program at once.
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
    // A closed pipe or a full quota is then an error that a write reports.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool runtime_was_interrupted(void) {
    return interrupted;
}

bool runtime_may_go_on(Error *error) {
    return !interrupted || error_set(error, ERROR_INTERRUPTED, "interrupted");
}
