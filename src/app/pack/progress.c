#include "app/pack/progress.h"

#include "app/runtime.h"

void progress_end(Progress *progress) {
    countdown_end(&progress->countdown);
}

static bool on_progress(void *context, const char *stage, int done, int total, Error *error) {
    Progress *progress = context;
    bool news = stage != progress->stage || done != progress->done;
    if (news && (countdown_is_due(&progress->countdown) || (progress->always && done == total))) {
        if (total)
            countdown_say(&progress->countdown, "%s %d of %d", stage, done, total);
        else
            countdown_say(&progress->countdown, "%s %d", stage, done);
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
    *progress = (Progress){.listener = {on_progress, on_note, progress}, .always = always};
}

void report_edits(const Tally *tally) {
    if (tally->kept)
        report_note("imported or edited images kept: %d (--force replaces them)", tally->kept);
    if (tally->retired)
        report_note("variants removed, since they hid an edited image: %d", tally->retired);
}

void report_tally(const char *folder, const Tally *tally) {
    report_json(json_pack("{so si si si si si}", "pack", report_text(folder), "images",
                          tally->images, "sheets", tally->sheets, "written", tally->written, "kept",
                          tally->kept, "retired", tally->retired));
}
