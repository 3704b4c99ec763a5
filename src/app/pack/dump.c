#include "packtool/dump.h"
#include "app/pack/progress.h"
#include "app/pack/verbs.h"
#include "app/report.h"
#include "packtool/contact_sheet.h"
#include "record/replay.h"

bool verb_pack_dump(const Options *options, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a recording; 'burnish record' makes one");
    Source *source = replay_open(options->subject, error);
    if (!source)
        return false;
    Progress progress;
    Tally tally;
    progress_start(&progress, false);
    bool done = pack_dump(options->output, source, replay_about(source),
                          options->given & TAKES(FORCE), &progress.listener, &tally, error);
    progress_end(&progress);
    if (done && replay_was_cut_short(source))
        report_note("%s is incomplete: its art is dumped as far as it goes", options->subject);
    source->close(source);
    if (!done)
        return false;
    report_edits(&tally);
    if (options->given & TAKES(JSON))
        report_tally(options->output, &tally);
    else
        printf("Wrote %d of the pack's %d images. Browse them in %s/" CONTACT_SHEET "\n",
               tally.written, tally.images, options->output);
    return true;
}
