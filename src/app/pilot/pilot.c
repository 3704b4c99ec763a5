#include "app/game/game.h"
#include "app/pilot/explore.h"
#include "app/pilot/map.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "app/video.h"
#include "base/numbers.h"
#include "gatecrash/pilot/model.h"
#include "pilot/audit.h"
#include "record/chunk.h"
#include "record/replay.h"

#define TAKES_A_MODEL                                                                              \
    (TAKES(NO_RESTORATION) | TAKES(MAP) | TAKES(VIDEOS) | TAKES(RECORD) | TAKES(CHECKPOINTS))

typedef struct {
    const Options *options;
    Game game; // has no session when a recording is judged
    Source *source;
    Recorder *recorder;
    char recording[PATH_MAX]; // empty without one
    Audit *audit;
    uint64_t state_hash;
} Flight;

// JSON has no comments, so the seal is a last line with a space or a tab for each bit.
static void seal_report(Buffer *ending, uint64_t hash) {
    for (int bit = 0; bit < 64; bit++)
        buffer_append(ending, hash >> bit & 1 ? "\t" : " ", 1);
    buffer_append(ending, "\n", 1);
}

static const OutputKind report_kind = {"not a report that Burnish wrote, or has been edited",
                                       .seal = seal_report};

// So that a file in the way shows before the flight, and not after it.
static bool may_leave_files(const Options *options, Error *error) {
    static const struct {
        const char *name;
        const OutputKind *kind; // NULL for a video
    } files[] = {{"report.txt", &report_kind},
                 {"report.json", &report_kind},
                 {"map.png", &picture_kind},
                 {"emulator.mp4"},
                 {"burnish.mp4"}};
    bool may = !options->map || output_may_replace(options->map, &picture_kind, error);
    for (int i = 0; may && options->output && i < COUNT_OF(files); i++) {
        char path[PATH_MAX];
        may = path_join(path, options->output, files[i].name, error) &&
              (files[i].kind ? output_may_replace(path, files[i].kind, error)
                             : !(options->given & TAKES(VIDEOS)) || video_may_replace(path, error));
    }
    return may;
}

static bool path_in_folder(char path[PATH_MAX], const Options *options, const char *name,
                           Error *error) {
    return path_join(path, options->output, name, error) && folder_make_for(path, error);
}

static bool start_recording(Flight *flight, Error *error) {
    const Options *options = flight->options;
    if (options->record)
        snprintf(flight->recording, sizeof flight->recording, "%s", options->record);
    else if (options->output && !path_in_folder(flight->recording, options, "run.rec", error))
        return false;
    return !flight->recording[0] ||
           (flight->recorder = recorder_open(flight->recording, flight->game.about, error));
}

static void show_progress(const Debrief *debrief, Countdown *countdown) {
    int charts = BUFFER_COUNT(debrief->charts, Chart);
    if (countdown_is_due(countdown))
        countdown_say(countdown, "VBL %u, level %d, %d gates open, %d hits", debrief->vbls,
                      charts ? BUFFER_ITEMS(debrief->charts, Chart)[charts - 1].level : 1,
                      debrief_gates_open(debrief), debrief_count(debrief, INCIDENT_HIT, 0));
}

// A live run ends at a stall, since it might go on for ever.
static bool fly(Flight *flight, Error *error) {
    const Debrief *debrief = audit_debrief(flight->audit);
    bool is_live = flight->game.session;
    Countdown countdown = {0};
    Tick tick;
    SourceResult result = SOURCE_TICK;
    bool going = true;
    while (going && !(is_live && debrief_count(debrief, INCIDENT_STALL, 0)) &&
           (result = flight->source->next(flight->source, &(Input){0}, false, &tick, error)) ==
               SOURCE_TICK) {
        going = audit_take(flight->audit, &tick, error) && runtime_may_go_on(error) &&
                (!flight->recorder || recorder_add(flight->recorder, &tick, error)) &&
                (!is_live || game_follow(&flight->game, &tick, error));
        show_progress(debrief, &countdown);
    }
    countdown_end(&countdown);
    if (!going || result == SOURCE_FAILED)
        return false;
    if (!is_live)
        return debrief->steps ||
               error_set(error, ERROR_FORMAT, "%s holds no step of a game that the pilot knows",
                         flight->recording);
    flight->state_hash = game_finish(&flight->game);
    return (!flight->recorder || recorder_finish(flight->recorder, flight->state_hash, error)) &&
           game_keep_saves(&flight->game, error);
}

static json_t *report_as_json(const Flight *flight) {
    json_t *json = debrief_to_json(audit_debrief(flight->audit));
    if (flight->game.session)
        json_object_update_new(
            json, json_pack("{ss so so}", "player", player_names[flight->options->player],
                            "state_hash", report_hash(flight->state_hash), "ram_hash",
                            report_hash(session_counts(flight->game.session).ram_hash)));
    if (flight->recording[0])
        json_object_set_new(json, "recording", report_text(flight->recording));
    return json;
}

static bool leave_report(const Flight *flight, const char *title, bool as_json, Error *error) {
    char path[PATH_MAX];
    Output draft;
    if (!path_in_folder(path, flight->options, as_json ? "report.json" : "report.txt", error) ||
        !output_open(&draft, path, &report_kind, error))
        return false;
    if (as_json) {
        json_t *json = report_as_json(flight);
        // The folder may be passed on, and a whole path would name its maker.
        if (flight->recording[0] == '/')
            json_object_set_new(json, "recording", report_text(basename(flight->recording)));
        json_dumpf(json, draft.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
        fputc('\n', draft.stream);
        json_decref(json);
    } else {
        fprintf(draft.stream, "%s\n", title);
        debrief_print(audit_debrief(flight->audit), draft.stream);
    }
    return output_commit(&draft, error);
}

static bool leave_video(Flight *flight, Look look, Error *error) {
    char path[PATH_MAX];
    Options options = *flight->options;
    options.subject = flight->recording;
    options.output = path;
    options.look = look;
    if (look == LOOK_EMULATOR)
        options.fps = 50;
    return path_in_folder(path, flight->options,
                          look == LOOK_EMULATOR ? "emulator.mp4" : "burnish.mp4", error) &&
           render_quietly(&options, error);
}

static bool report(Flight *flight, Error *error) {
    const Options *options = flight->options;
    const Debrief *debrief = audit_debrief(flight->audit);
    char title[NAME_MAX + 64], map[PATH_MAX];
    if (flight->game.session)
        snprintf(title, sizeof title, "%s, flown by the %s%s", flight->game.name,
                 player_names[options->player], options->player == PLAYER_PILOT ? "" : " player");
    else
        snprintf(title, sizeof title, "%s", basename(flight->recording));
    if (options->map && !pilot_map_write(debrief, title, options->map, error))
        return false;
    if (options->output &&
        !(leave_report(flight, title, false, error) && leave_report(flight, title, true, error) &&
          path_in_folder(map, options, "map.png", error) &&
          pilot_map_write(debrief, title, map, error)))
        return false;
    if (options->given & TAKES(VIDEOS) &&
        !(leave_video(flight, LOOK_EMULATOR, error) && leave_video(flight, LOOK_HD, error)))
        return false;
    if (options->given & TAKES(JSON)) {
        report_json(report_as_json(flight));
    } else {
        report_line("%s", title);
        debrief_print(debrief, stdout);
    }
    return true;
}

static bool open_recording(Flight *flight, Error *error) {
    const Options *options = flight->options;
    snprintf(flight->recording, sizeof flight->recording, "%s", options->subject);
    if (options->given & (TAKES_A_GAME | TAKES(RECORD) | TAKES(PLAYER) | TAKES(EXPLORE)))
        error_set(error, ERROR_USAGE, "%s is a recording, and takes no options for a game",
                  options->subject);
    else
        flight->source = replay_open(options->subject, error);
    return flight->source != NULL;
}

static bool explore(const Options *options, Error *error) {
    if (options->given & TAKES_A_MODEL ||
        (options->player != PLAYER_PILOT && options->player != PLAYER_RANDOM))
        return error_set(error, ERROR_USAGE,
                         "this game is explored, not flown: of the pilot's options, that takes "
                         "only -o and --player random");
    return explore_game(options, error);
}

bool verb_pilot(const Options *options, Error *error) {
    bool of_recording = options->subject && file_is_of_kind(options->subject, &recording_kind);
    if (options->given & (TAKES(FRAME) | TAKES(CAMERA_LIMIT)))
        return of_recording && options->given & TAKES(FRAME)
                   ? pilot_ask_route(options, error)
                   : error_set(error, ERROR_USAGE, "a route is asked of a recording, with --frame");
    if (options->given & TAKES(VIDEOS) && !options->output)
        return error_set(error, ERROR_USAGE, "--videos needs a folder for them, with -o");
    GameKind kind = {0};
    if (!of_recording && !(options->given & TAKES(EXPLORE)) &&
        !game_identify(options, &kind, error))
        return false;
    if (!of_recording && !kind.has_model)
        return explore(options, error);
    if (!may_leave_files(options, error))
        return false;
    Flight flight = {.options = options};
    bool done = of_recording ? open_recording(&flight, error)
                             : game_open(&flight.game, options, PILOT_VBLS, error);
    if (done && !of_recording) {
        done =
            game_add_pilot(&flight.game, options, true, error) && start_recording(&flight, error);
        flight.source = flight.game.source;
    }
    done = done && (flight.audit = audit_create(gatecrash_model, error)) && fly(&flight, error);
    recorder_close(flight.recorder);
    done = done && report(&flight, error);
    audit_destroy(flight.audit);
    if (of_recording && flight.source)
        flight.source->close(flight.source);
    game_close(&flight.game);
    return done;
}
