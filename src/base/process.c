#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

bool process_start(Process *process, const char *const *arguments, char **environment,
                   const int *files, int count) {
    *process = (Process){.log = fdopen(memfd_create("burnish-log", MFD_CLOEXEC), "r"),
                         .lifeline = {-1, -1}};
    if (!process->log || pipe2(process->lifeline, O_CLOEXEC) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // By way of copies, since a file's own number may be the one that another is about to get.
    int copies[PROCESS_MOST_FILES + 1];
    for (int i = 0; i <= count; i++) {
        int file = i == count ? process->lifeline[0] : files[i];
        copies[i] =
            fcntl(file == PROCESS_LOG ? fileno(process->log) : file, F_DUPFD_CLOEXEC, count + 1);
        if (file == PROCESS_NOTHING)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, copies[i], i);
    }
    // It gets nothing else, whatever a library of ours has left open: a core would reach a
    // recording.
    posix_spawn_file_actions_addclosefrom_np(&actions, count + 1);
    // A group of its own also keeps the terminal's Ctrl-C for us, who then end it in good order.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int fault = posix_spawnp(&process->pid, arguments[0], &actions, &attributes, (char **)arguments,
                             environment ? environment : environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    for (int i = 0; i <= count; i++)
        close(copies[i]);
    // The group is killed when the pipe's other end closes, even by our kill -9. PR_SET_PDEATHSIG
    // would kill the one process, and as soon as the thread that started it ends.
    fcntl(process->lifeline[0], F_SETOWN, -process->pid);
    fcntl(process->lifeline[0], F_SETSIG, SIGKILL);
    fcntl(process->lifeline[0], F_SETFL, O_ASYNC);
    errno = fault;
    return !fault;
}

int process_wait(Process *process) {
    int status = 0;
    while (process->pid && waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    process->pid = 0;
    return status;
}

int process_kill(Process *process) {
    if (process->pid && kill(-process->pid, SIGKILL) != 0)
        kill(process->pid, SIGKILL);
    return process_wait(process);
}

bool process_is_running(const Process *process) {
    siginfo_t child = {0};
    return waitid(P_PID, process->pid, &child, WEXITED | WNOHANG | WNOWAIT) == 0 && !child.si_pid;
}

// What a program left running when it ended by itself is its own affair, so that is spared.
void process_close(Process *process) {
    if (!process->log)
        return;
    process_kill(process);
    fcntl(process->lifeline[0], F_SETFL, 0);
    close(process->lifeline[0]);
    close(process->lifeline[1]);
    fclose(process->log);
    *process = (Process){0};
}

LastWords process_last_words(const Process *process, const char *lead) {
    char tail[300] = "";
    off_t size = lseek(fileno(process->log), 0, SEEK_END), most = sizeof tail - 1;
    ssize_t end = pread(fileno(process->log), tail, most, size > most ? size - most : 0);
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
