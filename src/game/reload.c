#include "game/reload.h"

#include "base/file.h"
#include "stream/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

// Folders are watched, not files, since many editors save by renaming a new file over the old.
enum { SAVES = IN_CLOSE_WRITE | IN_MOVED_TO };

static void listen_to_profile(void *context, const Screen *screen, const Capture *capture,
                              const Tick *tick) {
    (void)capture, (void)tick;
    Reloader *reloader = context;
    size_t offset = 0;
    for (const Command *command;
         (command = command_next(screen->commands, screen->commands_size, &offset));) {
        bool is_fault = command->kind == COMMAND_FAULT;
        if (command->kind == COMMAND_NOTE || (is_fault && !reloader->has_told_of_fault))
            runner_post(reloader->runner, is_fault ? EVENT_PROFILE_FAULT : EVENT_PROFILE_NOTE, 0,
                        (const char *)command_payload(command));
        reloader->has_told_of_fault |= is_fault;
    }
}

static int watch_beside(const Reloader *reloader, const char *file, const char *name) {
    char folder[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%.*s%s", (int)(basename(file) - file), file, name);
    return inotify_add_watch(reloader->watcher, folder, SAVES);
}

// A profile that is a link is edited where it really lies, and so may its modules be.
static bool watch_files(Reloader *reloader) {
    char linked[PATH_MAX];
    const char *given = reloader->game->setup.profile,
               *file = realpath(given, linked) ? linked : given;
    snprintf(reloader->file_name, sizeof reloader->file_name, "%s", basename(file));
    watch_beside(reloader, given, "lib");
    watch_beside(reloader, file, "lib");
    reloader->folder_watch = watch_beside(reloader, file, ".");
    return reloader->folder_watch >= 0;
}

void reloader_follow(Reloader *reloader, const Game *game, Runner *runner) {
    if (!game->setup.profile[0])
        return;
    session_watch(game->session, listen_to_profile, reloader);
    if (reloader->game)
        return;
    reloader->game = game;
    reloader->runner = runner;
    reloader->watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (reloader->watcher < 0 || !watch_files(reloader))
        tell_note(game->config.listener, "%s will not reload when it is saved: %m",
                  game->setup.profile);
}

void reloader_close(Reloader *reloader) {
    if (reloader->game)
        close(reloader->watcher);
}

static bool is_of_profile(const Reloader *reloader, const struct inotify_event *event) {
    return event->len &&
           (event->wd == reloader->folder_watch ? strcmp(event->name, reloader->file_name) == 0
                                                : path_ends_with(event->name, ".lua"));
}

static bool is_due(Reloader *reloader) {
    bool is_saved = false;
    _Alignas(struct inotify_event) char events[4096];
    ssize_t size = reloader->game ? read(reloader->watcher, events, sizeof events) : 0;
    for (const char *next = events; size > 0 && next < events + size;) {
        const struct inotify_event *event = (const struct inotify_event *)next;
        is_saved |= is_of_profile(reloader, event);
        next += sizeof *event + event->len;
    }
    if (size > 0) // there may be a "lib" by now
        watch_files(reloader);
    return is_saved;
}

void reloader_run_if_due(Reloader *reloader) {
    const Game *game = reloader->game;
    Error error;
    if (!is_due(reloader) || !game->setup.profile[0])
        return;
    if (!session_reload_profile(game->session, &error)) {
        tell_note(game->config.listener, "not reloaded: %s", error.message);
        runner_post(reloader->runner, EVENT_PROFILE_REFUSED, 0, error.message);
        return;
    }
    reloader->has_told_of_fault = false;
    tell_note(game->config.listener, "reloaded %s", game->setup.profile);
    runner_post(reloader->runner, EVENT_PROFILE_RELOADED, 0, basename(game->setup.profile));
}
