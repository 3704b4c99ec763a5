#include "record/replay.h"
#include "tools/record/record.h"

#include <string.h>

typedef struct {
    uint32_t vbls, vbl, step;
    uint64_t recorded_picture, picture;
    const char *difference; // NULL while there is none
    json_t *about;          // of the game that is running
} Verdict;

static const char *compare(Verdict *verdict, const Tick *recorded, const Tick *again,
                           bool with_sound) {
    if (recorded->frame) {
        verdict->step = recorded->frame->step;
        verdict->recorded_picture = recorded->frame->picture ? recorded->frame->picture->key : 0;
    }
    if (again->frame)
        verdict->picture = again->frame->picture->key;
    verdict->vbl = recorded->vbl;
    verdict->vbls++;
    if (recorded->ram_hash != again->ram_hash)
        return "RAM";
    if (verdict->recorded_picture != verdict->picture)
        return "picture";
    bool same_sound =
        recorded->sound_pairs == again->sound_pairs &&
        !memcmp(recorded->sound, again->sound, sizeof(int16_t[2]) * again->sound_pairs);
    return same_sound || !with_sound ? NULL : "sound";
}

static bool start_game(Game *game, const GameConfig *config, const json_t *about, Verdict *verdict,
                       Error *error) {
    game_close(game);
    json_decref(verdict->about);
    verdict->about = json_incref((json_t *)about);
    return game_open_again(game, config, about, error);
}

static bool run_both(Source *recording, Game *game, const GameConfig *config, Verdict *verdict,
                     Error *error) {
    Tick recorded, again;
    SourceResult result = SOURCE_TICK;
    while (!verdict->difference &&
           (result = recording->next(recording, NULL, 0, &recorded, error)) == SOURCE_TICK) {
        const json_t *load = replay_load(recording);
        if ((load && !start_game(game, config, load, verdict, error)) ||
            game_next(game, &recorded.input, 0, &again, error) != SOURCE_TICK)
            return false;
        // An emulator's saved state brings back the RAM, but not the very phase of the sound.
        bool with_sound = !json_object_get(verdict->about, "resumed");
        verdict->difference = compare(verdict, &recorded, &again, with_sound);
    }
    return result != SOURCE_FAILED;
}

static bool tell(const GameConfig *config, const Verdict *verdict, bool complete, Report *report,
                 Error *error) {
    json_t *difference = verdict->difference
                             ? json_pack("{sI sI ss}", "frame", (json_int_t)verdict->step, "vbl",
                                         (json_int_t)verdict->vbl, "what", verdict->difference)
                             : json_null();
    report->json =
        json_pack("{sb sI sb so}", "same", !verdict->difference, "vbls", (json_int_t)verdict->vbls,
                  "complete", complete, "first_difference", difference);
    if (!verdict->difference)
        fprintf(report->text, "All %u VBLs of %s%s ran the same again\n", verdict->vbls,
                config->subject, complete ? "" : ", which is incomplete,");
    return !verdict->difference ||
           error_set(error, ERROR_DIVERGED, "the %s first differs in game frame %u, at VBL %u",
                     verdict->difference, verdict->step, verdict->vbl);
}

bool verify_recording(const GameConfig *config, Report *report, Error *error) {
    Source *recording = replay_open(config->subject, error);
    if (!recording)
        return false;
    Game game = {0};
    GameConfig plain = *config;
    plain.capture = CAPTURE_NONE;
    Verdict verdict = {0};
    bool done =
        (replay_about(recording) ||
         error_set(error, ERROR_FORMAT, "%s is incomplete, and holds nothing", config->subject)) &&
        start_game(&game, &plain, replay_about(recording), &verdict, error) &&
        run_both(recording, &game, &plain, &verdict, error) &&
        tell(config, &verdict, !replay_was_cut_short(recording), report, error);
    const char *other = verdict.difference ? game_other_emulator(&game, verdict.about) : NULL;
    if (other)
        error_set(error, error->code, "%s; it was recorded with %s, and this is %s", error->message,
                  other, game.machine->emulator);
    else if (verdict.difference && game.setup.kind->has_inexact_states &&
             json_object_get(verdict.about, "resumed"))
        error_set(error, error->code, "%s; it began from a state, which %s may not restore exactly",
                  error->message, game.machine->emulator);
    json_decref(verdict.about);
    game_close(&game);
    source_close(recording);
    return done;
}
