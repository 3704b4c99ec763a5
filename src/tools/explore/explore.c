#include "tools/explore/explore.h"

#include "tools/explore/explorer.h"
#include "tools/explore/recordings.h"

enum { DEFAULT_BUDGET = 40000 }; // VBLs: a minute or two of real time

// Only our own game takes a seed, but the explorer's own dice do for every game.
static bool open_run(Run *run, const GameConfig *config, Error *error) {
    if (run_open(run, config, error))
        return true;
    if (error->code != ERROR_USAGE || !config->has_seed)
        return false;
    GameConfig unseeded = *config;
    unseeded.has_seed = false;
    run_close(run);
    return run_open(run, &unseeded, error);
}

static bool search(Run *run, bool at_random, Journal *journal, Error *error) {
    const GameConfig *config = &run->config;
    int changes = BUFFER_COUNT(run->lead_in.changes, InputChange);
    uint32_t start = changes ? BUFFER_ITEMS(run->lead_in.changes, InputChange)[changes - 1].vbl : 0;
    bool in_play = start || run->past.vbl;
    if (start <= run->past.vbl)
        start = run->past.vbl + 1;
    if (config->vbls && config->vbls < (uint64_t)start + 2ull * LEG_VBLS)
        return error_set(error, ERROR_USAGE,
                         "--vbls counts from power-on, and leaves no time to explore from VBL %u",
                         start);
    while (run->past.vbl < start) {
        Input input = input_script_at(&run->lead_in, run->past.vbl);
        if (!run_step(run->game.session, &run->past, &input, &(Tick){0}, error) ||
            !may_go_on(config->listener, error))
            return false;
    }
    return explore(run->game.machine,
                   &(ExploreOptions){.vbl = start,
                                     .budget = config->vbls ? config->vbls - start : DEFAULT_BUDGET,
                                     .seed = config->seed,
                                     .in_play = in_play,
                                     .at_random = at_random,
                                     .listener = config->listener},
                   journal, error);
}

static void print_dump_command(const char *folder, Report *report) {
    Buffer quoted = {0};
    for (const char *c = folder; *c; c++)
        buffer_append(&quoted, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    fprintf(report->text, "  burnish pack dump '%.*s'/" EXPLORED_PREFIX "*.rec -o art\n",
            (int)quoted.size, (const char *)quoted.bytes);
    buffer_free(&quoted);
}

static void tell(const char *name, bool at_random, const Journal *journal, json_t *recordings,
                 Report *report) {
    int images = sightings_count(&journal->images), cells = sightings_count(&journal->cells);
    int count = (int)json_array_size(recordings);
    report->json = json_pack(
        "{ss si si sI sI si sb sO}", "player", at_random ? "random" : "explorer", "images", images,
        "cells", cells, "start_vbl", (json_int_t)journal->first_vbl, "vbls",
        (json_int_t)journal->first_vbl + journal->spent, "setbacks", journal->setbacks,
        "interrupted", !may_go_on(report->listener, &(Error){0}), "recordings", recordings);
    fprintf(report->text, "Found %d %s of %s in %u VBLs from VBL %u on, going back %d times\n",
            images ? images : cells, images ? "images" : "cells of the picture", name,
            journal->spent, journal->first_vbl, journal->setbacks);
    if (count)
        fprintf(report->text, "Wrote %d recording%s. To make a pack:\n", count,
                count == 1 ? "" : "s");
    else
        fputs("With -o DIR, it leaves recordings of them for 'pack dump'\n", report->text);
}

bool explore_game(const GameConfig *config, bool at_random, const char *output, Report *report,
                  Error *error) {
    Run run, again = {0};
    Journal journal = {0};
    char first[PATH_MAX];
    // A bad folder shows before the search, and after Ctrl-C no checkpoint could be opened.
    bool done =
        open_run(&run, config, error) &&
        (!output || (path_join(first, output, EXPLORED_PREFIX, error) &&
                     folder_make_for(first, error) && run_open(&again, &run.config, error)));
    done = done && search(&run, at_random, &journal, error);
    json_t *recordings = json_array();
    // What was found before a crash is worth keeping too.
    if (output && journal.spent) {
        if (!may_go_on(report->listener, &(Error){0}))
            tell_note(report->listener, "recording what was found; Ctrl+C again gives that up");
        done &= explore_record(&again, &journal, output, recordings, done ? error : &(Error){0});
    }
    if (done)
        tell(run.game.setup.name, at_random, &journal, recordings, report);
    if (done && json_array_size(recordings))
        print_dump_command(output, report);
    json_decref(recordings);
    journal_free(&journal);
    run_close(&again);
    run_close(&run);
    return done;
}
