#include "explore/corridor.h"

#include "stream/command.h"
#include "support/test.h"

#include <string.h>

enum { LIVES = 3, DYING_VBLS = 60 };

// Returns whether it uses a file.
static bool run(World *world, const Quirks *quirks, const Input *input) {
    world->vbl++;
    world->playing |= !quirks->has_title || input->buttons & BUTTON_START;
    if (!world->playing || world->crashed)
        return false;
    if (world->dying) {
        if (--world->dying == 0 && world->lives == 0) {
            world->lives = LIVES;
            world->walked = 0;
        }
        return false;
    }
    if (input->buttons & (BUTTON_LEFT | BUTTON_RIGHT))
        world->lane = (input->buttons & BUTTON_RIGHT) != 0;
    uint32_t room = ++world->walked / CORRIDOR_ROOM_VBLS;
    if (world->walked % CORRIDOR_ROOM_VBLS)
        return false;
    if (room % 7 || world->lane != room % 2)
        return quirks->rooms_per_file && room % quirks->rooms_per_file == 0;
    world->crashed = quirks->crashes;
    world->lives -= !quirks->crashes;
    world->dying = DYING_VBLS;
    return quirks->saves_scores;
}

static StepResult step(Machine *machine, const Input *input, bool tentative, MachineOutput *output,
                       Error *error) {
    (void)error;
    Corridor *corridor = (Corridor *)machine;
    World *world = &corridor->world;
    assert_false(corridor->blocked);
    corridor->steps++;
    if (run(world, &corridor->quirks, input)) {
        corridor->blocked = tentative;
        if (tentative)
            return STEP_BLOCKED;
        world->file_calls++;
    }
    bool draws = world->playing && !world->crashed;
    uint16_t room = world->walked / CORRIDOR_ROOM_VBLS % CORRIDOR_IMAGES;
    corridor->shown = draws ? room : -1;
    corridor->seen[room] |= draws;
    corridor->picture[0] = world->walked << 8 | world->dying << 1 | world->lane;
    CommandList list = {corridor->commands, 0, sizeof corridor->commands};
    if (draws && !corridor->quirks.has_no_hooks) {
        Command *command = command_add(&list, COMMAND_QUAD, sizeof room);
        command->width = sizeof room;
        command->height = 1;
        memcpy(command_payload(command), &room, sizeof room);
    }
    *output = (MachineOutput){.screen = {.vbl = world->vbl,
                                         .width = 1,
                                         .height = 1,
                                         .picture = corridor->picture,
                                         .commands = list.bytes,
                                         .commands_size = list.size}};
    return STEP_DONE;
}

static bool save(Machine *machine, int slot, Error *error) {
    (void)error;
    Corridor *corridor = (Corridor *)machine;
    assert_false(corridor->blocked);
    assert_in_range(slot, 1, MACHINE_SNAPSHOTS - 1);
    corridor->snapshots[slot] = corridor->world;
    return true;
}

static bool restore(Machine *machine, int slot, Error *error) {
    Corridor *corridor = (Corridor *)machine;
    assert_in_range(slot, 1, MACHINE_SNAPSHOTS - 1);
    assert_int_not_equal(corridor->snapshots[slot].vbl, 0);
    if (corridor->snapshots[slot].file_calls != corridor->world.file_calls)
        return error_set(error, ERROR_USAGE, "the game has used a file since that snapshot");
    corridor->world = corridor->snapshots[slot];
    corridor->blocked = false;
    return true;
}

static const uint8_t *memory(Machine *machine, size_t *size, Error *error) {
    (void)error;
    Corridor *corridor = (Corridor *)machine;
    assert_false(corridor->blocked);
    *size = offsetof(World, crashed);
    return (const uint8_t *)&corridor->world;
}

void corridor_open(Corridor *corridor, Quirks quirks) {
    *corridor =
        (Corridor){.machine = {.step = step, .save = save, .restore = restore, .memory = memory},
                   .quirks = quirks,
                   .world.lives = LIVES};
    step(&corridor->machine, &(Input){0}, false, &(MachineOutput){0}, NULL);
    corridor->steps = 0;
}
