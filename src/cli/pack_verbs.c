// The commands that make a pack.
#include "cli/console.h"
#include "cli/verb_table.h"
#include "record/replay.h"
#include "tools/packtool/contact_sheet.h"
#include "tools/packtool/packtool.h"

// Tells of the artist's files that a tool spared, or uncovered.
static void note_edits(const Tally *tally) {
    if (tally->kept)
        console_note("imported or edited images kept: %d (--force replaces them)", tally->kept);
    if (tally->retired)
        console_note("variants removed, since they hid an edited image: %d", tally->retired);
}

static void report_tally(const char *folder, const Tally *tally, Report *report) {
    note_edits(tally);
    report->json = json_pack("{so si si si si si}", "pack", json_of_text(folder), "images",
                             tally->images, "sheets", tally->sheets, "written", tally->written,
                             "kept", tally->kept, "retired", tally->retired);
}

static bool dump_one(const Options *options, const char *recording, Tally *sum, Error *error) {
    Source *source = replay_open(recording, error);
    if (!source)
        return false;
    Tally tally = {0};
    bool done =
        pack_dump(options->output, source, replay_about(source),
                  (DumpOptions){options->force, sum->images > 0}, &console_listener, &tally, error);
    if (done && replay_was_cut_short(source))
        console_note("%s is incomplete: its art is dumped as far as it goes", recording);
    source_close(source);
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
        source_close(source);
    }
    return true;
}

bool verb_pack_dump(Options *options, Report *report, Error *error) {
    if (!can_open_all(options, error))
        return false;
    Tally tally = {0};
    for (int i = 0; i < options->subject_count; i++)
        if (!dump_one(options, options->subjects[i], &tally, error))
            return false;
    report_tally(options->output, &tally, report);
    fprintf(report->text, "Wrote %d of the pack's %d images. Browse them in %s/" CONTACT_SHEET "\n",
            tally.written, tally.images, options->output);
    return true;
}

bool verb_pack_upscale(Options *options, Report *report, Error *error) {
    if (!!options->with + !!options->import + options_given(options, "scale") > 1)
        return error_set(error, ERROR_USAGE,
                         "choose one of --scale, --with and --import: a sheet has its own scale");
    UpscaleOptions how = {options->picture.view.scale, options->with, options->import,
                          options->force};
    Tally tally;
    console_show_stage_ends();
    if (!pack_upscale(options->game.subject, &how, report->listener, &tally, error))
        return false;
    report_tally(options->game.subject, &tally, report);
    fprintf(report->text, "Wrote %d images and variants to %s\n", tally.written,
            options->game.subject);
    return true;
}

bool verb_pack_build(Options *options, Report *report, Error *error) {
    Tally tally;
    bool done = pack_build(options->game.subject, options->output, options->game.profile,
                           report->listener, &tally, error);
    note_edits(&tally);
    if (!done)
        return false;
    report->json = json_pack("{so si si}", "output", json_of_text(options->output), "entries",
                             tally.written, "retired", tally.retired);
    fprintf(report->text, "Wrote %s, with %d entries\n", options->output, tally.written);
    return true;
}
