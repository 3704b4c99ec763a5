#include "packtool/dump.h"
#include "app/pack/progress.h"
#include "app/report.h"
#include "app/verbs.h"
#include "packtool/contact_sheet.h"
#include "record/replay.h"

static bool dump_one(const Options *options, const char *recording, Tally *sum, Error *error) {
    Source *source = replay_open(recording, error);
    if (!source)
        return false;
    Progress progress;
    Tally tally = {0};
    progress_start(&progress, false);
    bool done = pack_dump(options->output, source, replay_about(source),
                          options->given & TAKES(FORCE), &progress.listener, &tally, error);
    progress_end(&progress);
    if (done && replay_was_cut_short(source))
        report_note("%s is incomplete: its art is dumped as far as it goes", recording);
    source->close(source);
    tally.written += sum->written;
    tally.retired += sum->retired;
    *sum = tally;
    if (!done && options->subject_count > 1)
        error_set(error, error->code, "at %s: %s", recording, error->message);
    return done;
}

// A misspelt name shows before the pack is touched.
static bool can_open_all(const Options *options, Error *error) {
    for (int i = 1; i < options->subject_count; i++) {
        Source *source = replay_open(options->subjects[i], error);
        if (!source)
            return false;
        source->close(source);
    }
    return true;
}

bool verb_pack_dump(const Options *options, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a recording; 'burnish record' makes one");
    if (!can_open_all(options, error))
        return false;
    Tally tally = {0};
    for (int i = 0; i < options->subject_count; i++)
        if (!dump_one(options, options->subjects[i], &tally, error))
            return false;
    report_edits(&tally);
    if (options->given & TAKES(JSON))
        report_tally(options->output, &tally);
    else
        printf("Wrote %d of the pack's %d images. Browse them in %s/" CONTACT_SHEET "\n",
               tally.written, tally.images, options->output);
    return true;
}
