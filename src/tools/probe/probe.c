#include "tools/probe/probe.h"

#include "record/chunk.h"
#include "record/replay.h"
#include "tools/probe/census.h"
#include "tools/probe/draft.h"

#include <stdlib.h>

enum { MOST_GAPS_TOLD = 8 };

typedef struct {
    const GameConfig *config;
    const char *output;
    char name[NAME_MAX + 1], fingerprint[64];
    Survey survey;
    Choice choice;
    Census census;
    Error failure; // of a watcher
} Probe;

static void watch_survey(void *context, const Screen *screen, const Capture *capture,
                         const Tick *tick) {
    (void)capture, (void)tick;
    Probe *probe = context;
    survey_take(&probe->survey, screen, &probe->failure);
}

static void watch_trial(void *context, const Screen *screen, const Capture *capture,
                        const Tick *tick) {
    census_take(&((Probe *)context)->census, screen, capture, tick->frame);
}

static bool run_ticks(Probe *probe, Game *game, Source *recording, const char *stage,
                      Error *error) {
    SourceResult result = SOURCE_TICK;
    for (Tick recorded = {0}, tick = {0}; result == SOURCE_TICK;) {
        if (recording)
            result = recording->next(recording, NULL, 0, &recorded, error);
        if (result == SOURCE_TICK)
            result = game_next(game, &recorded.input, 0, &tick, error);
        if (probe->failure.code)
            *error = probe->failure;
        if (probe->failure.code ||
            (result == SOURCE_TICK &&
             !tell_progress(game->config.listener, stage, (int)tick.vbl, 0, error)))
            result = SOURCE_FAILED;
    }
    return result == SOURCE_ENDED;
}

// With a profile, tries it; without, surveys the game.
static bool run(Probe *probe, const char *profile, Error *error) {
    GameConfig config = *probe->config;
    bool is_recorded = config.subject && file_is_of_kind(config.subject, &recording_kind);
    config.profile = profile || is_recorded ? profile : "none";
    config.trace_level = profile ? TRACE_OFF : TRACE_WITH_SAMPLES;
    // Both runs must begin from the same saves.
    config.spares_saves = true;
    Game game = {0};
    Source *recording = is_recorded ? replay_open(config.subject, error) : NULL;
    bool done = is_recorded
                    ? recording && game_open_again(&game, &config, replay_about(recording), error)
                    : game_open(&game, &config, error);
    if (done) {
        snprintf(probe->name, sizeof probe->name, "%s", game.setup.name);
        snprintf(probe->fingerprint, sizeof probe->fingerprint, "%s", game.setup.file.fingerprint);
        session_watch(game.session, profile ? watch_trial : watch_survey, probe);
        done = run_ticks(probe, &game, recording,
                         profile ? "Trying the profile: VBL" : "Watching: VBL", error);
    }
    game_close(&game);
    source_close(recording);
    return done;
}

static bool write_profile(const Probe *probe, Error *error) {
    Output file;
    if (!output_open(&file, probe->output, &profile_draft_kind, error))
        return false;
    profile_draft_write(&probe->choice, &probe->survey, probe->name, probe->fingerprint,
                        file.stream);
    return output_commit(&file, error);
}

// Returns how many hooks are left.
static int withdraw_wrong_hooks(Probe *probe) {
    int left = 0;
    for (int i = 0; i < BUFFER_COUNT(probe->choice.picks, Pick); i++) {
        Pick *pick = BUFFER_ITEMS(probe->choice.picks, Pick) + i;
        const HookRecord *record = census_find(&probe->census, pick->routine->address);
        if (!pick->reason && record && record->wrong > record->right)
            pick->reason = "its sprites were mostly not in the picture when it was tried";
        left += !pick->reason;
    }
    return left;
}

static json_t *argument_to_json(Argument argument, uint32_t base) {
    char text[ARGUMENT_TEXT];
    return argument.kind ? json_string(argument_text(argument, base, text)) : json_null();
}

static void print_json(const Probe *probe, Report *report) {
    const Choice *choice = &probe->choice;
    char text[ARGUMENT_TEXT];
    json_t *routines = json_array();
    for (int i = 0; i < BUFFER_COUNT(choice->picks, Pick); i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        const HookRecord *record = census_find(&probe->census, pick->routine->address);
        json_array_append_new(routines,
                              json_pack("{ss sI sf sI sb ss? so so so sI sI}", "offset",
                                        place_in_profile(choice, pick->routine->address, text),
                                        "address", (json_int_t)pick->routine->address, "share",
                                        pick->share, "calls", (json_int_t)pick->routine->calls,
                                        "hooked", !pick->reason, "reason", pick->reason, "x",
                                        argument_to_json(pick->position[0], choice->base), "y",
                                        argument_to_json(pick->position[1], choice->base), "image",
                                        argument_to_json(pick->image, choice->base), "right_quads",
                                        (json_int_t)(record ? record->right : 0), "wrong_quads",
                                        (json_int_t)(record ? record->wrong : 0)));
    }
    report->json =
        json_pack("{so so sI sI ss? so}", "game", json_of_text(probe->name), "output",
                  json_of_text(probe->output), "vbls", (json_int_t)probe->survey.vbls, "base",
                  (json_int_t)choice->base, "flip",
                  choice->flips ? place_in_profile(choice, probe->survey.flip, text) : NULL,
                  "routines", routines);
}

static void print_hook(const Probe *probe, const Pick *pick, Report *report) {
    char x[ARGUMENT_TEXT], y[ARGUMENT_TEXT];
    uint32_t base = probe->choice.base;
    const HookRecord *record = census_find(&probe->census, pick->routine->address);
    fprintf(report->text, "hooked");
    if (pick->position[0].kind)
        fprintf(report->text, ": x %s, y %s", argument_text(pick->position[0], base, x),
                argument_text(pick->position[1], base, y));
    if (pick->image.kind)
        fprintf(report->text, ", image %s", argument_text(pick->image, base, x));
    fprintf(report->text, "; %lld quads right, %lld wrong\n", record ? (long long)record->right : 0,
            record ? (long long)record->wrong : 0);
}

static void print_text(const Probe *probe, int hooks, Report *report) {
    const Choice *choice = &probe->choice;
    char text[ARGUMENT_TEXT];
    fprintf(report->text, "%s, %u VBLs, by share of the pixels written\n", probe->name,
            probe->survey.vbls);
    for (int i = 0, gaps = 0; i < BUFFER_COUNT(choice->picks, Pick); i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        if (pick->reason && (gaps++ >= MOST_GAPS_TOLD || pick->share < LEAST_SHARE_TOLD))
            continue;
        fprintf(report->text, "  %-9s %5.1f%%  ",
                place_in_profile(choice, pick->routine->address, text), 100 * pick->share);
        if (pick->reason)
            fprintf(report->text, "not explained: %s\n", pick->reason);
        else
            print_hook(probe, pick, report);
    }
    if (choice->flips && probe->survey.flips)
        fprintf(report->text, "The page flip is at %s.\n",
                place_in_profile(choice, probe->survey.flip, text));
    else
        fputs("There is no page flip.\n", report->text);
    if (!hooks)
        fputs(
            "No sprite routine was found. The run must reach play itself, by --inputs or --play.\n",
            report->text);
    fprintf(report->text, "Wrote %s\n", probe->output);
}

static bool probe_run(Probe *probe, Report *report, Error *error) {
    if (!run(probe, NULL, error) ||
        !(choice_make(&probe->choice, &probe->survey) || error_no_memory(error)) ||
        !write_profile(probe, error))
        return false;
    // A bare name would be taken for one of the shipped profiles.
    char path[PATH_MAX];
    if (!realpath(probe->output, path))
        return error_set(error, ERROR_FILE, "cannot read %s: %m", probe->output);
    if (withdraw_wrong_hooks(probe) && !run(probe, path, error))
        return false;
    int hooks = withdraw_wrong_hooks(probe);
    if (!write_profile(probe, error))
        return false;
    print_json(probe, report);
    print_text(probe, hooks, report);
    return true;
}

bool probe_accepts(const GameConfig *config, const char *output, Error *error) {
    Game game = {0};
    bool is_recorded = config->subject && file_is_of_kind(config->subject, &recording_kind);
    Source *recording = NULL;
    bool done = output_may_replace(output, &profile_draft_kind, error) &&
                (is_recorded ? (recording = replay_open(config->subject, error)) != NULL
                             : game_read(&game, config, error));
    const MachineKind *kind =
        recording ? machine_kind_of_recording(replay_about(recording)) : game.setup.kind;
    source_close(recording);
    game_close(&game);
    return done &&
           (!kind || kind->find_profile ||
            error_set(error, ERROR_USAGE,
                      "a %s game needs no profile, so there is nothing to probe", kind->title));
}

bool probe_game(const GameConfig *config, const char *output, Report *report, Error *error) {
    Probe *probe = calloc(1, sizeof *probe);
    if (!probe)
        return error_no_memory(error);
    probe->config = config;
    probe->output = output;
    bool done = probe_run(probe, report, error);
    survey_free(&probe->survey);
    buffer_free(&probe->choice.picks);
    buffer_free(&probe->census.records);
    free(probe);
    return done;
}
