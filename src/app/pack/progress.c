#include "app/pack/progress.h"

#include "app/report.h"
#include "app/runtime.h"

#include <unistd.h>

static const double terminal_pause = 0.1, log_pause = 2; // seconds

void progress_end(Progress *progress) {
    if (progress->line_is_open)
        fputs("\r\033[K", stderr);
    progress->line_is_open = false;
}

static bool on_progress(void *context, const char *stage, int done, int total, Error *error) {
    Progress *progress = context;
    bool news = stage != progress->stage || done != progress->done;
    if (news && (runtime_now() >= progress->next_time || (progress->always && done == total))) {
        progress_end(progress);
        fprintf(stderr, "%s %d", stage, done);
        if (total)
            fprintf(stderr, " of %d", total);
        if (!progress->terminal)
            fputc('\n', stderr);
        progress->line_is_open = progress->terminal;
        progress->next_time = runtime_now() + (progress->terminal ? terminal_pause : log_pause);
        progress->stage = stage;
        progress->done = done;
    }
    return runtime_may_go_on(error);
}

static void on_note(void *context, const char *message) {
    progress_end(context);
    report_note("%s", message);
}

void progress_start(Progress *progress, bool always) {
    bool terminal = isatty(STDERR_FILENO);
    *progress = (Progress){.listener = {on_progress, on_note, progress},
                           .terminal = terminal,
                           .always = always,
                           .next_time = terminal ? 0 : runtime_now() + log_pause};
}

void report_edits(const Tally *tally) {
    if (tally->kept)
        report_note("edited images kept: %d (--force replaces them)", tally->kept);
    if (tally->retired)
        report_note("variants removed, since they hid an edited image: %d", tally->retired);
}

void report_tally(const char *folder, const Tally *tally) {
    report_json(json_pack("{so si si si si si}", "pack", report_text(folder), "images",
                          tally->images, "sheets", tally->sheets, "written", tally->written, "kept",
                          tally->kept, "retired", tally->retired));
}
