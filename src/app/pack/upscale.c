#include "packtool/upscale.h"
#include "app/pack/progress.h"
#include "app/verbs.h"

bool verb_pack_upscale(const Options *options, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a pack's folder; 'burnish pack dump' makes one");
    if (!!options->with + !!options->import + !!(options->given & TAKES(SCALE)) > 1)
        return error_set(error, ERROR_USAGE,
                         "choose one of --scale, --with and --import: a sheet has its own scale");
    UpscaleOptions how = {(int)options->scale, options->with, options->import,
                          options->given & TAKES(FORCE)};
    Progress progress;
    Tally tally;
    progress_start(&progress, true);
    bool done = pack_upscale(options->subject, &how, &progress.listener, &tally, error);
    progress_end(&progress);
    if (!done)
        return false;
    report_edits(&tally);
    if (options->given & TAKES(JSON))
        report_tally(options->subject, &tally);
    else
        printf("Wrote %d images and variants to %s\n", tally.written, options->subject);
    return true;
}
