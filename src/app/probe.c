#include "app/game/hosts.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "probe/census.h"
#include "probe/draft.h"
#include "record/chunk.h"
#include "record/replay.h"

#include <stdlib.h>

enum { MOST_GAPS_TOLD = 8 };

typedef struct {
    Options options;
    char name[NAME_MAX + 1], fingerprint[64];
    Survey survey;
    Choice choice;
    Census census;
    Error failure; // of a watcher
    Countdown countdown;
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

static bool run_ticks(Probe *probe, const Game *game, Source *recording, const char *stage,
                      Error *error) {
    SourceResult result = SOURCE_TICK;
    for (Tick recorded = {0}, tick = {0}; result == SOURCE_TICK;) {
        if (recording)
            result = recording->next(recording, NULL, false, &recorded, error);
        if (result == SOURCE_TICK)
            result = game->source->next(game->source, &recorded.input, false, &tick, error);
        if (probe->failure.code)
            *error = probe->failure;
        if (probe->failure.code || !runtime_may_go_on(error))
            result = SOURCE_FAILED;
        if (countdown_is_due(&probe->countdown))
            countdown_say(&probe->countdown, "%s: VBL %u", stage, tick.vbl);
    }
    countdown_end(&probe->countdown);
    return result == SOURCE_ENDED;
}

// With a profile, tries it; without, surveys the game.
static bool run(Probe *probe, char *profile, Error *error) {
    Options options = probe->options;
    bool is_recorded = options.subject && file_is_of_kind(options.subject, &recording_kind);
    options.profile = profile || is_recorded ? profile : "none";
    options.trace_level = profile ? TRACE_OFF : TRACE_WITH_SAMPLES;
    // Both runs must begin from the same saves.
    options.spares_saves = true;
    Game game = {0};
    Source *recording = is_recorded ? replay_open(options.subject, error) : NULL;
    bool done = is_recorded
                    ? recording && game_open_again(&game, &options, replay_about(recording), error)
                    : game_open(&game, &options, DEFAULT_VBLS, error);
    if (done) {
        snprintf(probe->name, sizeof probe->name, "%s", game.name);
        snprintf(probe->fingerprint, sizeof probe->fingerprint, "%s", game.file.fingerprint);
        session_watch(game.session, profile ? watch_trial : watch_survey, probe);
        done =
            run_ticks(probe, &game, recording, profile ? "Trying the profile" : "Watching", error);
    }
    game_close(&game);
    if (recording)
        recording->close(recording);
    return done;
}

static bool write_profile(const Probe *probe, Error *error) {
    Output file;
    if (!output_open(&file, probe->options.output, &profile_draft_kind, error))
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

static void print_json(const Probe *probe) {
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
    report_json(json_pack("{so so sI sI ss? so}", "game", report_text(probe->name), "output",
                          report_text(probe->options.output), "vbls",
                          (json_int_t)probe->survey.vbls, "base", (json_int_t)choice->base, "flip",
                          choice->flips ? place_in_profile(choice, probe->survey.flip, text) : NULL,
                          "routines", routines));
}

static void print_hook(const Probe *probe, const Pick *pick) {
    char x[ARGUMENT_TEXT], y[ARGUMENT_TEXT];
    uint32_t base = probe->choice.base;
    const HookRecord *record = census_find(&probe->census, pick->routine->address);
    printf("hooked");
    if (pick->position[0].kind)
        printf(": x %s, y %s", argument_text(pick->position[0], base, x),
               argument_text(pick->position[1], base, y));
    if (pick->image.kind)
        printf(", image %s", argument_text(pick->image, base, x));
    printf("; %lld quads right, %lld wrong\n", record ? (long long)record->right : 0,
           record ? (long long)record->wrong : 0);
}

static void print_text(const Probe *probe, int hooks) {
    const Choice *choice = &probe->choice;
    char text[ARGUMENT_TEXT];
    report_line("%s, %u VBLs, by share of the pixels written", probe->name, probe->survey.vbls);
    for (int i = 0, gaps = 0; i < BUFFER_COUNT(choice->picks, Pick); i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        if (pick->reason && (gaps++ >= MOST_GAPS_TOLD || pick->share < LEAST_SHARE_TOLD))
            continue;
        printf("  %-9s %5.1f%%  ", place_in_profile(choice, pick->routine->address, text),
               100 * pick->share);
        if (pick->reason)
            printf("not explained: %s\n", pick->reason);
        else
            print_hook(probe, pick);
    }
    if (choice->flips && probe->survey.flips)
        printf("The page flip is at %s.\n", place_in_profile(choice, probe->survey.flip, text));
    else
        puts("There is no page flip.");
    if (!hooks)
        puts("No sprite routine was found. The run must reach play itself, by --inputs or --play.");
    report_line("Wrote %s", probe->options.output);
}

static bool probe_run(Probe *probe, Error *error) {
    if (!run(probe, NULL, error) ||
        !(choice_make(&probe->choice, &probe->survey) || error_no_memory(error)) ||
        !write_profile(probe, error))
        return false;
    // A bare name would be taken for one of the shipped profiles.
    char path[PATH_MAX];
    if (!realpath(probe->options.output, path))
        return error_set(error, ERROR_FILE, "cannot read %s: %m", probe->options.output);
    if (withdraw_wrong_hooks(probe) && !run(probe, path, error))
        return false;
    int hooks = withdraw_wrong_hooks(probe);
    if (!write_profile(probe, error))
        return false;
    if (probe->options.given & TAKES(JSON))
        print_json(probe);
    else
        print_text(probe, hooks);
    return true;
}

// The run is kept beside the profile, to probe again.
static bool let_user_play(Options *options, char recording[PATH_MAX], Error *error) {
    snprintf(recording, PATH_MAX, "%s.rec", options->output);
    Options playing = *options;
    playing.record = recording;
    playing.profile = "none";
    playing.given &= ~TAKES(JSON);
    report_note("play until you have seen every kind of sprite, then quit; the run is kept in %s",
                recording);
    options->subject = recording;
    options->game = NULL;
    return verb_play(&playing, error);
}

static bool may_be_probed(const Options *options, Error *error) {
    GameKind kind = {0};
    if (options->subject && file_is_of_kind(options->subject, &recording_kind)) {
        Source *recording = replay_open(options->subject, error);
        if (!recording)
            return false;
        kind.host = host_of_recording(replay_about(recording));
        recording->close(recording);
    } else if (!game_identify(options, &kind, error)) {
        return false;
    }
    return kind.host->takes_profile ||
           error_set(error, ERROR_USAGE, "a %s game needs no profile, so there is nothing to probe",
                     kind.host->machine);
}

bool verb_probe(const Options *options, Error *error) {
    char recording[PATH_MAX];
    if (!output_may_replace(options->output, &profile_draft_kind, error) ||
        !may_be_probed(options, error))
        return false;
    Probe *probe = calloc(1, sizeof *probe);
    if (!probe)
        return error_no_memory(error);
    probe->options = *options;
    bool done =
        (!(options->given & TAKES(PLAY)) || let_user_play(&probe->options, recording, error)) &&
        probe_run(probe, error);
    survey_free(&probe->survey);
    buffer_free(&probe->choice.picks);
    buffer_free(&probe->census.records);
    free(probe);
    return done;
}
