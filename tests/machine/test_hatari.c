// The real Hatari, with Gatecrash and with the small programs beside this file.
#include "machine/saves.h"
#include "machine/st/hatari.h"
#include "stream/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <xxhash.h>

static Machine *machine;
static MachineOutput output;
static Error error;

// With two blank disks, whose second sectors begin with 0x100 and 0x200.
static void open_on(StModel model, const char *path, const char *profile) {
    static uint8_t disk[80 * 9 * 512];
    GameFile game;
    assert_true(game_file_read(&game, path, &error));
    for (disk[512] = 1; disk[512] <= 2; disk[512]++)
        assert_true(
            game_file_add_disks(&game, scratch_write("disk.st", disk, sizeof disk), &error));
    machine = hatari_open(&(HatariOptions){.program = "hatari",
                                           .plugin = RUNTIME "/hatari-plugin.so",
                                           .game = &game,
                                           .model = model,
                                           .profile = profile,
                                           .modules = RUNTIME "/profiles/lib"},
                          &error);
    game_file_free(&game);
    if (!machine)
        fail_msg("%s", error.message);
}

static void open_game(const char *path, const char *profile) {
    open_on((StModel){0}, path, profile);
}

static int close_game(void **state) {
    (void)state;
    if (machine)
        machine->close(machine);
    machine = NULL;
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    return 0;
}

static StepResult run(int vbls, Input input, bool tentative) {
    StepResult result = STEP_DONE;
    for (int i = 0; i < vbls && result == STEP_DONE; i++)
        result = machine->step(machine, &input, tentative, &output, &error);
    return result;
}

// Of everything that comes out, over random input.
static uint64_t hash_of_run(uint64_t seed, int vbls) {
    uint64_t hash = 0;
    for (int i = 0; i < vbls; i++) {
        assert_int_equal(run(1, (Input){.buttons = random_next(&seed) % 32}, false), STEP_DONE);
        const Screen *screen = &output.screen;
        hash = XXH3_64bits_withSeed(screen->picture,
                                    sizeof(Colour) * screen->width * screen->height, hash);
        hash = XXH3_64bits_withSeed(output.sound, sizeof(int16_t[2]) * output.sound_pairs,
                                    hash + screen->vbl);
        size_t offset = 0;
        for (const Command *command;
             (command = command_next(screen->commands, screen->commands_size, &offset));)
            hash =
                XXH3_64bits_withSeed(&command->quad.anchor, sizeof(Vec2), hash + command->quad.id);
    }
    size_t size;
    const uint8_t *ram = machine->memory(machine, &size, &error);
    return XXH3_64bits_withSeed(ram, size, hash);
}

static void a_snapshot_brings_back_ram_picture_sound_and_identities(void **state) {
    open_game(RUNTIME "/gatecrash.prg", RUNTIME "/profiles/gatecrash.lua");
    uint64_t start = hash_of_run(1, 250);
    assert_true(output.game_found);
    assert_true(machine->save(machine, 3, &error));
    uint64_t first = hash_of_run(2, 200);
    assert_true(machine->restore(machine, 3, &error));
    assert_int_not_equal(hash_of_run(3, 200), first);
    assert_true(machine->restore(machine, 3, &error));
    assert_int_equal(hash_of_run(2, 200), first);
    assert_false(machine->restore(machine, 4, &error));

    close_game(state);
    open_game(RUNTIME "/gatecrash.prg", RUNTIME "/profiles/gatecrash.lua");
    assert_int_equal(hash_of_run(1, 250), start);
}

// Snapshots share the pages that have rested, which then must be written or restored again.
static void many_snapshots_come_back_in_any_order(void **state) {
    (void)state;
    enum { SLOTS = 12, VBLS = 5 };
    uint64_t seed = 5, sequels[SLOTS] = {0};
    open_game(RUNTIME "/gatecrash.prg", RUNTIME "/profiles/gatecrash.lua");
    hash_of_run(1, 2);
    for (int round = 0; round < 150; round++) {
        int slot = random_between(&seed, 0, SLOTS - 1);
        if (sequels[slot] && round % 4 == 0) {
            assert_true(machine->restore(machine, slot, &error));
            assert_int_equal(hash_of_run(slot, VBLS), sequels[slot]);
            continue;
        }
        hash_of_run(round, VBLS);
        for (int again = random_between(&seed, 1, 20); again; again--)
            assert_true(machine->save(machine, slot, &error));
        sequels[slot] = hash_of_run(slot, VBLS);
    }
}

static void a_second_of_vbls_brings_a_second_of_sound(void **state) {
    (void)state;
    open_game(RUNTIME "/gatecrash.prg", NULL);
    run(100, (Input){0}, false);
    double start = output.screen.time;
    int pairs = 0, loudest = 0;
    for (int i = 0; i < 200; i++) {
        run(1, (Input){0}, false);
        pairs += output.sound_pairs;
        loudest = abs(output.sound[0]) > loudest ? abs(output.sound[0]) : loudest;
    }
    assert_float_equal(output.screen.time - start, 4, 1e-6);
    assert_in_range(pairs, 4 * SOUND_RATE - 5, 4 * SOUND_RATE + 5);
    assert_true(loudest > 500);
}

static void a_snapshot_survives_a_change_of_resolution(void **state) {
    (void)state;
    open_game(PROGRAMS "/modes.prg", NULL);
    int widths = 0;
    for (int i = 0; i < 12; i++) {
        run(1, (Input){0}, false);
        widths |= output.screen.width;
        assert_true(machine->save(machine, 0, &error));
        uint64_t first = hash_of_run(1, 4);
        assert_true(machine->restore(machine, 0, &error));
        assert_int_equal(hash_of_run(1, 4), first);
    }
    assert_int_equal(widths, 320 | 640);
}

static void a_tentative_step_stops_short_of_a_file(void **state) {
    (void)state;
    open_game(PROGRAMS "/files.prg", NULL);
    run(2, (Input){0}, false);
    assert_true(machine->save(machine, 0, &error));
    assert_int_equal(run(30, (Input){0}, true), STEP_BLOCKED);
    assert_int_equal(run(1, (Input){0}, false), STEP_FAILED);
    assert_true(machine->restore(machine, 0, &error));
    assert_int_equal(run(30, (Input){0}, false), STEP_DONE);
    assert_int_equal(output.screen.vbl, 32);
    assert_false(machine->restore(machine, 0, &error));
    assert_contains(error.message, "used a file");
}

static void keys_and_joystick_reach_the_st(void **state) {
    (void)state;
    open_game(PROGRAMS "/echo.prg", NULL);
    run(50, (Input){0}, false);
    static const char *const presses[] = {"key:a", "key:f10", "key:undo", "left"};
    for (int i = 0; i < 4; i++) {
        Input input = {0};
        assert_true(input_hold_named(&input, presses[i]));
        run(5, input, false);
        run(5, (Input){0}, false);
    }
    static const uint8_t wanted[] = {0x1e, 0x9e, 0x44, 0xc4, 0x61, 0xe1, 0xff, 0x04, 0xff, 0x00};
    size_t size;
    const uint8_t *ram = machine->memory(machine, &size, &error);
    assert_non_null(memmem(ram + 0x40000, 32, wanted, sizeof wanted));
}

static void the_second_joystick_reaches_the_st(void **state) {
    (void)state;
    open_game(PROGRAMS "/sticks.prg", NULL);
    run(50, (Input){0}, false);
    run(5, (Input){.other_pads = {BUTTON_RIGHT | BUTTON_FIRE}}, false);
    run(5, (Input){BUTTON_UP}, false);
    static const uint8_t wanted[] = {0xfe, 0x88, 0xfe, 0x00, 0xff, 0x01};
    size_t size;
    const uint8_t *ram = machine->memory(machine, &size, &error);
    assert_non_null(memmem(ram + 0x40000, 32, wanted, sizeof wanted));
}

static const uint8_t *results(void) {
    size_t size;
    return machine->memory(machine, &size, &error) + 0x40000;
}

static void the_mouse_reaches_the_st_once(void **state) {
    (void)state;
    open_game(PROGRAMS "/echo.prg", NULL);
    run(50, (Input){0}, false);
    assert_true(machine->save(machine, 0, &error));
    run(5, (Input){.mouse_x = 50}, true);
    assert_true(machine->restore(machine, 0, &error));
    run(1, (Input){.mouse_x = 3, .mouse_y = -2}, false);
    run(3, (Input){0}, false);
    run(3, (Input){.buttons = BUTTON_MOUSE_LEFT}, false);
    run(3, (Input){.buttons = BUTTON_MOUSE_RIGHT}, false);
    const uint8_t *first = memchr(results(), 0xf8, 16);
    assert_non_null(first);
    assert_memory_equal(first, ((uint8_t[]){0xf8, 3, 0xfe, 0xfa, 0, 0}), 6);
    assert_non_null(memmem(first, 16, (uint8_t[]){0xf9, 0, 0}, 3));
}

static StepResult press(const char *key, bool tentative) {
    Input input = {0};
    assert_true(input_hold_named(&input, key));
    StepResult result = run(30, input, tentative);
    return result == STEP_DONE ? run(3, (Input){0}, tentative) : result;
}

static int word_read_by(const char *key) {
    assert_int_equal(press(key, false), STEP_DONE);
    return results()[0] << 8 | results()[1];
}

static bool has_saves(void) {
    json_t *saves = machine->saves(machine, &error);
    assert_non_null(saves);
    bool any = !saves_are_empty(saves);
    json_decref(saves);
    return any;
}

static void disks_change_places_and_a_snapshot_takes_that_back(void **state) {
    (void)state;
    open_game(PROGRAMS "/floppy.prg", NULL);
    run(50, (Input){0}, false);
    assert_int_equal(word_read_by("key:a"), 0x100);
    assert_int_equal(word_read_by("key:b"), 0x200);
    assert_true(machine->save(machine, 0, &error));
    press("disk:2", false);
    assert_int_equal(word_read_by("key:a"), 0x200);
    assert_int_equal(word_read_by("key:b"), 0x100);
    assert_true(machine->restore(machine, 0, &error));
    assert_int_equal(word_read_by("key:a"), 0x100);
    assert_int_equal(press("disk:3", false), STEP_FAILED);
    assert_contains(error.message, "the game has 2");
}

static void only_a_real_step_writes_a_disk(void **state) {
    (void)state;
    open_game(PROGRAMS "/floppy.prg", NULL);
    run(50, (Input){0}, false);
    assert_int_equal(word_read_by("key:a"), 0x100);
    assert_true(machine->save(machine, 0, &error));
    assert_int_equal(press("key:w", true), STEP_BLOCKED);
    assert_true(machine->restore(machine, 0, &error));
    assert_int_equal(word_read_by("key:a"), 0x100);
    assert_false(has_saves());

    press("key:w", false);
    assert_true(has_saves());
    assert_false(machine->restore(machine, 0, &error));
    press("disk:2", false);
    assert_int_equal(word_read_by("key:a"), 0x200);
    assert_int_equal(word_read_by("key:b"), 0x101);
}

static void an_ste_has_more_colours_a_blitter_scrolling_and_dma_sound(void **state) {
    (void)state;
    open_on((StModel){.ste = true}, PROGRAMS "/ste.prg", NULL);
    run(20, (Input){0}, false);
    for (int x = 0; x < 64; x++)
        assert_int_equal(output.screen.picture[x], x >= 27 && x < 43 ? 0xffffffff : 0xff111111);
    int loudest = 0;
    for (int i = 0; i < output.sound_pairs * 2; i++)
        loudest = abs(output.sound[i]) > loudest ? abs(output.sound[i]) : loudest;
    assert_true(loudest > 4000);
    assert_true(machine->save(machine, 0, &error));
    uint64_t first = hash_of_run(1, 10);
    assert_true(machine->restore(machine, 0, &error));
    assert_int_equal(hash_of_run(1, 10), first);
}

static void assert_four_seconds_in(int vbls) {
    run(100, (Input){0}, false);
    double start = output.screen.time;
    int pairs = 0;
    for (int i = 0; i < vbls; i++) {
        run(1, (Input){0}, false);
        pairs += output.sound_pairs;
    }
    assert_float_equal(output.screen.time - start, 4, 1e-6);
    assert_in_range(pairs, 4 * SOUND_RATE - 5, 4 * SOUND_RATE + 5);
}

static void time_and_sound_keep_step_at_60_and_71_hz(void **state) {
    open_game(PROGRAMS "/sixty.prg", NULL);
    assert_four_seconds_in(4 * 60);
    close_game(state);
    open_on((StModel){.mono = true}, PROGRAMS "/echo.prg", NULL);
    assert_four_seconds_in(4 * 71);
    assert_int_equal(output.screen.height, 400);
}

static void the_room_on_drive_c_is_not_that_of_the_host(void **state) {
    (void)state;
    open_game(PROGRAMS "/room.prg", NULL);
    run(10, (Input){0}, false);
    // Free and all clusters, of 1 KiB.
    assert_memory_equal(results(), ((uint8_t[]){0, 0, 0x40, 0, 0, 0, 0x80, 0}), 8);
}

static void a_hang_is_reported(void **state) {
    (void)state;
    open_game(PROGRAMS "/hang.prg", NULL);
    bool goes_on = machine && strcmp(machine->emulator, "Hatari 2.4.1") != 0;
    assert_int_equal(run(10, (Input){0}, false), goes_on ? STEP_DONE : STEP_FAILED);
    if (goes_on)
        return;
    assert_contains(error.message, "ST has hung");
    assert_int_equal(run(1, (Input){0}, false), STEP_FAILED);
}

static void a_halted_cpu_is_reported(void **state) {
    (void)state;
    open_game(PROGRAMS "/crash.prg", NULL);
    assert_int_equal(run(10, (Input){0}, false), STEP_FAILED);
    assert_contains(error.message, "ST has crashed");
}

#define TEST(name) cmocka_unit_test_teardown(name, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_snapshot_brings_back_ram_picture_sound_and_identities),
        TEST(a_second_of_vbls_brings_a_second_of_sound),
        TEST(many_snapshots_come_back_in_any_order),
        TEST(a_snapshot_survives_a_change_of_resolution),
        TEST(a_tentative_step_stops_short_of_a_file),
        TEST(keys_and_joystick_reach_the_st),
        TEST(the_second_joystick_reaches_the_st),
        TEST(the_mouse_reaches_the_st_once),
        TEST(disks_change_places_and_a_snapshot_takes_that_back),
        TEST(only_a_real_step_writes_a_disk),
        TEST(an_ste_has_more_colours_a_blitter_scrolling_and_dma_sound),
        TEST(time_and_sound_keep_step_at_60_and_71_hz),
        TEST(the_room_on_drive_c_is_not_that_of_the_host),
        TEST(a_hang_is_reported),
        TEST(a_halted_cpu_is_reported)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
