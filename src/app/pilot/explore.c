#include "app/pilot/explore.h"

#include "app/pilot/explore_recordings.h"
#include "app/report.h"
#include "app/runtime.h"
#include "base/numbers.h"
#include "explore/explorer.h"

enum { DEFAULT_BUDGET = 40000 }; // VBLs: a minute or two of real time

// Only Gatecrash takes a seed, but the explorer's own dice do for every game.
static bool open_run(Run *run, const Options *options, Error *error) {
    if (run_open(run, options, error))
        return true;
    if (error->code != ERROR_USAGE || !(options->given & TAKES(SEED)))
        return false;
    Options unseeded = *options;
    unseeded.given &= ~TAKES(SEED);
    run_close(run);
    return run_open(run, &unseeded, error);
}

static bool goes_on(double share, void *countdown) {
    if (countdown)
        countdown_show(countdown, share);
    return !runtime_was_interrupted();
}

static bool search(Run *run, const Options *options, Countdown *countdown, Journal *journal,
                   Error *error) {
    int changes = BUFFER_COUNT(run->lead_in.changes, InputChange);
    uint32_t start = changes ? BUFFER_ITEMS(run->lead_in.changes, InputChange)[changes - 1].vbl : 0;
    bool in_play = start || run->past.vbl;
    if (start <= run->past.vbl)
        start = run->past.vbl + 1;
    if (options->vbls && options->vbls < (uint64_t)start + 2ull * LEG_VBLS)
        return error_set(error, ERROR_USAGE,
                         "--vbls counts from power-on, and leaves no time to explore from VBL %u",
                         start);
    while (run->past.vbl < start) {
        Input input = input_script_at(&run->lead_in, run->past.vbl);
        if (!run_step(run->game.session, &run->past, &input, &(Tick){0}, error) ||
            !runtime_may_go_on(error))
            return false;
    }
    return explore(
        session_host(run->game.session),
        &(ExploreOptions){.vbl = start,
                          .budget = options->vbls ? options->vbls - start : DEFAULT_BUDGET,
                          .seed = options->seed,
                          .in_play = in_play,
                          .at_random = options->player == PLAYER_RANDOM,
                          .goes_on = goes_on,
                          .context = countdown},
        journal, error);
}

bool explore_quietly(const Options *options, Journal *journal, Error *error) {
    Run run;
    bool done = open_run(&run, options, error) && search(&run, options, NULL, journal, error);
    run_close(&run);
    return done;
}

static void print_dump_command(const char *folder) {
    Buffer quoted = {0};
    for (const char *c = folder; *c; c++)
        buffer_append(&quoted, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    report_line("  burnish pack dump '%.*s'/" EXPLORED_PREFIX "*.rec -o art", (int)quoted.size,
                (const char *)quoted.bytes);
    buffer_free(&quoted);
}

static void report(const Options *options, const char *name, const Journal *journal,
                   json_t *recordings) {
    int images = sightings_count(&journal->images), cells = sightings_count(&journal->cells);
    int count = (int)json_array_size(recordings);
    if (options->given & TAKES(JSON)) {
        report_json(json_pack("{ss si si sI sI si sb sO}", "player",
                              options->player == PLAYER_RANDOM ? "random" : "explorer", "images",
                              images, "cells", cells, "start_vbl", (json_int_t)journal->first_vbl,
                              "vbls", (json_int_t)journal->first_vbl + journal->spent, "setbacks",
                              journal->setbacks, "interrupted", runtime_was_interrupted(),
                              "recordings", recordings));
        return;
    }
    report_line("Found %d %s of %s in %u VBLs from VBL %u on, going back %d times",
                images ? images : cells, images ? "images" : "cells of the picture", name,
                journal->spent, journal->first_vbl, journal->setbacks);
    if (!count) {
        puts("With -o DIR, it leaves recordings of them for 'pack dump'");
        return;
    }
    printf("Wrote %d recording%s. To make a pack:\n", count, count == 1 ? "" : "s");
    print_dump_command(options->output);
}

bool explore_game(const Options *options, Error *error) {
    if (options->checkpoints)
        return error_set(error, ERROR_USAGE, "the explorer keeps no checkpoints");
    Run run, again = {0};
    Journal journal = {0};
    Countdown countdown = {0};
    char first[PATH_MAX];
    // A bad folder shows before the search, and after Ctrl-C no checkpoint could be opened.
    bool done = open_run(&run, options, error) &&
                (!options->output ||
                 (path_join(first, options->output, EXPLORED_PREFIX, error) &&
                  folder_make_for(first, error) && run_open(&again, &run.options, error)));
    done = done && search(&run, options, &countdown, &journal, error);
    countdown_end(&countdown);
    json_t *recordings = json_array();
    // What was found before a crash is worth keeping too.
    if (options->output && journal.spent) {
        if (runtime_was_interrupted())
            report_note("recording what was found; Ctrl+C again gives that up");
        done &= explore_record(&again, &journal, options->output, recordings,
                               done ? error : &(Error){0});
    }
    if (done)
        report(options, run.game.name, &journal, recordings);
    json_decref(recordings);
    journal_free(&journal);
    run_close(&again);
    run_close(&run);
    return done;
}
