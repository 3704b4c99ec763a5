// SPDX-License-Identifier: GPL-2.0-or-later
// Keys go to Hatari as commands, the mouse as events, and the joysticks as two that SDL has found.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

// What Hatari changes when a mouse button goes down, and changes back when it comes up.
typedef struct {
    uint8_t *flags, bits;
} MouseButton;

static MouseButton mouse_buttons[2];

static MouseButton find_button(uint8_t button) {
    static Snapshot down;
    snapshot_save(&scratch);
    console_send(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button}});
    snapshot_save(&down);
    const uint8_t *old;
    for (uint8_t *at = NULL; (at = pages_find_change(&scratch.pages, at, &old)); at++) {
        MouseButton found = {at, *at ^ *old};
        console_send(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = button}});
        if (*at == *old)
            return found;
        snapshot_restore(&down);
    }
    return (MouseButton){0};
}

// After a button's event, Hatari leaves the console and runs on, unless it is paused. A pause
// upsets its sound. So it gets each event once, in a rehearsal, and we do the same from then on.
bool input_find_buttons(Error *error) {
    console_command("hatari-stop");
    mouse_buttons[0] = find_button(SDL_BUTTON_LEFT);
    mouse_buttons[1] = find_button(SDL_BUTTON_RIGHT);
    return (mouse_buttons[0].flags && mouse_buttons[1].flags) ||
           error_set(error, ERROR_EMULATOR, "Hatari %s is not supported: it takes no mouse buttons",
                     mailbox->version);
}

static void move_mouse(int x, int y) {
    // Hatari doubles the lines of the medium resolution, and halves the motion to match.
    bool is_doubled = !mailbox->model.mono && added.window_width >= 2 * SCREEN_COLUMNS;
    // It ignores the first motion after it has moved the pointer itself.
    console_send(&(SDL_Event){.type = SDL_MOUSEMOTION});
    console_send(&(SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .xrel = x, .yrel = is_doubled ? 2 * y : y}});
}

void input_set(const Input *input) {
    const Input *held = &added.carried.held;
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(input, key) != input_has_key(held, key) && st_scancode(key))
            console_command("hatari-event key%s %#x", input_has_key(input, key) ? "down" : "up",
                            st_scancode(key));
    for (int i = 0; i < COUNT_OF(mouse_buttons); i++) {
        *mouse_buttons[i].flags &= ~mouse_buttons[i].bits;
        if (input->buttons & BUTTON_MOUSE_LEFT << i)
            *mouse_buttons[i].flags |= mouse_buttons[i].bits;
    }
    if (input->mouse_x || input->mouse_y)
        move_mouse(input->mouse_x, input->mouse_y);
    floppies_insert(input->disk);
    added.carried.held = *input;
}

// Hatari puts SDL's first into the port that games use, and its second into the mouse's.
static uint64_t never_read[2][32];

static uint32_t held_on(const SDL_Joystick *joystick) {
    return input_pad(&added.carried.held, joystick == (SDL_Joystick *)never_read[1]);
}

OVERRIDE int SDL_NumJoysticks(void) {
    return COUNT_OF(never_read);
}

OVERRIDE SDL_Joystick *SDL_JoystickOpen(int device_index) {
    return (SDL_Joystick *)never_read[device_index > 0];
}

OVERRIDE const char *SDL_JoystickName(SDL_Joystick *joystick) {
    (void)joystick;
    return "Burnish";
}

OVERRIDE int SDL_JoystickNumAxes(SDL_Joystick *joystick) {
    (void)joystick;
    return 2;
}

OVERRIDE int SDL_JoystickNumButtons(SDL_Joystick *joystick) {
    (void)joystick;
    return 1;
}

OVERRIDE Sint16 SDL_JoystickGetAxis(SDL_Joystick *joystick, int axis) {
    (void)joystick, (void)axis;
    return 0;
}

OVERRIDE Uint8 SDL_JoystickGetHat(SDL_Joystick *joystick, int hat) {
    (void)hat;
    uint32_t held = held_on(joystick);
    return (held & BUTTON_UP ? SDL_HAT_UP : 0) | (held & BUTTON_DOWN ? SDL_HAT_DOWN : 0) |
           (held & BUTTON_LEFT ? SDL_HAT_LEFT : 0) | (held & BUTTON_RIGHT ? SDL_HAT_RIGHT : 0);
}

OVERRIDE Uint8 SDL_JoystickGetButton(SDL_Joystick *joystick, int button) {
    return button == 0 && held_on(joystick) & (BUTTON_FIRE | BUTTON_A | BUTTON_B);
}
