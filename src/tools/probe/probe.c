#include "tools/probe/probe.h"

#include "record/chunk.h"
#include "record/replay.h"
#include "tools/probe/census.h"
#include "tools/probe/draft.h"
#include "tools/probe/trial.h"

#include <stdlib.h>

enum { MOST_GAPS_TOLD = 8 };

typedef struct {
    const GameConfig *config;
    const char *output;
    GameName name;
    Survey survey;
    Choice choice;
    Census census;
    Error failure;        // of a watcher
    Score plain, drafted; // with no profile, and with the draft
    int trials;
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

static bool write_profile(const Probe *probe, Error *error) {
    Output file;
    if (!output_open(&file, probe->output, &profile_draft_kind, error))
        return false;
    profile_draft_write(&probe->choice, &probe->survey, probe->name.game, probe->name.fingerprint,
                        file.stream);
    return output_commit(&file, error);
}

static int count_hooks(const Probe *probe) {
    int count = 0;
    EACH(Pick, pick, probe->choice.picks) {
        count += pick_is_hooked(pick);
    }
    return count;
}

// Returns whether there was one.
static bool withdraw_wrong_hooks(Probe *probe) {
    bool any = false;
    EACH(Pick, pick, probe->choice.picks) {
        const HookRecord *record = census_find(&probe->census, pick->routine->address);
        if (!pick->reason && record && record->wrong > record->right) {
            pick->reason = "its sprites were mostly not in the picture when it was tried";
            any = true;
        }
    }
    return any;
}

// Writes the draft as it stands, and tries it. The first trial also counts each hook's quads.
static bool try_draft(Probe *probe, Score *score, Error *error) {
    // A bare name would be taken for one of the shipped profiles.
    char path[PATH_MAX], stage[64];
    if (!count_hooks(probe)) {
        *score = probe->plain;
        return true;
    }
    if (!write_profile(probe, error))
        return false;
    if (!realpath(probe->output, path))
        return error_set(error, ERROR_FILE, "cannot read %s: %m", probe->output);
    snprintf(stage, sizeof stage, "Trial %d of the hooks: VBL", ++probe->trials);
    Trial trial = {path, stage, probe->trials == 1 ? watch_trial : NULL, probe, .score = score};
    return trial_run(probe->config, &trial, error);
}

// Each hook is left out in turn, the least first, and comes back only if it was missed. What is
// left must then beat the pictures alone.
static bool idle_useless_hooks(Probe *probe, Error *error) {
    Pick *picks = BUFFER_ITEMS(probe->choice.picks, Pick);
    for (int i = BUFFER_COUNT(probe->choice.picks, Pick) - 1; i >= 0; i--) {
        Score without = {0};
        if (!pick_is_hooked(&picks[i]))
            continue;
        picks[i].is_idle = true;
        if (!try_draft(probe, &without, error))
            return false;
        picks[i].is_idle = !score_is_better(probe->drafted, without);
        probe->drafted = picks[i].is_idle ? without : probe->drafted;
    }
    if (score_is_better(probe->drafted, probe->plain))
        return true;
    EACH(Pick, pick, probe->choice.picks) {
        pick->is_idle = !pick->reason;
    }
    probe->drafted = probe->plain;
    return true;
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
        json_array_append_new(
            routines, json_pack("{ss sI sf sI sb ss? so so so sI sI}", "offset",
                                place_in_profile(choice, pick->routine->address, text), "address",
                                (json_int_t)pick->routine->address, "share", pick->share, "calls",
                                (json_int_t)pick->routine->calls, "hooked", pick_is_hooked(pick),
                                "reason", pick->is_idle ? IDLE_REASON : pick->reason, "x",
                                argument_to_json(pick->position[0], choice->base), "y",
                                argument_to_json(pick->position[1], choice->base), "image",
                                argument_to_json(pick->image, choice->base), "right_quads",
                                (json_int_t)(record ? record->right : 0), "wrong_quads",
                                (json_int_t)(record ? record->wrong : 0)));
    }
    report->json = json_pack(
        "{so so sI sI ss? so s{sf sf} s{sf sf}}", "game", json_of_text(probe->name.game), "output",
        json_of_text(probe->output), "vbls", (json_int_t)probe->survey.vbls, "base",
        (json_int_t)choice->base, "flip",
        choice->flips ? place_in_profile(choice, probe->survey.flip, text) : NULL, "routines",
        routines, "without_profile", "arrived", probe->plain.arrived, "harm", probe->plain.harm,
        "with_draft", "arrived", probe->drafted.arrived, "harm", probe->drafted.harm);
}

static void print_hook(const Probe *probe, const Pick *pick, Report *report) {
    char x[ARGUMENT_TEXT], y[ARGUMENT_TEXT];
    uint32_t base = probe->choice.base;
    const HookRecord *record = census_find(&probe->census, pick->routine->address);
    fputs(pick->is_idle ? "not needed" : "hooked", report->text);
    if (pick->position[0].kind)
        fprintf(report->text, ": x %s, y %s", argument_text(pick->position[0], base, x),
                argument_text(pick->position[1], base, y));
    if (pick->image.kind)
        fprintf(report->text, ", image %s", argument_text(pick->image, base, x));
    fprintf(report->text, "; %lld quads right, %lld wrong\n", record ? (long long)record->right : 0,
            record ? (long long)record->wrong : 0);
}

static void print_verdict(const Probe *probe, Report *report) {
    bool has_idle = false;
    EACH(Pick, pick, probe->choice.picks) {
        has_idle |= pick->is_idle;
    }
    if (count_hooks(probe))
        fprintf(report->text, "With these hooks %.1f%% has arrived, and %.1f%% with no profile.\n",
                100 * probe->drafted.arrived, 100 * probe->plain.arrived);
    else if (has_idle)
        fprintf(report->text,
                "No hook helps: %.1f%% has arrived with no profile, so play without one. The draft "
                "has the hooks as comments.\n",
                100 * probe->plain.arrived);
    else
        fprintf(report->text,
                "No sprite routine was found, so no hook helps; %.1f%% has arrived with no "
                "profile. The run must reach play itself, by --inputs or --play.\n",
                100 * probe->plain.arrived);
}

static void print_text(const Probe *probe, Report *report) {
    const Choice *choice = &probe->choice;
    char text[ARGUMENT_TEXT];
    fprintf(report->text, "%s, %u VBLs, by share of the pixels written\n", probe->name.game,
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
    print_verdict(probe, report);
    fprintf(report->text, "Wrote %s\n", probe->output);
}

static bool probe_run(Probe *probe, Report *report, Error *error) {
    const Trial survey = {NULL,  "Watching: VBL", watch_survey,
                          probe, &probe->failure, .name = &probe->name};
    const Trial plain = {NULL, "Trying no profile: VBL", .score = &probe->plain};
    if (!trial_run(probe->config, &survey, error) ||
        !(choice_make(&probe->choice, &probe->survey) || error_no_memory(error)) ||
        !trial_run(probe->config, &plain, error) || !try_draft(probe, &probe->drafted, error))
        return false;
    if (withdraw_wrong_hooks(probe) && !try_draft(probe, &probe->drafted, error))
        return false;
    if (!idle_useless_hooks(probe, error) || !write_profile(probe, error))
        return false;
    print_json(probe, report);
    print_text(probe, report);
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
