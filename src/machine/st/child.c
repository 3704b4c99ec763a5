#include "machine/st/child.h"

#include "base/numbers.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 5000,          // to start, and of processor time for an answer
    PROFILE_PATIENCE_MS = 30000, // its own clock stops a profile long before
    HELD_UP_MS = 2000,
    // Waiting in slices does not count the time for which we were suspended ourselves.
    SLICE_MS = 100,
};

// `files` has the descriptors that protocol.h numbers.
static bool spawn(Child *child, const Launch *launch, const int *files, Error *error) {
    char home[PATH_MAX + 8], preload[64], libraries[PATH_MAX];
    const char *library_path = getenv("LD_LIBRARY_PATH");
    snprintf(home, sizeof home, "HOME=%s", launch->home.path);
    // By descriptor, since LD_PRELOAD cannot hold a path with a space.
    snprintf(preload, sizeof preload, "LD_PRELOAD=/proc/self/fd/%d", CHILD_PLUGIN);
    snprintf(libraries, sizeof libraries, "LD_LIBRARY_PATH=%s", library_path ? library_path : "");
    // HATARI_TEST leaves out the system's configuration file.
    char *environment[] = {home,
                           preload,
                           "SDL_VIDEODRIVER=dummy",
                           "SDL_AUDIODRIVER=dummy",
                           "TZ=UTC",
                           "HATARI_TEST=1",
                           libraries,
                           NULL};
    return process_start(&child->process, launch->arguments, environment, files, CHILD_HOME + 1) ||
           error_set(
               error, ERROR_MISSING,
               "cannot run the Hatari emulator; install it (on Debian: apt install hatari), or "
               "name it in BURNISH_HATARI");
}

static void explain_silence(Child *child, bool hung, Error *error) {
    const Mailbox *mailbox = child->mailbox;
    int status = process_kill(&child->process);
    if (hung && mailbox->in_profile)
        error_set(error, ERROR_PROFILE, "%s: still running after %d seconds", mailbox->profile,
                  PROFILE_PATIENCE_MS / 1000);
    else if (!mailbox->plugin_started)
        error_set(error, ERROR_EMULATOR,
                  "%s is not supported as Hatari: it did not load the Burnish plug-in",
                  mailbox->hatari);
    else if (hung)
        error_set(error, ERROR_EMULATOR, "Hatari hung: no answer for %d seconds",
                  PATIENCE_MS / 1000);
    else if (WIFSIGNALED(status))
        error_set(error, ERROR_EMULATOR, "Hatari died: %s", strsignal(WTERMSIG(status)));
    else
        error_set(error, ERROR_EMULATOR, "Hatari ended with status %d", WEXITSTATUS(status));
    error_set(error, error->code, "%s%s", error->message,
              process_last_words(&child->process, "; it last said: ").text);
}

static double processor_ms(pid_t pid) {
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static bool may_wait_on(const Child *child, int idle_ms, Error *error) {
    if (!child->listener || idle_ms < HELD_UP_MS)
        return true;
    if (idle_ms == HELD_UP_MS)
        tell_alert(child->listener, "Hatari is held up, so the game waits for it");
    return may_go_on(child->listener, error);
}

// A Hatari that was stopped, or waits for a slow disk, has not hung, and the game in it is worth
// keeping. So once it runs, only its processor time counts.
static bool wait_until_ready(Child *child, Error *error) {
    struct pollfd socket = {.fd = child->socket, .events = POLLIN};
    double for_hatari = 0, for_profile = 0, before = -1;
    for (int idle_ms = 0; poll(&socket, 1, SLICE_MS) <= 0;) {
        double now = processor_ms(child->process.pid), used = before < 0 ? 0 : now - before;
        before = now;
        idle_ms = used > 0 || !child->has_answered ? 0 : idle_ms + SLICE_MS;
        *(child->mailbox->in_profile ? &for_profile : &for_hatari) +=
            child->has_answered ? used : SLICE_MS;
        if (for_hatari >= PATIENCE_MS || for_profile >= PROFILE_PATIENCE_MS) {
            explain_silence(child, true, error);
            return false;
        }
        if (!may_wait_on(child, idle_ms, error)) {
            process_kill(&child->process);
            return false;
        }
    }
    return true;
}

static StepResult await_answer(Child *child, Error *error) {
    char token;
    if (!wait_until_ready(child, error))
        return STEP_FAILED;
    if (recv(child->socket, &token, 1, 0) != 1) {
        explain_silence(child, false, error);
        return STEP_FAILED;
    }
    child->has_answered = true;
    if (child->mailbox->result == STEP_FAILED)
        *error = child->mailbox->error;
    return child->mailbox->result;
}

static bool share_mailbox(Child *child, int memory, const HatariOptions *options) {
    if (ftruncate(memory, sizeof(Mailbox)) != 0)
        return false;
    Mailbox *mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (mailbox == MAP_FAILED)
        return false;
    child->mailbox = mailbox;
    snprintf(mailbox->hatari, sizeof mailbox->hatari, "%s", options->program);
    mailbox->fails_discovery = options->fails_discovery;
    mailbox->forgives_profile = options->forgives_profile;
    mailbox->trace_level = options->trace_level;
    if (options->profile) {
        snprintf(mailbox->profile, sizeof mailbox->profile, "%s", options->profile);
        snprintf(mailbox->modules, sizeof mailbox->modules, "%s", options->modules);
    }
    return true;
}

bool child_start(Child *child, Launch *launch, const HatariOptions *options, Error *error) {
    child->listener = options->listener;
    int plugin = open(options->plugin, O_RDONLY | O_CLOEXEC);
    if (plugin < 0)
        return error_set(error, ERROR_MISSING, "cannot read %s: %m", options->plugin);
    int ends[2] = {-1, -1}, memory = memfd_create("burnish-mailbox", MFD_CLOEXEC);
    bool is_ready = ((share_mailbox(child, memory, options) &&
                      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) ||
                     error_set(error, ERROR_EMULATOR, "cannot start Hatari: %m")) &&
                    launch_prepare(launch, options, child->mailbox, error);
    int home = is_ready ? open(launch->home.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    int files[] = {PROCESS_NOTHING, PROCESS_NOTHING, PROCESS_LOG, ends[1], memory, plugin, home};
    bool runs = is_ready &&
                (home >= 0 || error_set(error, ERROR_EMULATOR, "cannot start Hatari: %m")) &&
                spawn(child, launch, files, error);
    child->socket = ends[0];
    for (int i = CHILD_SOCKET; i < COUNT_OF(files); i++)
        close(files[i]);
    return runs && await_answer(child, error) == STEP_DONE;
}

StepResult child_ask(Child *child, Request request, Error *error) {
    if (!child->process.pid) {
        error_set(error, ERROR_EMULATOR, "Hatari is no longer running");
        return STEP_FAILED;
    }
    child->mailbox->request = request;
    // If this fails the child is gone, which the wait then finds and explains.
    send(child->socket, "", 1, MSG_NOSIGNAL);
    return await_answer(child, error);
}

void child_stop(Child *child) {
    process_close(&child->process);
    if (child->mailbox)
        munmap(child->mailbox, sizeof(Mailbox));
    if (child->socket >= 0)
        close(child->socket);
    *child = CHILD_NONE;
}
