#include "tools/explore/scout.h"

#include "base/numbers.h"
#include "stream/command.h"
#include "tools/explore/waymarks.h"

#include <string.h>

enum { CELL = 32 };

static StepResult step(Scout *scout, const Input *input, bool tentative, MachineOutput *output,
                       Error *error) {
    scout->journal->spent++;
    return scout->machine->step(scout->machine, input, tentative, output, error);
}

static uint64_t screen_key(const Screen *screen) {
    return image_key(IMAGE_DIRECT, screen->width, screen->height, screen->picture);
}

static bool note_images(Journal *journal, const Screen *screen, bool *any) {
    size_t offset = 0;
    Buffer scratch = {0};
    bool done = true;
    for (const Command *command;
         done && (command = command_next(screen->commands, screen->commands_size, &offset));) {
        if (command->kind != COMMAND_QUAD || !command->width || command->quad.flags & QUAD_ADDITION)
            continue;
        *any = true;
        const uint8_t *pixels = command_image(command, &scratch);
        done = pixels &&
               journal_note(journal, &journal->images,
                            image_key(command->format, command->width, command->height, pixels));
    }
    buffer_free(&scratch);
    return done;
}

// By palette index where there are any, so that a fade or a colour cycle is nothing new.
static uint64_t cell_key(const Screen *screen, int left, int top) {
    ImageFormat format = screen->indices ? IMAGE_INDEXED : IMAGE_DIRECT;
    const uint8_t *pixels = screen->indices ? screen->indices : (const uint8_t *)screen->picture;
    size_t size = image_pixel_size(format);
    int width = min_int(CELL, screen->width - left), height = min_int(CELL, screen->height - top);
    uint8_t cell[sizeof(Colour[CELL][CELL])];
    for (int y = 0; y < height; y++)
        memcpy(cell + size * y * width, pixels + size * ((top + y) * screen->width + left),
               size * width);
    return image_key(format, width, height, cell);
}

static bool note_cells(Journal *journal, const Screen *screen) {
    for (int top = 0; top < screen->height; top += CELL)
        for (int left = 0; left < screen->width; left += CELL)
            if (!journal_note(journal, &journal->cells, cell_key(screen, left, top)))
                return false;
    return true;
}

StepResult scout_play(Scout *scout, bool tentative, Error *error) {
    Journal *journal = scout->journal;
    Input inputs[LEG_VBLS];
    Hands hands = journal_tip(journal)->hands;
    hands_play(&hands, inputs);
    MachineOutput output;
    bool has_quads = false, noted = true;
    for (int vbl = 0; noted && vbl < LEG_VBLS; vbl++) {
        StepResult result = step(scout, &inputs[vbl], tentative, &output, error);
        if (result != STEP_DONE)
            return result;
        noted = note_images(journal, &output.screen, &has_quads);
    }
    if (!noted || (!has_quads && !note_cells(journal, &output.screen))) {
        error_no_memory(error);
        return STEP_FAILED;
    }
    scout->picture = screen_key(&output.screen);
    return STEP_DONE;
}

bool scout_has_control(Scout *scout, int slot, bool *in_control, Error *error) {
    static const Input ways[] = {{BUTTON_UP | BUTTON_LEFT}, {BUTTON_DOWN | BUTTON_RIGHT}};
    uint64_t pictures[COUNT_OF(ways)];
    for (int way = 0; way < COUNT_OF(ways); way++) {
        MachineOutput output;
        StepResult result =
            scout->machine->restore(scout->machine, slot, error) ? STEP_DONE : STEP_FAILED;
        for (int vbl = 0; result == STEP_DONE && vbl < CONTROL_VBLS; vbl++)
            result = step(scout, &ways[way], true, &output, error);
        if (result == STEP_FAILED)
            return false;
        pictures[way] = result == STEP_DONE ? screen_key(&output.screen) : 0;
    }
    *in_control = pictures[0] != pictures[1];
    return true;
}
