#include "tools/pilot/flight.h"

#include "base/numbers.h"
#include "base/phrase.h"
#include "record/chunk.h"
#include "record/replay.h"
#include "tools/pilot/audit.h"
#include "tools/pilot/map.h"
#include "tools/render/video.h"

typedef struct {
    const FlightConfig *config;
    Game game; // has no session when a recording is judged
    Source *replay;
    char recording[PATH_MAX]; // empty without one
    Audit *audit;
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
static bool may_leave_files(const FlightConfig *config, Error *error) {
    static const struct {
        const char *name;
        const OutputKind *kind; // NULL for a video
    } files[] = {{"report.txt", &report_kind},
                 {"report.json", &report_kind},
                 {"map.png", &picture_kind},
                 {"emulator.mp4"},
                 {"burnish.mp4"}};
    bool may = !config->map || output_may_replace(config->map, &picture_kind, error);
    for (int i = 0; may && config->output && i < COUNT_OF(files); i++) {
        char path[PATH_MAX];
        may = path_join(path, config->output, files[i].name, error) &&
              (files[i].kind ? output_may_replace(path, files[i].kind, error)
                             : !config->videos || video_may_replace(path, error));
    }
    return may;
}

static bool path_in_folder(char path[PATH_MAX], const FlightConfig *config, const char *name,
                           Error *error) {
    return path_join(path, config->output, name, error) && folder_make_for(path, error);
}

static bool start_recording(Flight *flight, Error *error) {
    const FlightConfig *config = flight->config;
    if (config->record)
        snprintf(flight->recording, sizeof flight->recording, "%s", config->record);
    else if (config->output && !path_in_folder(flight->recording, config, "run.rec", error))
        return false;
    return !flight->recording[0] || game_record(&flight->game, flight->recording, error);
}

static bool tell_of_flight(const Debrief *debrief, const Listener *listener, Error *error) {
    int charts = BUFFER_COUNT(debrief->charts, Chart);
    Phrase news = phrase_of("VBL %u, level %d, %d gates open, %d hits", debrief->vbls,
                            charts ? BUFFER_ITEMS(debrief->charts, Chart)[charts - 1].level : 1,
                            debrief_gates_open(debrief), debrief_count(debrief, INCIDENT_HIT, 0));
    return tell_progress(listener, news.text, -1, 0, error);
}

// A live run ends at a stall, since it might go on for ever.
static bool fly(Flight *flight, Error *error) {
    const Debrief *debrief = audit_debrief(flight->audit);
    Source *replay = flight->replay;
    SourceResult result = SOURCE_TICK;
    for (Tick tick;
         result == SOURCE_TICK && (replay || !debrief_count(debrief, INCIDENT_STALL, 0));) {
        result = replay ? replay->next(replay, NULL, 0, &tick, error)
                        : game_next(&flight->game, &(Input){0}, 0, &tick, error);
        if (result == SOURCE_TICK &&
            !(audit_take(flight->audit, &tick, error) &&
              tell_of_flight(debrief, flight->config->game.listener, error)))
            return false;
    }
    if (result == SOURCE_FAILED)
        return false;
    return replay ? debrief->steps || error_set(error, ERROR_FORMAT,
                                                "%s holds no step of a game that the pilot knows",
                                                flight->recording)
                  : game_finish(&flight->game, error);
}

static json_t *report_as_json(const Flight *flight) {
    json_t *json = debrief_to_json(audit_debrief(flight->audit));
    if (flight->game.session)
        json_object_update_new(
            json, json_pack("{ss so so}", "player", player_names[flight->config->pilot.player],
                            "state_hash", json_of_hash(flight->game.state_hash), "ram_hash",
                            json_of_hash(session_counts(flight->game.session).ram_hash)));
    if (flight->recording[0])
        json_object_set_new(json, "recording", json_of_text(flight->recording));
    return json;
}

static bool leave_report(const Flight *flight, const char *title, bool as_json, Error *error) {
    char path[PATH_MAX];
    Output draft;
    if (!path_in_folder(path, flight->config, as_json ? "report.json" : "report.txt", error) ||
        !output_open(&draft, path, &report_kind, error))
        return false;
    if (as_json) {
        json_t *json = report_as_json(flight);
        // The folder may be passed on, and a whole path would name its maker.
        if (flight->recording[0] == '/')
            json_object_set_new(json, "recording", json_of_text(basename(flight->recording)));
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
    RenderConfig video = *flight->config->videos;
    video.recording = flight->recording;
    video.output = path;
    video.picture.view.look = look;
    video.fps = look == LOOK_EMULATOR ? 50 : video.fps;
    return path_in_folder(path, flight->config,
                          look == LOOK_EMULATOR ? "emulator.mp4" : "burnish.mp4", error) &&
           render_recording(&video, &(Report){.listener = flight->config->game.listener}, error);
}

static bool tell(Flight *flight, Report *report, Error *error) {
    const FlightConfig *config = flight->config;
    const Debrief *debrief = audit_debrief(flight->audit);
    char title[NAME_MAX + 64], map[PATH_MAX];
    if (flight->game.session)
        snprintf(title, sizeof title, "%s, flown by the %s%s", flight->game.setup.name,
                 player_names[config->pilot.player],
                 config->pilot.player == PLAYER_PILOT ? "" : " player");
    else
        snprintf(title, sizeof title, "%s", basename(flight->recording));
    if (config->map && !pilot_map_write(debrief, title, config->map, error))
        return false;
    if (config->output &&
        !(leave_report(flight, title, false, error) && leave_report(flight, title, true, error) &&
          path_in_folder(map, config, "map.png", error) &&
          pilot_map_write(debrief, title, map, error)))
        return false;
    if (config->videos &&
        !(leave_video(flight, LOOK_EMULATOR, error) && leave_video(flight, LOOK_HD, error)))
        return false;
    report->json = report_as_json(flight);
    fprintf(report->text, "%s\n", title);
    debrief_print(debrief, report->text);
    return true;
}

bool flight_run(const FlightConfig *config, Report *report, Error *error) {
    const char *subject = config->game.subject;
    Flight flight = {config};
    GameConfig game = config->game;
    pilot_join(&game, &config->pilot);
    bool done = may_leave_files(config, error);
    if (subject && file_is_of_kind(subject, &recording_kind)) {
        snprintf(flight.recording, sizeof flight.recording, "%s", subject);
        done = done && (flight.replay = replay_open(subject, error));
    } else {
        done = done && game_open(&flight.game, &game, error) && start_recording(&flight, error);
    }
    done = done && (flight.audit = audit_create(pilot_model, error)) && fly(&flight, error) &&
           tell(&flight, report, error);
    audit_destroy(flight.audit);
    source_close(flight.replay);
    game_close(&flight.game);
    return done;
}
