#include "packtool/build.h"
#include "app/pack/progress.h"
#include "app/report.h"
#include "app/verbs.h"

bool verb_pack_build(const Options *options, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name the pack's folder");
    Progress progress;
    Tally tally;
    progress_start(&progress, false);
    bool done = pack_build(options->subject, options->output, &progress.listener, &tally, error);
    progress_end(&progress);
    report_edits(&tally);
    if (done && options->given & TAKES(JSON))
        report_json(json_pack("{so si si}", "output", report_text(options->output), "entries",
                              tally.written, "retired", tally.retired));
    else if (done)
        printf("Wrote %s, with %d entries\n", options->output, tally.written);
    return done;
}
