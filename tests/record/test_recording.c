#include "base/file.h"
#include "base/numbers.h"
#include "record/chunk.h"
#include "record/quad_words.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "support/scratch.h"
#include "support/stage_set.h"
#include "support/test.h"

#include <string.h>

enum { VBLS = 130, PAIRS = 12, QUADS = 4 };

typedef struct {
    Tick tick;
    int16_t sound[PAIRS * 2];
} Made;

static Error error;

static Quad random_quad(uint64_t *seed) {
    Quad quad =
        quad_at(test_image(seed, 4, 3, 16, 20), (float)random_between(seed, -999, 999) / 8, 5);
    quad.id = (uint64_t)random_next(seed) << 20;
    quad.motion = random_between(seed, 0, CLASS_COUNT - 1);
    quad.flags = random_between(seed, 0, 127);
    quad.phase.y = 0.25f;
    quad.alpha = (uint8_t)random_next(seed);
    quad.channel = (Channel){random_next(seed), 2, {{1, 2}, 3, 0x456789, 10}, 0.5f, EASE_OUT};
    return quad;
}

static void make_tick(Made *made, uint32_t vbl) {
    uint64_t seed = vbl;
    made->tick = (Tick){vbl / 50.0,
                        vbl,
                        {vbl % 32, {[5] = (uint8_t)vbl}},
                        .sound = made->sound,
                        .sound_pairs = PAIRS};
    for (int i = 0; i < PAIRS * 2; i++)
        made->sound[i] = (int16_t)random_next(&seed);
    if (vbl % 10 != 1)
        return;
    Quad quads[QUADS];
    for (int i = 0; i < QUADS; i++)
        quads[i] = random_quad(&seed);
    // With few colours, and once with too many for a table.
    Colour pixels[20 * 20];
    for (int i = 0; i < 20 * 20; i++)
        pixels[i] = 0xff000000 | (vbl == 11 ? i : i % 7);
    const Frame *plain = test_frame(vbl / 10 + 1, vbl / 50.0, (float)vbl, quads, QUADS);
    Frame draft = *plain;
    draft.picture = image_create(IMAGE_DIRECT, 20, 20, pixels);
    made->tick.frame = frame_create(&draft);
    image_release(draft.picture);
    frame_release(plain);
    for (int i = 0; i < QUADS; i++)
        image_release(quads[i].image);
}

static const char *record(void) {
    const char *path = scratch_path("run.rec");
    json_t *about = json_object();
    Recorder *recorder = recorder_open(path, about, &error);
    json_decref(about);
    for (uint32_t vbl = 1; vbl <= VBLS; vbl++) {
        Made made;
        make_tick(&made, vbl);
        assert_true(recorder_add(recorder, &made.tick, &error));
        frame_release(made.tick.frame);
    }
    assert_true(recorder_finish(recorder, 1, &error));
    recorder_close(recorder);
    return path;
}

static void assert_frames_equal(const Frame *got, const Frame *wanted) {
    assert_true(got->time == wanted->time && got->step == wanted->step &&
                got->cameras[0].position.y == wanted->cameras[0].position.y);
    assert_int_equal(got->picture->key, wanted->picture->key);
    assert_int_equal(got->scene.quad_count, QUADS);
    assert_memory_equal(got->scene.palette, wanted->scene.palette, sizeof(Colour[2]));
    for (int i = 0; i < QUADS; i++) {
        const Quad *a = &got->scene.quads[i], *b = &wanted->scene.quads[i];
        uint32_t words[2][QUAD_WORDS] = {0};
        quad_to_words(a, words[0]);
        quad_to_words(b, words[1]);
        assert_memory_equal(words[0], words[1], sizeof words[0]);
        assert_true(a->image->key == b->image->key && a->id == b->id &&
                    a->anchor.x == b->anchor.x && a->channel.target.tint == 0x456789 &&
                    a->channel.duration == 0.5f);
    }
}

// Returns the VBLs read, all of which were right, or -1 after an error.
static int replay(const char *path, bool *cut_short) {
    Source *source = replay_open(path, &error);
    if (!source)
        return -1;
    Tick tick;
    SourceResult result;
    int vbls = 0;
    while ((result = source->next(source, NULL, FORESIGHT_VBLS, &tick, &error)) == SOURCE_TICK) {
        Made made;
        make_tick(&made, ++vbls);
        assert_true(tick.time == made.tick.time && input_equal(&tick.input, &made.tick.input));
        assert_memory_equal(tick.sound, made.sound, sizeof made.sound);
        assert_true(tick.foresees || !made.tick.frame);
        if (made.tick.frame)
            assert_frames_equal(tick.frame, made.tick.frame);
        if (tick.outlook.count)
            assert_int_equal(tick.outlook.frames[0]->vbl, vbls + 10);
        frame_release(made.tick.frame);
    }
    *cut_short = replay_was_cut_short(source);
    source_close(source);
    return result == SOURCE_FAILED ? -1 : vbls;
}

static void what_is_recorded_comes_back(void **state) {
    (void)state;
    bool cut_short = true;
    assert_int_equal(replay(record(), &cut_short), VBLS);
    assert_false(cut_short);
}

static void a_file_cut_anywhere_opens_to_its_last_whole_second(void **state) {
    (void)state;
    Buffer whole = {0};
    assert_true(file_read(record(), SIZE_MAX, &whole, &error));
    int last = 0;
    for (size_t size = 1; size < whole.size; size += 7) {
        bool cut_short = false;
        int vbls = replay(scratch_write("cut.rec", whole.bytes, size), &cut_short);
        assert_true(cut_short && vbls >= last && (vbls % 50 == 0 || vbls == VBLS));
        last = vbls;
    }
    assert_int_equal(last, VBLS);
    buffer_free(&whole);
}

static void any_changed_byte_is_noticed(void **state) {
    (void)state;
    Buffer whole = {0};
    assert_true(file_read(record(), SIZE_MAX, &whole, &error));
    for (size_t at = 0; at < whole.size; at += at < 100 ? 1 : 23) {
        whole.bytes[at] ^= 0x10;
        assert_int_equal(replay(scratch_write("bad.rec", whole.bytes, whole.size), &(bool){0}), -1);
        assert_contains(error.message, at < 8    ? "not a Burnish recording"
                                       : at < 12 ? "of version"
                                                 : "is damaged");
        whole.bytes[at] ^= 0x10;
    }
    buffer_free(&whole);
}

static void a_seek_lands_on_its_tick_with_the_frame_then_shown(void **state) {
    (void)state;
    uint64_t seed = 1;
    Source *source = replay_open(record(), &error);
    for (int i = 0; i < 200; i++) {
        int vbl = random_between(&seed, 0, VBLS + 20), step = random_between(&seed, 1, VBLS / 10);
        assert_true(i % 2 ? replay_seek(source, vbl, &error)
                          : replay_seek_step(source, step, &error));
        vbl = i % 2 ? clamp_int(vbl, 1, VBLS) : step * 10 - 9;
        Tick tick;
        for (int on = 0; on < 15 && vbl + on <= VBLS; on++) {
            assert_int_equal(source->next(source, NULL, i % 3, &tick, &error), SOURCE_TICK);
            assert_int_equal(tick.vbl, vbl + on);
            assert_int_equal(tick.frame != NULL, !on || tick.vbl % 10 == 1);
            assert_true(!tick.frame || tick.frame->step == (tick.vbl + 9) / 10);
        }
    }
    source_close(source);
}

static void an_unknown_chunk_is_skipped_only_if_it_is_optional(void **state) {
    (void)state;
    enum { AFTER_HEAD = 12 + 16 + 2 };
    Buffer whole = {0};
    assert_true(file_read(record(), SIZE_MAX, &whole, &error));
    for (int optional = 0; optional < 2; optional++) {
        const char *path = scratch_write("newer.rec", whole.bytes, AFTER_HEAD);
        FILE *file = fopen(path, "ab");
        chunk_write(file, optional ? "note" : "NOTE", "abc", 3);
        fwrite(whole.bytes + AFTER_HEAD, 1, whole.size - AFTER_HEAD, file);
        fclose(file);
        assert_int_equal(replay(path, &(bool){0}), optional ? VBLS : -1);
    }
    assert_contains(error.message, "needs a newer Burnish");
    buffer_free(&whole);
}

static void only_a_recording_is_overwritten(void **state) {
    (void)state;
    assert_null(recorder_open(scratch_text("game.prg", "precious"), json_null(), &error));
    assert_contains(error.message, "left alone");
}

static void a_reader_takes_each_version_in_its_range_and_says_which(void **state) {
    (void)state;
    FileKind reader = recording_kind, writer = recording_kind;
    reader.oldest = 2;
    reader.version = 4;
    for (writer.version = 1; writer.version <= 5; writer.version++) {
        FILE *file = tmpfile();
        chunk_write_signature(file, &writer);
        fseek(file, 0, SEEK_SET);
        Error refusal = {0};
        bool is_read = writer.version >= 2 && writer.version <= 4;
        assert_int_equal(chunk_read_signature(file, &reader, "it", &refusal),
                         is_read ? writer.version : 0);
        assert_int_equal(refusal.code, is_read ? ERROR_NONE : ERROR_FORMAT);
        fclose(file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_takes_each_version_in_its_range_and_says_which),
        cmocka_unit_test(what_is_recorded_comes_back),
        cmocka_unit_test(a_file_cut_anywhere_opens_to_its_last_whole_second),
        cmocka_unit_test(any_changed_byte_is_noticed),
        cmocka_unit_test(a_seek_lands_on_its_tick_with_the_frame_then_shown),
        cmocka_unit_test(an_unknown_chunk_is_skipped_only_if_it_is_optional),
        cmocka_unit_test(only_a_recording_is_overwritten)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
