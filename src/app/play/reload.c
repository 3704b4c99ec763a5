#include "app/play/reload.h"

#include "app/report.h"
#include "base/file.h"
#include "stream/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static const double success_time = 2, reading_time = 12; // seconds

enum { LINE_LETTERS = 72 };
// Folders are watched, not files, since many editors save by renaming a new file over the old.
enum { SAVES = IN_CLOSE_WRITE | IN_MOVED_TO };

static void post(Reloader *reloader, NewsKind kind, const ReloadNews *news) {
    pthread_mutex_lock(&reloader->lock);
    reloader->news[kind] = *news;
    pthread_mutex_unlock(&reloader->lock);
}

static void post_news(Reloader *reloader, const char *heading, const char *text, double seconds) {
    ReloadNews news = {.seconds = seconds};
    snprintf(news.panel.text, sizeof news.panel.text, "%s", heading);
    panel_add_lines(&news.panel, text, LINE_LETTERS);
    post(reloader, NEWS_MESSAGE, &news);
}

static void post_notes(Reloader *reloader) {
    ReloadNews news = {{"Profile"}, reading_time};
    for (int i = 0; i < reloader->notes.count; i++)
        panel_add_lines(&news.panel, reloader->notes.lines[i].text, LINE_LETTERS);
    post(reloader, NEWS_NOTES, &news);
}

// An error begins with its file's path, whose folders would fill the window.
static const char *without_folders(const char *message) {
    const char *file_end = strstr(message, ".lua:");
    const char *slash = file_end ? memrchr(message, '/', (size_t)(file_end - message)) : NULL;
    return slash ? slash + 1 : message;
}

static void listen_to_profile(void *context, const Screen *screen, const Capture *capture,
                              const Tick *tick) {
    (void)capture, (void)tick;
    Reloader *reloader = context;
    size_t offset = 0;
    bool has_new_note = false;
    for (const Command *command;
         (command = command_next(screen->commands, screen->commands_size, &offset));) {
        const char *text = (const char *)command_payload(command);
        if (command->kind == COMMAND_FAULT && !reloader->has_shown_fault)
            post_news(reloader, "Profile fault", without_folders(text), reading_time);
        reloader->has_shown_fault |= command->kind == COMMAND_FAULT;
        has_new_note |= command->kind == COMMAND_NOTE && notes_add(&reloader->notes, text);
    }
    if (has_new_note)
        post_notes(reloader);
}

static int watch_beside(const Reloader *reloader, const char *file, const char *name) {
    char folder[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%.*s%s", (int)(basename(file) - file), file, name);
    return inotify_add_watch(reloader->watcher, folder, SAVES);
}

// A profile that is a link is edited where it really lies, and so may its modules be.
static bool watch_files(Reloader *reloader) {
    char linked[PATH_MAX];
    const char *given = reloader->game->profile, *file = realpath(given, linked) ? linked : given;
    snprintf(reloader->file_name, sizeof reloader->file_name, "%s", basename(file));
    watch_beside(reloader, given, "lib");
    watch_beside(reloader, file, "lib");
    reloader->folder_watch = watch_beside(reloader, file, ".");
    return reloader->folder_watch >= 0;
}

void reloader_follow(Reloader *reloader, const Game *game) {
    if (!game->session || !game->profile[0])
        return;
    session_watch(game->session, listen_to_profile, reloader);
    if (reloader->game)
        return;
    reloader->game = game;
    pthread_mutex_init(&reloader->lock, NULL);
    reloader->watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (reloader->watcher < 0 || !watch_files(reloader))
        report_note("%s will not reload when it is saved: %m", game->profile);
}

void reloader_close(Reloader *reloader) {
    if (!reloader->game)
        return;
    close(reloader->watcher);
    pthread_mutex_destroy(&reloader->lock);
}

static bool is_of_profile(const Reloader *reloader, const struct inotify_event *event) {
    return event->len &&
           (event->wd == reloader->folder_watch ? strcmp(event->name, reloader->file_name) == 0
                                                : path_ends_with(event->name, ".lua"));
}

bool reloader_is_due(Reloader *reloader) {
    _Alignas(struct inotify_event) char events[4096];
    ssize_t size = reloader->game ? read(reloader->watcher, events, sizeof events) : 0;
    for (const char *next = events; size > 0 && next < events + size;) {
        const struct inotify_event *event = (const struct inotify_event *)next;
        if (is_of_profile(reloader, event))
            reloader->is_due = true;
        next += sizeof *event + event->len;
    }
    if (size > 0) // there may be a "lib" by now
        watch_files(reloader);
    return reloader->is_due;
}

ReloadNews reloader_take_news(Reloader *reloader, NewsKind kind) {
    if (!reloader->game)
        return (ReloadNews){0};
    pthread_mutex_lock(&reloader->lock);
    ReloadNews news = reloader->news[kind];
    reloader->news[kind].seconds = 0;
    pthread_mutex_unlock(&reloader->lock);
    return news;
}

void reloader_run_if_due(Reloader *reloader) {
    if (!atomic_exchange(&reloader->is_due, false))
        return;
    Error error;
    if (!session_reload_profile(reloader->game->session, &error)) {
        report_note("not reloaded: %s", error.message);
        post_news(reloader, "Not reloaded", without_folders(error.message), reading_time);
        return;
    }
    reloader->has_shown_fault = false;
    reloader->notes.count = 0;
    report_note("reloaded %s", reloader->game->profile);
    post_news(reloader, "Reloaded", basename(reloader->game->profile), success_time);
}
