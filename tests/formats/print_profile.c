#include "print.h"

#include "machine/st/profile/profile.h"
#include "stream/readings.h"

#include <stdio.h>
#include <string.h>

enum { RAM = 1 << 17, BASE = 0x400, ART = 0x2000, ART_SIZE = 0x400, SCREEN = 0x10000 };
enum {
    SPRITE_AT = SCREEN + 20 * 160 + 8,
    STACK = 0x8000,
    VBLS = 2,
    MOST_IDS = 64,
    MOST_PIXELS = 64
};

// move.w (a0)+,(a1); move.w (a0),160(a1); rts. Then, from offset 0x20, other code.
static const uint8_t code[] = {0x32, 0x98, 0x33,          0x50, 0x00, 0xa0,
                               0x4e, 0x75, [0x20] = 0x0b, 0xad, 0xf0, 0x0d};

static uint8_t ram[RAM];
static const uint32_t registers[16] = {0x00030010, 0x8001fffe, [8] = ART, SPRITE_AT, [15] = STACK};

// Only which identities are equal is promised.
static uint64_t number_of(uint64_t id) {
    static uint64_t seen[MOST_IDS];
    int number = 1;
    while (number < MOST_IDS - 1 && seen[number] && seen[number] != id)
        number++;
    seen[number] = id;
    return id ? number : 0;
}

static void print_drawn(const Command *command) {
    Quad quad = command->quad;
    quad.id = number_of(quad.id);
    printf("in %x:", command->buffer);
    print_quad(&quad);
    // A large image is one of our modules' own, which may be repainted.
    if (!command->width || command->width * command->height > MOST_PIXELS)
        return;
    printf(" pixels=%dx%d:", command->width, command->height);
    print_bytes(command_payload(command),
                image_pixel_size(command->format) * command->width * command->height);
}

static void print_command(const Command *command) {
    const char *text = (const char *)command_payload(command);
    if (command->kind == COMMAND_QUAD) {
        print_drawn(command);
    } else if (command->kind == COMMAND_CAMERA) {
        printf("camera%d=%g,%g", command->number, command->position.x, command->position.y);
    } else if (command->kind == COMMAND_CUT) {
        printf("cut");
    } else if (command->kind == COMMAND_CONDITIONS) {
        printf("conditions='%s'", text);
    } else if (command->kind == COMMAND_PRESENT) {
        printf("present %x", command->buffer);
    } else if (command->kind == COMMAND_READING) {
        Span found = readings_find((Readings){command_payload(command), command->width}, text);
        printf("reading %s=", text);
        print_bytes(found.next, found.left);
    } else if (command->kind == COMMAND_NOTE || command->kind == COMMAND_FAULT) {
        printf("%s: %s", command->kind == COMMAND_NOTE ? "note" : "fault", text);
    } else {
        return;
    }
    putchar('\n');
}

static bool run_vbl(Profile *profile, Guest *guest, Error *error) {
    if (!profile_end_vbl(profile, error))
        return false;
    for (guest->pc = BASE; guest->pc < BASE + sizeof code; guest->pc += 2)
        if (hook_map_has(profile_hook_map(profile), guest->pc) &&
            !profile_run_hook(profile, guest->pc, error))
            return false;
    return true;
}

bool print_profile(const char *path, Error *error) {
    static _Alignas(Command) uint8_t bytes[1 << 16];
    CommandList commands = {bytes, 0, sizeof bytes};
    Guest guest = {ram, RAM, registers, .screens = {SCREEN}};
    memcpy(ram + BASE, code, sizeof code);
    for (int i = 0; i < ART_SIZE; i++)
        ram[ART + i] = (uint8_t)(0xc5 + i * 37);
    Profile *profile = profile_load(path, MODULES, error);
    bool done = profile && profile_attach(profile, &guest, &commands, error);
    for (int vbl = 0; done && vbl < VBLS; vbl++)
        done = run_vbl(profile, &guest, error);
    size_t offset = 0;
    for (const Command *command; (command = command_next(bytes, commands.size, &offset));)
        print_command(command);
    profile_destroy(profile);
    return done;
}
