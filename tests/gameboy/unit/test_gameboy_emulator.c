// mGBA runs a cartridge that only waits, and the tests write to its hardware.
#include "capture/capture.h"
#include "machine/gameboy/battery.h"
#include "machine/gameboy/describe.h"
#include "motion/meter.h"
#include "support/test.h"

enum { ROM_SIZE = 32 << 10, COMMANDS_SIZE = 1 << 20, WITH_CLOCK = 0x10, PLAIN = 0 };

static Emulator *power_on(bool colour, uint8_t type) {
    static uint8_t rom[ROM_SIZE] = {[0x100] = 0x18, 0xfe, [0x149] = 2};
    rom[0x143] = colour ? 0x80 : 0;
    rom[0x147] = type;
    Emulator *emulator = calloc(1, sizeof *emulator);
    assert_true(emulator_open(emulator, &(Buffer){rom, sizeof rom}, &(Error){0}));
    emulator->beam.is_true_to_hardware = true;
    emulator_run(emulator, 0);
    return emulator;
}

static void power_off(Emulator *emulator) {
    emulator_close(emulator);
    free(emulator);
}

static void poke(Emulator *emulator, int address, int value) {
    emulator->core->busWrite8(emulator->core, address, (uint8_t)value);
}

static void poke_register(Emulator *emulator, int number, int value) {
    poke(emulator, GB_BASE_IO + number, value);
}

// Sprites crowd together, so that they overlap and exceed ten to a line.
static void scramble(Emulator *emulator, uint64_t *seed) {
    struct GBVideo *video = &emulator->gb->video;
    for (int i = 0; i < GB_SIZE_VRAM; i++)
        video->vram[i] = (uint8_t)random_next(seed);
    int side = random_between(seed, 30, 170);
    for (int i = 0; i < GB_VIDEO_MAX_OBJ; i++)
        video->oam.obj[i] =
            (struct GBObj){random_between(seed, 0, side), random_between(seed, 0, side),
                           random_next(seed), random_next(seed)};
    const int registers[] = {GB_REG_SCX, GB_REG_SCY,  GB_REG_WX,  GB_REG_WY,
                             GB_REG_BGP, GB_REG_OBP0, GB_REG_OBP1};
    for (size_t i = 0; i < sizeof registers / sizeof *registers; i++)
        poke_register(emulator, registers[i], (int)random_next(seed));
    for (int i = 0; i < 2 * PALETTE_SIZE; i++) {
        poke_register(emulator, i % 2 ? GB_REG_BCPS : GB_REG_OCPS, i / 2);
        poke_register(emulator, i % 2 ? GB_REG_BCPD : GB_REG_OCPD, (int)random_next(seed));
    }
    poke_register(emulator, GB_REG_LCDC, (int)random_next(seed) | 0x82);
}

typedef struct {
    Hindsight hindsight;
    CommandList commands;
    Capture *capture;
} Viewer;

static Viewer open_viewer(void) {
    return (Viewer){.commands = {malloc(COMMANDS_SIZE), .capacity = COMMANDS_SIZE},
                    .capture = capture_create(CAPTURE_ALL, 0, &(Error){0})};
}

static void close_viewer(Viewer *viewer) {
    capture_destroy(viewer->capture);
    free(viewer->commands.bytes);
}

// A new reference, or NULL if nothing has changed.
static const Frame *view(Viewer *viewer, Emulator *emulator) {
    emulator_run(emulator, 0);
    const Raster *raster = &emulator->beam.raster;
    describe_raster(raster, &viewer->hindsight, &viewer->commands);
    Screen screen = {.width = LCD_WIDTH,
                     .height = LCD_HEIGHT,
                     .picture = emulator->beam.picture,
                     .palette = raster->palettes[0],
                     .colour_count = PALETTE_SIZE,
                     .commands = viewer->commands.bytes,
                     .commands_size = viewer->commands.size,
                     .is_described = true};
    const Frame *frame;
    assert_true(capture_take(viewer->capture, &screen, &frame, &(Error){0}));
    assert_true(capture_complete(viewer->capture, &frame, NULL, &(Error){0}));
    return frame;
}

static void quads_alone_make_any_picture(void **state) {
    (void)state;
    uint64_t seed = 8;
    for (int colour = 0; colour < 2; colour++) {
        Emulator *emulator = power_on(colour, PLAIN);
        Viewer viewer = open_viewer();
        for (int round = 0; round < 40; round++) {
            scramble(emulator, &seed);
            const Frame *frame = view(&viewer, emulator);
            assert_true(frame->scene.quad_count >= 20 * 18);
            for (int i = 0; i < frame->scene.quad_count; i++) {
                assert_int_not_equal(frame->scene.quads[i].motion, CLASS_RESIDUAL);
                assert_true(quad_is_valid(&frame->scene.quads[i]));
            }
            frame_release(frame);
        }
        close_viewer(&viewer);
        power_off(emulator);
    }
}

static void a_game_at_20_hz_has_20_frames_though_its_tiles_flicker(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, PLAIN);
    Viewer viewer = open_viewer();
    uint32_t first = 0;
    for (int vbl = 0; vbl < 30; vbl++) {
        poke_register(emulator, GB_REG_SCX, vbl / 3);
        emulator->gb->video.vram[0] = (uint8_t)vbl;
        const Frame *frame = view(&viewer, emulator);
        first = vbl == 3 ? frame->step : first;
        if (vbl > 3)
            assert_int_equal(frame->step, first + vbl / 3 - 1);
        frame_release(frame);
    }
    assert_null(view(&viewer, emulator));
    close_viewer(&viewer);
    power_off(emulator);
}

static void a_blinking_figure_is_led_on_but_counted_only_when_shown(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, PLAIN);
    Viewer viewer = open_viewer();
    Timeline *timeline = timeline_create(MOTION_EXTRAPOLATE, &(Error){0});
    Meter *meter = meter_create(NULL, NULL, &(Error){0});
    memset(emulator->gb->video.vram + 16, 0xff, 16);
    poke_register(emulator, GB_REG_LCDC, 0x93);
    for (int vbl = 0; vbl < 20; vbl++) {
        emulator->gb->video.oam.obj[0] = (struct GBObj){vbl % 2 ? 0 : 50, 20 + vbl, 1};
        poke_register(emulator, GB_REG_SCX, vbl);
        const Frame *frame = view(&viewer, emulator);
        const Quad *last = &frame->scene.quads[frame->scene.quad_count - 1];
        if (vbl >= 2) {
            assert_int_equal(last->anchor.x, 12 + vbl);
            assert_int_equal(last->size.x, vbl % 2 ? 0 : TILE);
        }
        assert_true(meter_take(meter, timeline, &(Tick){.frame = frame}, &(Error){0}));
        frame_release(frame);
    }
    assert_int_equal(meter_figures(meter).objects, 10);
    assert_float_equal(meter_figures(meter).smoothed, 0.9, 1e-6);
    meter_destroy(meter);
    timeline_destroy(timeline);
    close_viewer(&viewer);
    power_off(emulator);
}

// Whatever moves in an update is moved by the timeline as well, and snaps back at the next frame.
static void no_figure_moves_between_game_frames(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, PLAIN);
    Viewer viewer = open_viewer();
    memset(emulator->gb->video.vram + 16, 0xff, 16);
    poke_register(emulator, GB_REG_LCDC, 0x93);
    uint64_t seed = 3;
    Quad landed = {0};
    uint32_t step = 0;
    int updates = 0;
    for (int vbl = 0, x = 80; vbl < 200; vbl++) {
        x += random_between(&seed, -1, 1);
        bool hidden = vbl % 3 && random_between(&seed, 0, 1);
        emulator->gb->video.oam.obj[0] = (struct GBObj){hidden ? 0 : 50, x, 1};
        const Frame *frame = view(&viewer, emulator);
        if (!frame)
            continue;
        const Quad *last = &frame->scene.quads[frame->scene.quad_count - 1];
        if (frame->step != step) {
            landed = *last;
        } else if (last->id && last->id == landed.id) {
            assert_int_equal(last->anchor.x, landed.anchor.x);
            updates++;
        }
        step = frame->step;
        frame_release(frame);
    }
    assert_true(updates > 20);
    close_viewer(&viewer);
    power_off(emulator);
}

static int read_clock_seconds(Emulator *emulator) {
    const int steps[][2] = {{0, 0x0a}, {0x6000, 0}, {0x6000, 1}, {0x4000, 8}};
    for (int i = 0; i < 4; i++)
        poke(emulator, steps[i][0], steps[i][1]);
    return (int)emulator->core->busRead8(emulator->core, GB_BASE_EXTERNAL_RAM);
}

static int shade_at(Emulator *emulator, int x, int y) {
    emulator_run(emulator, 0);
    return (int)(emulator->beam.picture[y * LCD_WIDTH + x] & 0xff);
}

static void the_first_frame_of_a_display_that_comes_on_is_blank(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, PLAIN);
    memset(emulator->gb->video.vram, 0xff, GB_BASE_MAP);
    assert_true(shade_at(emulator, 9, 9) < 40);
    poke_register(emulator, GB_REG_LCDC, 0x11);
    assert_true(shade_at(emulator, 9, 9) > 220);
    poke_register(emulator, GB_REG_LCDC, 0x91);
    assert_true(shade_at(emulator, 9, 9) > 220);
    assert_true(shade_at(emulator, 9, 9) < 40);
    power_off(emulator);
}

static void without_colour_the_sprite_on_the_left_is_in_front(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, PLAIN);
    struct GBVideo *video = &emulator->gb->video;
    memset(video->vram, 0xff, GB_BASE_MAP);
    video->oam.obj[0] = (struct GBObj){56, 52, 1, 0};
    video->oam.obj[1] = (struct GBObj){56, 48, 1, ATTRIBUTE_SECOND_GREYS};
    poke_register(emulator, GB_REG_OBP0, 0xff);
    poke_register(emulator, GB_REG_OBP1, 0);
    poke_register(emulator, GB_REG_LCDC, 0x93);
    assert_true(shade_at(emulator, 46, 44) > 220);
    emulator->beam.is_true_to_hardware = false;
    assert_true(shade_at(emulator, 46, 44) < 40);
    power_off(emulator);
}

static void a_snapshot_holds_sound_clock_and_cartridge_ram(void **state) {
    (void)state;
    Emulator *emulator = power_on(false, WITH_CLOCK);
    poke_register(emulator, GB_REG_NR22, 0xf7);
    poke_register(emulator, GB_REG_NR24, 0x86);
    emulator_run(emulator, 0);
    Buffer snapshot = {0};
    static Resampler heard[2];
    assert_true(emulator_save(emulator, &snapshot));
    for (int round = 0; round < 2; round++) {
        emulator_restore(emulator, &snapshot);
        assert_int_equal(emulator->gb->memory.sram[0]--, 0xff);
        emulator_run(emulator, 0);
        heard[round] = emulator->sound;
        for (int vbl = 0; vbl < 125; vbl++)
            emulator_run(emulator, 0);
        assert_int_equal(read_clock_seconds(emulator), 2);
    }
    assert_in_range(heard[0].pair_count, 727, 750);
    assert_int_not_equal(heard[0].pairs[100][0], 0);
    assert_memory_equal(heard[0].pairs, heard[1].pairs, sizeof(int16_t[727][2]));
    buffer_free(&snapshot);
    power_off(emulator);
}

static void a_square_channel_sounds_after_a_silence_of_any_length(void **state) {
    (void)state;
    for (uint32_t seconds = 200; seconds < 512; seconds += 50) {
        Emulator *emulator = power_on(false, PLAIN);
        poke_register(emulator, GB_REG_NR12, 0);
        emulator->gb->audio.ch2.lastUpdate = (int32_t)(0 - seconds * TICKS_A_SECOND);
        emulator_run(emulator, 0);
        poke_register(emulator, GB_REG_NR21, 0x80);
        poke_register(emulator, GB_REG_NR22, 0xf0);
        poke_register(emulator, GB_REG_NR24, 0x86);
        emulator_run(emulator, 0);
        int edges = 0;
        for (int i = 1; i < emulator->sound.pair_count; i++)
            edges += emulator->sound.pairs[i][0] - emulator->sound.pairs[i - 1][0] > 500;
        assert_true(edges >= 4);
        power_off(emulator);
    }
}

static void the_clock_runs_between_sessions_only_when_told_the_date(void **state) {
    (void)state;
    const int64_t date = 1800000000;
    Emulator *emulator = power_on(false, WITH_CLOCK);
    Buffer save = {0};
    battery_load(emulator, &save, date);
    assert_true(battery_read(emulator, &save));
    power_off(emulator);
    for (int told = 0; told < 2; told++) {
        emulator = power_on(false, WITH_CLOCK);
        battery_load(emulator, &save, told ? date + 42 : 0);
        uint64_t hash = battery_hash(emulator);
        assert_int_equal(read_clock_seconds(emulator), told ? 42 : 0);
        assert_int_equal(battery_hash(emulator), hash);
        power_off(emulator);
    }
    buffer_free(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_alone_make_any_picture),
        cmocka_unit_test(a_game_at_20_hz_has_20_frames_though_its_tiles_flicker),
        cmocka_unit_test(a_blinking_figure_is_led_on_but_counted_only_when_shown),
        cmocka_unit_test(no_figure_moves_between_game_frames),
        cmocka_unit_test(the_first_frame_of_a_display_that_comes_on_is_blank),
        cmocka_unit_test(without_colour_the_sprite_on_the_left_is_in_front),
        cmocka_unit_test(a_snapshot_holds_sound_clock_and_cartridge_ram),
        cmocka_unit_test(a_square_channel_sounds_after_a_silence_of_any_length),
        cmocka_unit_test(the_clock_runs_between_sessions_only_when_told_the_date)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
