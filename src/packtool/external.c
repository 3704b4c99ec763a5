#include "packtool/external.h"

#include "packtool/import.h"
#include "packtool/page_paint.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <popt.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 10, LAST_WORDS = 300 };

typedef struct {
    Workshop *workshop;
    char in[PATH_MAX], out[PATH_MAX], log[PATH_MAX];
    char **arguments;
    int sheet, sheets;
} Job;

static char *fill_in(const char *word, const Job *job) {
    Buffer text = {0};
    while (*word) {
        bool in = strncmp(word, "{in}", 4) == 0, out = strncmp(word, "{out}", 5) == 0;
        const char *path = in ? job->in : job->out;
        if (in || out)
            buffer_append(&text, path, strlen(path));
        else
            buffer_append(&text, word, 1);
        word = in || out ? strchr(word, '}') + 1 : word + 1;
    }
    if (!buffer_append(&text, "", 1) || text.failed)
        buffer_free(&text);
    return (char *)text.bytes;
}

static bool split_command(Job *job, const char *command, Error *error) {
    int count;
    const char **words;
    if (!strstr(command, "{in}") || !strstr(command, "{out}"))
        return error_set(error, ERROR_USAGE, "the upscaler's command needs both {in} and {out}");
    int fault = poptParseArgvString(command, &count, &words);
    if (fault)
        return error_set(error, ERROR_USAGE, "the upscaler's command: %s", poptStrerror(fault));
    bool done = (job->arguments = calloc(count + 1, sizeof(char *)));
    for (int i = 0; done && i < count; i++)
        done = (job->arguments[i] = fill_in(words[i], job));
    free(words);
    return done || error_no_memory(error);
}

// Whole paths, which no program takes for options, and which hold if it changes its folder.
static bool name_files(Job *job, Error *error) {
    char drafts[PATH_MAX], whole[PATH_MAX], out[NAME_SIZE];
    // The upscaler of a run that was killed may still be at work.
    snprintf(out, sizeof out, "out-%d.png", (int)getpid());
    return ledger_draft_path(&job->workshop->ledger, drafts, ".", error) &&
           (realpath(drafts, whole) ||
            error_set(error, ERROR_FILE, "cannot find %s: %m", drafts)) &&
           path_join(job->in, whole, "in.png", error) && path_join(job->out, whole, out, error) &&
           path_join(job->log, whole, "log", error);
}

// In a process group of its own, so that a script can be stopped with all that it started.
static bool start(const Job *job, pid_t *child, Error *error) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, job->log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int fault =
        posix_spawnp(child, job->arguments[0], &files, &attributes, job->arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return !fault || error_set(error, ERROR_MISSING, "cannot run the upscaler %s: %s",
                               job->arguments[0], strerror(fault));
}

static bool await(const Job *job, pid_t child, int *status, Error *error) {
    while (tell_progress(job->workshop->listener, "upscaling sheet", job->sheet + 1, job->sheets,
                         error)) {
        pid_t ended = waitpid(child, status, WNOHANG);
        if (ended)
            return ended > 0 || error_set(error, ERROR_FILE, "lost the upscaler: %m");
        poll(NULL, 0, PATIENCE_MS);
    }
    kill(-child, SIGKILL);
    while (waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    return false;
}

// The last line that the program printed.
static void read_last_words(const Job *job, char words[LAST_WORDS]) {
    *words = 0;
    FILE *log = fopen(job->log, "re");
    if (!log)
        return;
    for (char line[LAST_WORDS - 2]; fgets(line, sizeof line, log);) {
        line[strcspn(line, "\r\n")] = 0;
        if (*line)
            snprintf(words, LAST_WORDS, ": %s", line);
    }
    fclose(log);
}

static bool run(const Job *job, const Page *page, Error *error) {
    pid_t child;
    int status = 0;
    unlink(job->out);
    if (!start(job, &child, error) || !await(job, child, &status, error))
        return false;
    if (status == 0 && access(job->out, F_OK) == 0)
        return true;
    char words[LAST_WORDS], fate[64] = "wrote nothing to {out}";
    read_last_words(job, words);
    if (WIFSIGNALED(status))
        snprintf(fate, sizeof fate, "was ended by signal %d", WTERMSIG(status));
    else if (status)
        snprintf(fate, sizeof fate, "failed with status %d", WEXITSTATUS(status));
    return error_set(error, ERROR_FILE, "the upscaler %s %s for the sheet %s%s", job->arguments[0],
                     fate, page->name, words);
}

static bool upscale_page(const Job *job, const Page *page, Error *error) {
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "the upscaler's result for %s", page->name);
    Bitmap picture = {0};
    bool done = page_paint(page, &picture, error) && bitmap_write_png(&picture, job->in, error);
    bitmap_free(&picture);
    return done && run(job, page, error) &&
           import_sheet(&job->workshop->catalogue, page, job->out, name, error);
}

bool external_upscale(Workshop *workshop, const char *command, Error *error) {
    const Buffer *pages = &workshop->catalogue.pages;
    Job job = {.workshop = workshop, .sheets = BUFFER_COUNT(*pages, Page)};
    bool done = name_files(&job, error) && split_command(&job, command, error);
    for (; done && job.sheet < job.sheets; job.sheet++)
        done = upscale_page(&job, &BUFFER_ITEMS(*pages, Page)[job.sheet], error);
    for (char **argument = job.arguments; argument && *argument; argument++)
        free(*argument);
    free(job.arguments);
    return done;
}
