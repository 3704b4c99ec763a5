// Pads, the keyboard and the mouse, as a core reads them.
#include "machine/libretro/host/host.h"

#include <ctype.h>
#include <string.h>

#define PAD(name) RETRO_DEVICE_ID_JOYPAD_##name
#define KEY(name) RETROK_##name

static const uint32_t buttons[] = {
    [PAD(B)] = BUTTON_B,         [PAD(Y)] = BUTTON_Y,         [PAD(SELECT)] = BUTTON_SELECT,
    [PAD(START)] = BUTTON_START, [PAD(UP)] = BUTTON_UP,       [PAD(DOWN)] = BUTTON_DOWN,
    [PAD(LEFT)] = BUTTON_LEFT,   [PAD(RIGHT)] = BUTTON_RIGHT, [PAD(A)] = BUTTON_A,
    [PAD(X)] = BUTTON_X,         [PAD(L)] = BUTTON_L,         [PAD(R)] = BUTTON_R,
    [PAD(L2)] = BUTTON_L2,       [PAD(R2)] = BUTTON_R2,       [PAD(L3)] = BUTTON_L3,
    [PAD(R3)] = BUTTON_R3};

// By USB usage. Libretro numbers a key with a character by that.
// clang-format off
static const uint16_t keys[KEY_COUNT] = {
    [4] = 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p', 'q', 'r', 's',
    't', 'u', 'v', 'w', 'x', 'y', 'z', '1', '2', '3', '4', '5', '6', '7', '8', '9', '0',
    [40] = KEY(RETURN), KEY(ESCAPE), KEY(BACKSPACE), KEY(TAB), ' ', '-', '=', '[', ']', '\\', '#', ';',
    '\'', '`', ',', '.', '/', KEY(CAPSLOCK),
    [58] = KEY(F1), KEY(F2), KEY(F3), KEY(F4), KEY(F5), KEY(F6), KEY(F7), KEY(F8), KEY(F9), KEY(F10),
    KEY(F11), KEY(F12), KEY(PRINT), KEY(SCROLLOCK), KEY(PAUSE),
    [73] = KEY(INSERT), KEY(HOME), KEY(PAGEUP), KEY(DELETE), KEY(END), KEY(PAGEDOWN),
    KEY(RIGHT), KEY(LEFT), KEY(DOWN), KEY(UP), KEY(NUMLOCK),
    [84] = KEY(KP_DIVIDE), KEY(KP_MULTIPLY), KEY(KP_MINUS), KEY(KP_PLUS), KEY(KP_ENTER), KEY(KP1),
    KEY(KP2), KEY(KP3), KEY(KP4), KEY(KP5), KEY(KP6), KEY(KP7), KEY(KP8), KEY(KP9), KEY(KP0),
    KEY(KP_PERIOD), KEY(OEM_102), KEY(MENU),
    [224] = KEY(LCTRL), KEY(LSHIFT), KEY(LALT), KEY(LSUPER), KEY(RCTRL), KEY(RSHIFT), KEY(RALT), KEY(RSUPER),
};
// clang-format on

static retro_keyboard_event_t keyboard;
static bool is_down[RETROK_LAST];
static int labelled_fire = -1;

void input_set_keyboard(retro_keyboard_event_t callback) {
    keyboard = callback;
    mailbox->has_keyboard = true;
}

void input_note_labels(const struct retro_input_descriptor *labels) {
    for (labelled_fire = -1; labelled_fire < 0 && labels->description; labels++)
        if (labels->device == RETRO_DEVICE_JOYPAD &&
            (labels->id == PAD(A) || labels->id == PAD(B)) &&
            strcasestr(labels->description, "fire"))
            labelled_fire = (int)labels->id;
}

static uint16_t modifiers(void) {
    return (is_down[KEY(LSHIFT)] || is_down[KEY(RSHIFT)] ? RETROKMOD_SHIFT : 0) |
           (is_down[KEY(LCTRL)] || is_down[KEY(RCTRL)] ? RETROKMOD_CTRL : 0) |
           (is_down[KEY(LALT)] || is_down[KEY(RALT)] ? RETROKMOD_ALT : 0);
}

// From the last key on, so that Shift goes down before the letter that it is held with.
void input_set(const Input *input) {
    carried.held = *input;
    for (int key = KEY_COUNT - 1; key > 0; key--) {
        int code = keys[key];
        if (!code || is_down[code] == input_has_key(input, key))
            continue;
        is_down[code] = !is_down[code];
        int character = code >= ' ' && code < KEY(DELETE) ? code : 0;
        if (keyboard)
            keyboard(is_down[code], code,
                     modifiers() & RETROKMOD_SHIFT ? toupper(character) : character, modifiers());
    }
}

// Unless a core says otherwise, a computer's joystick fires with B.
static int read_pad(uint32_t held) {
    int fire = labelled_fire >= 0 ? labelled_fire : mailbox->has_keyboard ? PAD(B) : PAD(A);
    int bits = (held & BUTTON_FIRE ? 1 << fire : 0) |
               (held & BUTTON_FIRE2 ? 1 << (PAD(A) + PAD(B) - fire) : 0);
    for (int id = 0; id < COUNT_OF(buttons); id++)
        bits |= held & buttons[id] ? 1 << id : 0;
    return bits;
}

static int16_t read_mouse(const Input *input, unsigned id) {
    const int16_t values[] = {[RETRO_DEVICE_ID_MOUSE_X] = input->mouse_x,
                              [RETRO_DEVICE_ID_MOUSE_Y] = input->mouse_y,
                              [RETRO_DEVICE_ID_MOUSE_LEFT] = !!(input->buttons & BUTTON_MOUSE_LEFT),
                              [RETRO_DEVICE_ID_MOUSE_RIGHT] =
                                  !!(input->buttons & BUTTON_MOUSE_RIGHT)};
    return id < COUNT_OF(values) ? values[id] : 0;
}

int16_t input_read(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    device &= RETRO_DEVICE_MASK;
    if (device == RETRO_DEVICE_KEYBOARD)
        return id < RETROK_LAST && is_down[id];
    if (device == RETRO_DEVICE_MOUSE)
        return read_mouse(&carried.held, id);
    int bits = device == RETRO_DEVICE_JOYPAD && port < MOST_PADS
                   ? read_pad(input_pad(&carried.held, (int)port))
                   : 0;
    return (int16_t)(id == PAD(MASK) ? bits : id < COUNT_OF(buttons) && bits >> id & 1);
}
