#include "base/numbers.h"
#include "machine/st/profile/profile.h"
#include "stream/readings.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { RAM = 1 << 17, BASE = 0x400, HOOK = 0x10 };

static uint8_t ram[RAM];
static uint32_t registers[16];
static _Alignas(Command) uint8_t bytes[1 << 20];
static CommandList commands;
static Profile *profile;
static Error error;
static const Guest guest = {ram, RAM, registers};

static int unload(void **state) {
    (void)state;
    profile_destroy(profile);
    profile = NULL;
    return 0;
}

static bool load(const char *text) {
    unload(NULL);
    profile = profile_load(
        scratch_text("a profile with a very long name, which Lua would cut short.lua", text),
        MODULES, &error);
    return profile != NULL;
}

static void place_game(uint32_t base) {
    memset(ram, 0, RAM);
    memcpy(ram + base + 2, (uint8_t[]){0xca, 0xfe, 0xba, 0xbe}, 4);
    memcpy(ram + base + 0x100, (uint8_t[]){1, 2, 3, 4}, 4);
}

static bool run_hook(void) {
    commands = (CommandList){bytes, 0, sizeof bytes};
    return profile_run_hook(profile, BASE + HOOK, &error);
}

// The body is on line 2.
static void prepare(const char *body) {
    char text[1024];
    snprintf(text, sizeof text,
             "local count, kept = 0, require('kept'); local function hook(base)\n%s\nend\nreturn { "
             "api = 1, name = 'Test', "
             "signature = { [2] = 'CAFE babe', [0x100] = '01020304' }, hooks = { [%d] = hook } }",
             body, HOOK);
    assert_true(load(text));
    assert_true(profile_attach(profile, &guest, &commands, &error));
    place_game(BASE);
    commands = (CommandList){bytes, 0, sizeof bytes};
    assert_true(profile_end_vbl(profile, &error));
}

static const Command *command_number(int number) {
    size_t offset = 0;
    const Command *command = NULL;
    for (int i = 0; i <= number; i++)
        command = command_next(bytes, commands.size, &offset);
    assert_non_null(command);
    return command;
}

static const char *printed(void) {
    assert_true(run_hook());
    return (const char *)command_payload(command_number(0));
}

static void faults_in_a_hook_name_the_file_and_line(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"missing()", "global 'missing'"},
        {"error({})", "table"},
        {"while true do end", "endless loop"},
        {"while true do pcall(function() while true do end end) end", "endless loop"},
        {"local function deeper() return 1 + deeper() end deeper()", ""},
        {"io.open('/etc/passwd')", "global 'io'"},
        {"os.execute('true')", "global 'os'"},
        {"load('return 1')", "global 'load'"},
        {"package.loadlib('libc.so.6', 'puts')", "global 'package'"},
        {"require('late')", "only while the profile loads"},
        {"setmetatable({}, { __gc = function() while true do end end })", "__gc"},
        {"print(cpu.d8)", "no register 'd8'"},
        {"image.indexed({ width = 2, height = 2, pixels = 'abc' })", "4 bytes"},
        {"draw.object({ ink = 1, flipx = true })", "unknown field 'flipx'"},
        {"draw.object({ ink = 1, flip_x = 0 })", "true or false"},
        {"draw.object({ ink = 1, x = 0 / 0 })", "'x' must be a number"},
        {"draw.object({ ink = 1, alpha = 9 })", "addition"},
        {"draw.object({ x = 1 })", "needs an 'image'"},
        {"channel.new():start(channel.clock(1), { scale = 'big' })", "'scale' must be a number"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        prepare(faults[i][0]);
        assert_false(run_hook());
        assert_int_equal(error.code, ERROR_PROFILE);
        assert_contains(error.message,
                        "/a profile with a very long name, which Lua would cut short.lua:2: ");
        assert_contains(error.message, faults[i][1]);
    }
}

static void a_value_that_makes_no_sense_costs_only_that_call(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"ram.u32(0x1fffe)", "$1fffe goes outside RAM"},
        {"ram.bytes(0, -1)", "outside RAM"},
        {"image.planar({ address = 0x1ff00, width = 16, height = 40 })", "outside RAM"},
        {"image.planar({ address = 0, width = 16385, height = 1 })", "from 1 to 16384"},
        {"draw.canvas(0x1f000)", "outside RAM"},
        {"draw.object({ ink = 1, x = 1 << 31 })", "'x' must be a number within"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        prepare(faults[i][0]);
        assert_contains(printed(), "short.lua:2: ");
        assert_contains(printed(), faults[i][1]);
        assert_int_equal(command_number(0)->kind, COMMAND_FAULT);
        assert_int_equal(command_number(0)->hook.offset, HOOK);
    }
    prepare("pcall(ram.u8, -1); while true do end");
    assert_false(run_hook());
}

static void memory_is_limited(void **state) {
    (void)state;
    prepare("local kept = {}; for i = 1, 40 do kept[i] = string.rep('x', 1000000 + i) end");
    assert_true(run_hook());
    prepare("local kept = {}; for i = 1, 70 do kept[i] = string.rep('x', 1000000 + i) end");
    assert_false(run_hook());
    assert_contains(error.message, "short.lua:1: the profile needs more than its 64 MiB");
}

static void faults_in_loading_are_named(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"\n\nreturn {", "short.lua:3: "},
        {"\nwhile true do end", "short.lua:2: still running"},
        {"ram.u8(0)", "only inside a hook"},
        {"require('../x')", "no module name"},
        {"require('absent')", "no module absent.lua"},
        {"", "returning a table"},
        {"\x1bLua", "binary"},
        {"return { api = 2, novelty = 1 }", "needs API 2"},
        {"return { api = 1, name = 'x', hooks = {} }", "needs a 'signature'"},
        {"return { api = 1, name = 'x', fixed = true, hooks = { [3] = print } }", "even offset"},
        {"return { api = 1, name = 'x', signature = { [0] = 'abc' } }", "hexadecimal"},
        {"return { api = 1, name = 'x', fingerprints = { 'abc' } }", "40 hexadecimal"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        assert_false(load(faults[i][0]));
        assert_int_equal(error.code, ERROR_PROFILE);
        assert_contains(error.message, faults[i][1]);
    }
}

static void a_file_from_windows_loads_with_its_module(void **state) {
    (void)state;
    mkdir(scratch_path("lib"), 0700);
    scratch_text("lib/names.lua", "\xef\xbb\xbfreturn 'Named'\r\n");
    assert_true(load(
        "\xef\xbb\xbfreturn {\r\n\tapi = 1, name = require('names'), fixed = true, hooks = {},\r\n"
        "fingerprints = { 'ABCDEF0123456789ABCDEF0123456789ABCDEF01' } }\r\n"));
    assert_string_equal(profile_name(profile), "Named");
    assert_true(profile_has_fingerprint(profile, "abcdef0123456789abcdef0123456789abcdef01"));
    assert_false(profile_has_fingerprint(profile, "abcdef0123456789abcdef0123456789abcdef02"));
}

static void hooks_follow_the_game_when_it_moves(void **state) {
    (void)state;
    prepare("print(base)");
    const uint8_t *map = profile_hook_map(profile);
    assert_true(hook_map_has(map, BASE + HOOK));
    assert_false(hook_map_has(map, BASE + HOOK + 2));
    assert_string_equal(printed(), "1024");
    place_game(0x9002);
    // Half a signature, as in a disk buffer, is not the game.
    memcpy(ram + 0x202, ram + 0x9004, 4);
    assert_true(profile_end_vbl(profile, &error));
    assert_true(hook_map_has(map, 0x9002 + HOOK));
    assert_false(hook_map_has(map, BASE + HOOK) || hook_map_has(map, 0x200 + HOOK));
    memset(ram, 0, RAM);
    assert_true(profile_end_vbl(profile, &error));
    assert_false(profile_is_located(profile) || hook_map_has(map, 0x9002 + HOOK));
}

static void an_overlay_is_hooked_only_while_its_code_is_there(void **state) {
    (void)state;
    assert_true(
        load("return { api = 1, name = 'Test', signature = { [2] = 'cafebabe' }, hooks = {},"
             "overlays = { { signature = { [0] = '0badf00d' },"
             "hooks = { [4] = function(base) print(base) end } } } }"));
    assert_true(profile_attach(profile, &guest, &commands, &error));
    place_game(BASE);
    commands = (CommandList){bytes, 0, sizeof bytes};
    assert_true(profile_end_vbl(profile, &error));
    assert_false(hook_map_has(profile_hook_map(profile), BASE + HOOK));
    memcpy(ram + BASE + HOOK - 4, (uint8_t[]){0x0b, 0xad, 0xf0, 0x0d}, 4);
    assert_true(profile_end_vbl(profile, &error));
    assert_true(hook_map_has(profile_hook_map(profile), BASE + HOOK));
    assert_string_equal(printed(), "1036");
    // Loaded over in the middle of a VBL.
    ram[BASE + HOOK - 4] = 0;
    assert_true(run_hook());
    assert_int_equal(commands.size, 0);
}

static void registers_and_ram_are_read_as_the_68000_has_them(void **state) {
    (void)state;
    prepare("print(cpu.d1, cpu.d1w, cpu.a7, ram.u16(base + 2), ram.s16(base + 2), ram.s8(base + 2),"
            " ram.u32(0xff000000 + base + 2), ram.s32(base + 2), #ram.bytes(0, 5))");
    registers[1] = 0x8001fffe;
    registers[15] = 77;
    assert_string_equal(printed(),
                        "2147614718\t-2\t77\t51966\t-13570\t-54\t3405691582\t-889275714\t5");
}

static void observed_bytes_are_passed_on_by_name(void **state) {
    (void)state;
    prepare("observe('mark', ram.bytes(base + 2, 4) .. '\\0'); observe(('x'):rep(32), '')");
    assert_false(run_hook());
    assert_non_null(strstr(error.message, "at most 31 letters"));
    Readings readings = {command_payload(command_number(0)), command_number(0)->width};
    assert_int_equal(readings_find(readings, "mark").left, 5);
    assert_memory_equal(readings_find(readings, "mark").next, "\xca\xfe\xba\xbe", 5);
    assert_true(readings_find(readings, "mar").failed);
    readings.size--;
    assert_true(readings_find(readings, "mark").failed);
}

static void a_restored_profile_forgets_what_came_after(void **state) {
    (void)state;
    prepare("count = count + 1; print(count); junk = string.rep('x', count * 50000)");
    assert_string_equal(printed(), "1");
    size_t size;
    void *place = profile_state(profile, &size);
    void *saved = memcpy(malloc(size), place, size);
    for (int i = 0; i < 20; i++)
        printed();
    memcpy(place, saved, size);
    free(saved);
    assert_string_equal(printed(), "2");
}

static void a_slot_has_a_new_identity_once_it_is_renewed(void **state) {
    (void)state;
    prepare(
        "for _, quad in ipairs({ { slot = 5 }, { slot = 5 }, { slot = 5, part = 1 }, { hint = 6 } "
        "}) do"
        " quad.ink = 1; draw.object(quad) end; draw.renew(5); draw.object({ ink = 1, slot = 5 })");
    assert_true(run_hook());
    uint64_t first = command_number(0)->quad.id;
    assert_int_equal(command_number(1)->quad.id, first);
    assert_int_not_equal(command_number(2)->quad.id, first);
    assert_int_equal(command_number(0)->quad.flags, 0);
    assert_int_equal(command_number(3)->quad.flags, QUAD_GUESSED_ID);
    assert_int_not_equal(command_number(4)->quad.id, first);
}

static void a_quad_brings_its_pixels_and_what_lay_beneath(void **state) {
    (void)state;
    prepare("draw.canvas(0x8000); draw.object({ x = 1, y = 1, origin_x = 2, image = image.planar({"
            " address = 0x2000, width = 3, height = 1, planes = 2, transparent = 0, colours = { 0, "
            "9, 8, 7 } }) })");
    ram[0x2000] = 0xa0;
    ram[0x2002] = 0x20;
    ram[0x8000 + 160 + 6] = 0x40;
    assert_true(run_hook());
    const Command *command = command_number(0);
    assert_memory_equal(command_payload(command), ((uint8_t[]){9, IMAGE_CLEAR, 7}), 3);
    assert_memory_equal(&command->beneath, (&(Box){0, 1, 2, 2}), sizeof(Box));
    assert_memory_equal(command_beneath(command), ((uint8_t[]){0, 8}), 2);
}

static void a_kept_quad_lasts_until_it_is_withdrawn(void **state) {
    (void)state;
    prepare("count = count + 1; if count == 1 then kept.keep('logo', { ink = 1 }); "
            "kept.keep('sign', { ink = 2 }) end;"
            " if count == 3 then kept.withdraw('logo') end; kept.draw()");
    for (int frame = 1; frame <= 3; frame++) {
        assert_true(run_hook());
        assert_int_equal(commands.size, (frame < 3 ? 2 : 1) * sizeof(Command));
        assert_int_equal(command_number(0)->quad.ink, frame < 3 ? 1 : 2);
        assert_int_equal(command_number(0)->quad.motion, CLASS_HUD);
    }
}

static void conditions_go_with_each_frame_until_they_change(void **state) {
    (void)state;
    prepare("count = count + 1; if count ~= 2 then draw.condition('level', count) end; "
            "draw.present(0x8000)");
    assert_string_equal(printed(), "level=1");
    assert_string_equal(printed(), "level=1");
    assert_string_equal(printed(), "level=3");
}

static void a_start_records_its_target_and_bumps_the_generation(void **state) {
    (void)state;
    prepare("local c, clock = channel.new(), channel.clock(0.5, 'out'); local q = { ink = 1, "
            "channel = c }"
            " draw.hud(q) c:start(clock, { scale = '150%', alpha = 3 }) draw.hud(q)"
            " c:start(clock, { x = 4 }) draw.hud(q)");
    assert_true(run_hook());
    for (int i = 0; i < 3; i++)
        assert_int_equal(command_number(i)->quad.channel.generation, i);
    const Channel *last = &command_number(2)->quad.channel;
    assert_true(last->handle && last->target.scale == 1.5f && last->target.alpha == 3 &&
                last->target.offset.x == 4 && last->duration == 0.5f && last->easing == EASE_OUT);
}

#define TEST(name) cmocka_unit_test_teardown(name, unload)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(faults_in_a_hook_name_the_file_and_line),
                                       TEST(a_value_that_makes_no_sense_costs_only_that_call),
                                       TEST(memory_is_limited),
                                       TEST(faults_in_loading_are_named),
                                       TEST(a_file_from_windows_loads_with_its_module),
                                       TEST(hooks_follow_the_game_when_it_moves),
                                       TEST(an_overlay_is_hooked_only_while_its_code_is_there),
                                       TEST(registers_and_ram_are_read_as_the_68000_has_them),
                                       TEST(observed_bytes_are_passed_on_by_name),
                                       TEST(a_restored_profile_forgets_what_came_after),
                                       TEST(a_slot_has_a_new_identity_once_it_is_renewed),
                                       TEST(a_quad_brings_its_pixels_and_what_lay_beneath),
                                       TEST(a_kept_quad_lasts_until_it_is_withdrawn),
                                       TEST(conditions_go_with_each_frame_until_they_change),
                                       TEST(a_start_records_its_target_and_bumps_the_generation)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
