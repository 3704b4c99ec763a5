// Gatecrash, drawn in HD as it runs, and again from its recording.
#include "game/session.h"
#include "machine/st/hatari.h"
#include "motion/timeline.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "render/renderer.h"
#include "support/scratch.h"
#include "support/test.h"

#include <xxhash.h>

enum { VBLS = 620 };

typedef struct {
    uint64_t pictures[VBLS][MOTION_MODE_COUNT];
    int corrections; // times that lookahead ran again between two game frames
} Hashes;

static Error error;

// Closes the source. Each mode is drawn in turn, part of the way through every fifth VBL.
static void draw_all(Source *source, Recorder *recorder, Hashes *hashes) {
    Timeline *timelines[MOTION_MODE_COUNT];
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        timelines[mode] = timeline_create(mode, &error);
        timeline_show_channels(timelines[mode], true);
    }
    ArtCache *cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    Renderer *renderer = cpu_renderer_create(&error);
    bool has_target = false;
    for (Tick tick;
         source->next(source, &(Input){0}, FORESIGHT_VBLS, &tick, &error) == SOURCE_TICK;) {
        assert_true(!recorder || recorder_add(recorder, &tick, &error));
        hashes->corrections += tick.foresees && !tick.frame && has_target;
        has_target = tick.foresees ? tick.outlook.count : has_target;
        for (int mode = 0; mode < MOTION_MODE_COUNT; mode++)
            assert_true(timeline_take(timelines[mode], &tick, &error));
        assert_true(art_cache_prepare(cache, &timeline_frame(timelines[0])->scene, &error));
        int mode = (int)(tick.vbl % MOTION_MODE_COUNT);
        assert_true(renderer_draw(renderer, timeline_sample(timelines[mode], tick.time + 0.007),
                                  cache, &(DrawOptions){.scale = 2, .art = ART_HD}, &error));
        const Bitmap *canvas = renderer_read(renderer, &error);
        hashes->pictures[tick.vbl - 1][mode] =
            XXH3_64bits(canvas->pixels, sizeof(Colour) * canvas->stride * canvas->height);
    }
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++)
        timeline_destroy(timelines[mode]);
    renderer_destroy(renderer);
    art_cache_destroy(cache);
    source_close(source);
}

static void a_replay_shows_what_the_live_run_did(void **state) {
    (void)state;
    static Hashes live, replayed;
    GameFile game;
    InputScript script = {0};
    assert_true(game_file_read(&game, RUNTIME "/gatecrash.prg", &error) &&
                input_script_load(&script, PROJECT "/games/gatecrash/demo.inputs", &error));
    Machine *machine = hatari_open(&(HatariOptions){.program = "hatari",
                                                    .plugin = RUNTIME "/hatari-plugin.so",
                                                    .game = &game,
                                                    .profile = RUNTIME "/profiles/gatecrash.lua",
                                                    .modules = RUNTIME "/profiles/lib"},
                                   &error);
    assert_non_null(machine);
    json_t *about = json_object();
    Recorder *recorder = recorder_open(scratch_path("run.rec"), about, &error);
    draw_all(
        session_open(&(SessionOptions){.machine = machine, .script = script, .vbls = VBLS}, &error),
        recorder, &live);
    recorder_close(recorder);
    draw_all(replay_open(scratch_path("run.rec"), &error), NULL, &replayed);

    assert_true(live.corrections > 0);
    assert_int_equal(replayed.corrections, 0);
    int lookahead_differs = 0;
    for (int i = 0; i < VBLS; i++) {
        assert_true(replayed.pictures[i][(i + 1) % MOTION_MODE_COUNT] != 0);
        assert_memory_equal(live.pictures[i], replayed.pictures[i],
                            sizeof(uint64_t) * MOTION_LOOKAHEAD);
        lookahead_differs +=
            live.pictures[i][MOTION_LOOKAHEAD] != replayed.pictures[i][MOTION_LOOKAHEAD];
    }
    // Only a correction can make it differ, and the end, where a replay cannot see the next frame.
    assert_true(lookahead_differs <= live.corrections + 1);
    json_decref(about);
    input_script_free(&script);
    game_file_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_replay_shows_what_the_live_run_did)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
