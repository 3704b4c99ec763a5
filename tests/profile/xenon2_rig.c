#include "xenon2_rig.h"

#include "base/numbers.h"
#include "capture/capture.h"
#include "machine/st/profile/profile.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

uint32_t registers[16];
Guest guest = {ram, ST_RAM, registers};
static _Alignas(Command) uint8_t bytes[4 << 20];
static CommandList commands;
static Profile *profile;
static Capture *capture;
const Frame *frame;
static Error error;
char said[SAID_SIZE];
uint32_t back;
bool pointer_names_front;

int stop(void **state) {
    (void)state;
    profile_destroy(profile);
    capture_destroy(capture);
    frame_release(frame);
    profile = NULL, capture = NULL, frame = NULL;
    return 0;
}

static void run_profile_vbl(void) {
    assert_true(profile_end_vbl(profile, &error));
    size_t offset = 0;
    for (const Command *command; (command = command_next(bytes, commands.size, &offset));)
        if (command->kind == COMMAND_NOTE || command->kind == COMMAND_FAULT)
            snprintf(said + strlen(said), sizeof said - strlen(said), "%s\n",
                     command_payload(command));
}

bool is_recognised_within(int vbls) {
    for (int i = 0; i < vbls; i++, commands.size = 0)
        run_profile_vbl();
    return profile_is_located(profile);
}

void start(uint64_t seed) {
    stop(NULL);
    stand_in_lay_data(seed);
    memset(registers, 0, sizeof registers);
    said[0] = 0;
    pointer_names_front = false;
    back = guest.screens[1] = FIRST_SCREEN;
    guest.screens[0] = SECOND_SCREEN;
    commands = (CommandList){bytes, 0, sizeof bytes};
    assert_non_null(profile = profile_load(PROFILES "/xenon2.lua", PROFILES "/lib", &error));
    assert_non_null(capture = capture_create(CAPTURE_ALL, 0, &error));
    assert_true(profile_attach(profile, &guest, &commands, &error));
}

bool is_hooked(uint32_t address) {
    return hook_map_has(profile_hook_map(profile), address);
}

void reach(uint32_t address) {
    guest.pc = address;
    assert_true(is_hooked(address));
    if (!profile_run_hook(profile, address, &error))
        fail_msg("%s", error.message);
}

static void show_vbl(void) {
    static Colour palette[16], picture[SCREEN_LINES * SCREEN_COLUMNS];
    for (int i = 0; i < COUNT_OF(palette); i++)
        palette[i] = 0xff000000 | i * 0x0f0b07;
    for (int i = 0; i < COUNT_OF(picture); i++)
        picture[i] =
            palette[screen_pixel(guest.screens[0], i % SCREEN_COLUMNS, i / SCREEN_COLUMNS)];
    run_profile_vbl();
    Screen screen = {.width = SCREEN_COLUMNS,
                     .height = SCREEN_LINES,
                     .picture = picture,
                     .palette = palette,
                     .colour_count = COUNT_OF(palette),
                     .buffer = guest.screens[0],
                     .commands = bytes,
                     .commands_size = commands.size};
    const Frame *taken;
    assert_true(capture_take(capture, &screen, &taken, &error));
    assert_true(capture_complete(capture, &taken, NULL, &error));
    commands.size = 0;
    if (taken) {
        frame_release(frame);
        frame = taken;
    }
}

void flip(void) {
    reach(WAIT_AND_SWAP);
    show_vbl();
    guest.screens[1] = guest.screens[0];
    guest.screens[0] = back;
    back = guest.screens[1];
    put_long(SCREEN_POINTER, pointer_names_front ? guest.screens[0] : back);
    show_vbl();
}

int draw_scenery(int top, int cursor) {
    reach(BACKDROP_ADVANCE);
    paint_backdrop(back, cursor);
    reach(STARS_DRAW);
    int stars = paint_stars(back);
    paint_map(back, top);
    return stars;
}

void end_play_frame(int top) {
    put_word(CAMERA_SCROLL, top - 3);
    put_word(CAMERA_APPLIED, 3);
    flip();
}

void start_playing(uint64_t seed) {
    start(seed);
    stand_in_lay_code(ABSOLUTE_SHORT, NOWHERE, 0);
    put_word(CLIP_BOTTOM, CLIP);
    assert_true(is_recognised_within(1));
    draw_scenery(0, 0);
    end_play_frame(0);
}

uint32_t object_at(int slot) {
    return OBJECTS + 64 * slot;
}

void announce(uint32_t hook, int slot) {
    registers[A0] = object_at(slot);
    reach(hook);
}

void blit(uint32_t routine, int slot, int x, int y) {
    put_long(object_at(slot) + 0x16, SPRITE);
    put_word(object_at(slot) + 0x20, x);
    put_word(object_at(slot) + 0x24, y);
    registers[A0] = SPRITE;
    registers[0] = 0xabcd0000 | (uint16_t)x;
    registers[1] = 0x12340000 | (uint16_t)y;
    reach(routine);
    paint_sprite(back, x, y, CLIP, routine == FLASH_BLIT ? 7 : 0);
}

int count_of(MotionClass motion) {
    int count = 0;
    for (int i = 0; i < frame->scene.quad_count; i++)
        count += frame->scene.quads[i].motion == motion;
    return count;
}

Quad quad_of(MotionClass motion, int number) {
    for (int i = 0; i < frame->scene.quad_count; i++)
        if (frame->scene.quads[i].motion == motion && !number--)
            return frame->scene.quads[i];
    fail_msg("too few quads of class %s", motion_class_name(motion));
    return (Quad){0};
}
