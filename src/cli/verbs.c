#include "cli/verb_table.h"

#include "cli/settings.h"
#include "record/chunk.h"
#include "tools/check/check.h"
#include "tools/cores/cores.h"
#include "tools/explore/explore.h"
#include "tools/pilot/flight.h"
#include "tools/probe/probe.h"
#include "tools/record/record.h"
#include "tools/render/video.h"
#include "tools/saves/saves.h"
#include "window/run.h"

#include <sys/stat.h>

enum { DEFAULT_VBLS = 3000 };

static bool refuse(const char *reason, Error *error) {
    return error_set(error, ERROR_USAGE, "%s", reason);
}

static bool is_of_recording(const Options *options) {
    return options->game.subject && file_is_of_kind(options->game.subject, &recording_kind);
}

// `names` are the options that a recording cannot take.
static bool suits_recording(const Options *options, const char *names, Error *error) {
    return !is_of_recording(options) || !(options_given(options, names) || options->play) ||
           error_set(error, ERROR_USAGE, "%s is a recording, and takes no options for a game",
                     options->game.subject);
}

// With a `length` of 0 it runs for ever, unless --vbls says otherwise.
static GameConfig game_of(Options *options, uint32_t length) {
    GameConfig game = options->game;
    game.length = length;
    game.packs = options->picture.packs;
    options->pilot.ends = length && !game.vbls;
    if (options->has_pilot)
        pilot_join(&game, &options->pilot);
    return game;
}

static bool prepare_game(void *context, const LiveFacts *game, PathList *packs, Error *error) {
    const Settings *settings = context;
    settings_note_losses(settings, context_of(game->controls));
    return packs->count ||
           settings_find_packs(settings, game->about, packs, &game->listener, error);
}

static bool play_with(Settings *settings, const Options *options, const char *complaint,
                      Report *report, Error *error) {
    Options in_force = *options;
    settings_apply(settings, &in_force);
    bool is_scripted = options_given(options, "json vbls inputs pilot play");
    WindowConfig config = {game_of(&in_force, 0),
                           in_force.picture,
                           settings_preferences(settings, options),
                           prepare_game,
                           settings,
                           options->record,
                           complaint,
                           .opens_library = options->has_no_verb && !options->game.subject,
                           .keeps_choices = settings->path[0],
                           .logs_motion = options->log_motion,
                           .shows_failures = options->has_no_verb && !is_scripted,
                           .asks_for_firmware = !is_scripted && !in_force.game.usual_firmware,
                           .has_pilot = options->has_pilot,
                           .is_for_probe = options->play};
    config.asks_for_firmware |= config.shows_failures;
    return window_run(&config, report, error);
}

// Started from the desktop, it has no terminal in which to tell of a slip in the settings.
bool verb_play(Options *options, Report *report, Error *error) {
    Settings settings;
    Phrase complaint = {0};
    bool done = settings_load(&settings, options->settings, error);
    if (!done && options->has_no_verb && !options->settings) {
        complaint = phrase_of("the settings are left out: %s", error->message);
        settings_free(&settings);
        done = settings_load(&settings, "none", error);
    }
    done = done && suits_recording(options, GAME_OPTIONS "record pilot", error) &&
           play_with(&settings, options, complaint.text[0] ? complaint.text : NULL, report, error);
    settings_free(&settings);
    return done;
}

bool verb_record(Options *options, Report *report, Error *error) {
    GameConfig game = game_of(options, DEFAULT_VBLS);
    return record_game(&game, options->output, report, error);
}

bool verb_verify(Options *options, Report *report, Error *error) {
    return verify_recording(&options->game, report, error);
}

bool verb_check(Options *options, Report *report, Error *error) {
    return check_game(&(CheckConfig){game_of(options, DEFAULT_VBLS), options->picture.view.motion,
                                     options->log_motion, options->coverage, options->worst},
                      report, error);
}

bool verb_render(Options *options, Report *report, Error *error) {
    RenderConfig *render = &options->render;
    render->recording = options->game.subject;
    render->output = options->output;
    render->picture = options->picture;
    double kept = render->fps / render->every, most = video_cap_fps(render->output, kept);
    if (most < kept && options_given(options, "fps"))
        tell_note(report->listener, "%s gets %g pictures a second, the most that it can show",
                  render->output, most);
    return render_recording(render, report, error);
}

bool verb_inspect(Options *options, Report *report, Error *error) {
    InspectConfig *inspect = &options->inspect;
    struct stat status;
    inspect->recording = options->game.subject;
    inspect->of_frame = options_given(options, "frame");
    inspect->has_diff = options_given(options, "diff");
    inspect->has_pixel = options_given(options, "pixel");
    bool many = options->subject_count > 1 ||
                (stat(inspect->recording, &status) == 0 && S_ISDIR(status.st_mode));
    if ((inspect->has_diff || inspect->has_pixel) && !inspect->of_frame)
        return refuse("--diff and --pixel need --frame", error);
    if (many && (inspect->of_frame || inspect->timing))
        return refuse("--frame and --timing are for one recording", error);
    return many ? inspect_all(options->subjects, report, error)
                : inspect_recording(inspect, report, error);
}

// With --play, the run is kept beside the profile, to probe again.
bool verb_probe(Options *options, Report *report, Error *error) {
    GameConfig game = game_of(options, DEFAULT_VBLS);
    if (!probe_accepts(&game, options->output, error))
        return false;
    char recording[PATH_MAX];
    if (options->play) {
        snprintf(recording, sizeof recording, "%s.rec", options->output);
        options->record = game.subject = recording;
        options->game.profile = "none";
        game.game = NULL;
        tell_note(report->listener,
                  "play until you have seen every kind of sprite, then quit; the run is kept in %s",
                  recording);
        Report unshown = {.listener = report->listener};
        bool has_played = verb_play(options, &unshown, error);
        json_decref(unshown.json);
        if (!has_played)
            return false;
    }
    return probe_game(&game, options->output, report, error);
}

static bool explore(Options *options, Report *report, Error *error) {
    PlayerKind player = options->pilot.player;
    if (options_given(options, "no-restoration map videos record checkpoints") ||
        (player != PLAYER_PILOT && player != PLAYER_RANDOM))
        return refuse("this game is explored, not flown: of the pilot's options, that takes only "
                      "-o and --player random",
                      error);
    return explore_game(&options->game, player == PLAYER_RANDOM, options->output, report, error);
}

bool verb_pilot(Options *options, Report *report, Error *error) {
    options->render.picture = options->picture;
    FlightConfig flight = {options->game,   options->pilot,
                           options->output, options->record,
                           options->map,    options->videos ? &options->render : NULL};
    flight.game.length = PILOT_VBLS;
    flight.game.packs = options->picture.packs;
    flight.pilot.ends = true;
    bool is_known = is_of_recording(options);
    if (options_given(options, "frame camera-limit"))
        return is_known && options_given(options, "frame")
                   ? flight_ask_route(&flight, options->inspect.frame, report, error)
                   : refuse("a route is asked of a recording, with --frame", error);
    if (options->videos && !options->output)
        return refuse("--videos needs a folder for them, with -o", error);
    if (!suits_recording(options, GAME_OPTIONS "record player explore", error) ||
        (!is_known && !options->explore && !pilot_knows_game(&options->game, &is_known, error)))
        return false;
    return is_known ? flight_run(&flight, report, error) : explore(options, report, error);
}

bool verb_saves(Options *options, Report *report, Error *error) {
    if (!!options->restore + !!options->import + !!options->export > 1)
        return refuse("choose one of --restore, --import and --export", error);
    return saves_manage(&options->game,
                        (SavesChange){options->restore, options->import, options->export}, report,
                        error);
}

bool verb_states(Options *options, Report *report, Error *error) {
    return states_manage(&options->game, options->slot, options->restore, report, error);
}

// As play would run it.
static bool list_core_options(const Options *options, Report *report, Error *error) {
    Settings settings;
    Options in_force = *options;
    bool done = settings_load(&settings, options->settings, error);
    settings_apply(&settings, &in_force);
    Store choices;
    choices_open(&choices, settings.path[0], &(Error){0});
    in_force.game.chosen = choices_options(&choices);
    done = done && cores_list_options(&in_force.game, report, error);
    store_close(&choices);
    settings_free(&settings);
    return done;
}

bool verb_cores(Options *options, Report *report, Error *error) {
    if (options->game.subject)
        return list_core_options(options, report, error);
    return options_given(options, "core core-option")
               ? refuse("name a game, to list the options of its core", error)
               : cores_list(report, error);
}
