#include "record/replay.h"
#include "tools/record/record.h"

#include <string.h>

typedef struct {
    uint32_t vbls, vbl, step;
    uint64_t recorded_picture, picture;
    const char *difference; // NULL while there is none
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

static bool run_both(Source *recording, Game *game, Verdict *verdict, Error *error) {
    // An emulator's saved state brings back the RAM, but not the very phase of the sound.
    bool with_sound = !json_object_get(replay_about(recording), "resumed");
    Tick recorded, again;
    SourceResult result = SOURCE_TICK;
    while (!verdict->difference &&
           (result = recording->next(recording, NULL, 0, &recorded, error)) == SOURCE_TICK) {
        if (game_next(game, &recorded.input, 0, &again, error) != SOURCE_TICK)
            return false;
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
        game_open_again(&game, &plain, replay_about(recording), error) &&
        run_both(recording, &game, &verdict, error) &&
        tell(config, &verdict, !replay_was_cut_short(recording), report, error);
    const char *other =
        verdict.difference ? game_other_emulator(&game, replay_about(recording)) : NULL;
    if (other)
        error_set(error, error->code, "%s; it was recorded with %s, and this is %s", error->message,
                  other, game.machine->emulator);
    else if (verdict.difference && game.setup.kind->has_inexact_states &&
             json_object_get(replay_about(recording), "resumed"))
        error_set(error, error->code, "%s; it began from a state, which %s may not restore exactly",
                  error->message, game.machine->emulator);
    game_close(&game);
    source_close(recording);
    return done;
}
