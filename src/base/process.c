#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

FILE *process_log_open(Error *error) {
    FILE *log = fdopen(memfd_create("burnish-log", MFD_CLOEXEC), "r");
    if (!log)
        error_set(error, ERROR_FILE, "cannot make a temporary file: %m");
    return log;
}

LastWords process_last_words(FILE *log, const char *lead) {
    char tail[300] = "";
    off_t size = lseek(fileno(log), 0, SEEK_END), most = sizeof tail - 1;
    ssize_t end = pread(fileno(log), tail, most, size > most ? size - most : 0);
    while (end > 0 && strchr("\r\n", tail[end - 1]))
        tail[--end] = 0;
    ssize_t start = end;
    while (start > 0 && !strchr("\r\n", tail[start - 1]))
        start--;
    LastWords words = {0};
    if (end > 0)
        snprintf(words.text, sizeof words.text, "%s%s", lead, tail + start);
    return words;
}

// The shell waits on a pipe that only we hold open. It has a name and a group of its own, so that
// what kills us by either spares it.
bool guard_start(Guard *guard, pid_t group, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, ERROR_FILE, "cannot make a pipe: %m");
    char script[64];
    snprintf(script, sizeof script, "read line; kill -s KILL -- -%d 2>&-", (int)group);
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int fault = posix_spawn(&guard->pid, "/bin/sh", &files, &attributes,
                            (char *[]){"sh", "-c", script, NULL}, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    close(ends[0]);
    guard->pipe = ends[1];
    if (!fault)
        return true;
    close(ends[1]);
    guard->pid = 0;
    return error_set(error, ERROR_MISSING, "cannot run /bin/sh: %s", strerror(fault));
}

void guard_stop(Guard *guard) {
    if (!guard->pid)
        return;
    kill(guard->pid, SIGKILL);
    process_wait(guard->pid);
    close(guard->pipe);
    guard->pid = 0;
}

int process_wait(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
