#include "tools/packtool/import.h"

#include "base/process.h"
#include "base/temp_folder.h"
#include "tools/packtool/page_paint.h"

#include <poll.h>
#include <popt.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 10 };

typedef struct {
    Workshop *workshop;
    TempFolder folder;
    char in[PATH_MAX], out[PATH_MAX];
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

// Within the pack, since an upscaler in a sandbox may have a /tmp of its own. The paths are whole,
// so no program takes them for options, and they hold if it changes its folder.
static bool name_files(Job *job, Error *error) {
    char originals[PATH_MAX];
    return path_join(originals, job->workshop->ledger.folder, ORIGINALS, error) &&
           temp_folder_open(&job->folder, originals, error) &&
           path_join(job->in, job->folder.path, "in.png", error) &&
           path_join(job->out, job->folder.path, "out.png", error);
}

static bool await(const Job *job, const Process *upscaler, Error *error) {
    while (tell_progress(job->workshop->listener, "upscaling sheet", job->sheet + 1, job->sheets,
                         error)) {
        if (!process_is_running(upscaler))
            return true;
        poll(NULL, 0, PATIENCE_MS);
    }
    return false;
}

static bool judge(const Job *job, const Page *page, Process *upscaler, Error *error) {
    int status = process_wait(upscaler);
    if (status == 0 && access(job->out, F_OK) == 0)
        return true;
    char fate[64] = "wrote nothing to {out}";
    if (WIFSIGNALED(status))
        snprintf(fate, sizeof fate, "was ended by signal %d", WTERMSIG(status));
    else if (status)
        snprintf(fate, sizeof fate, "failed with status %d", WEXITSTATUS(status));
    return error_set(error, ERROR_FILE, "the upscaler %s %s for the sheet %s%s", job->arguments[0],
                     fate, page->name, process_last_words(upscaler, ": ").text);
}

static bool run(const Job *job, const Page *page, Error *error) {
    Process upscaler;
    int files[] = {PROCESS_NOTHING, PROCESS_LOG, PROCESS_LOG};
    bool done =
        (process_start(&upscaler, (const char **)job->arguments, NULL, files, 3) ||
         error_set(error, ERROR_MISSING, "cannot run the upscaler %s: %m", job->arguments[0])) &&
        await(job, &upscaler, error) && judge(job, page, &upscaler, error);
    process_close(&upscaler);
    return done;
}

static bool upscale_page(const Job *job, Page *page, Error *error) {
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "the upscaler's result for %s", page->name);
    Bitmap picture = {0};
    bool done = page_paint(page, &picture, error) && bitmap_write_png(&picture, job->in, error);
    bitmap_free(&picture);
    return done && run(job, page, error) &&
           import_sheet(&job->workshop->catalogue, page, job->out, name, error) &&
           output_remove(job->in, error) && output_remove(job->out, error);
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
    temp_folder_close(&job.folder);
    return done;
}
