// What the player does during one VBL, whatever the machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Recordings store these values.
enum {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_FIRE = 1 << 4,
    BUTTON_A = 1 << 5, // on a machine with one button, A and B are fire
    BUTTON_B = 1 << 6,
    BUTTON_START = 1 << 7,
    BUTTON_SELECT = 1 << 8,
    BUTTON_MOUSE_LEFT = 1 << 9,
    BUTTON_MOUSE_RIGHT = 1 << 10,
    BUTTON_X = 1 << 11,
    BUTTON_Y = 1 << 12,
    BUTTON_L = 1 << 13,
    BUTTON_R = 1 << 14,
    BUTTON_L2 = 1 << 15,
    BUTTON_R2 = 1 << 16,
    BUTTON_L3 = 1 << 17,
    BUTTON_R3 = 1 << 18,
    BUTTON_FIRE2 = 1 << 19, // a joystick's second button
};

enum {
    BUTTONS_OF_STICK = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT,
    BUTTONS_OF_MOUSE = BUTTON_MOUSE_LEFT | BUTTON_MOUSE_RIGHT,
};

// A key is its place on the keyboard, as a USB usage number, which SDL's scancodes are too.
enum { KEY_COUNT = 256 };
enum { MOST_PADS = 4, MOST_DISKS = 16, MOST_MOUSE_MOTION = 1000 };

typedef struct {
    uint32_t buttons; // of the first pad, and of the mouse
    uint8_t keys[KEY_COUNT / 8];
    int16_t mouse_x, mouse_y; // pixels moved during this VBL, right and down
    uint8_t disk; // goes into the first drive, and stays there; counted from 1, and 0 for no change
    uint32_t other_pads[MOST_PADS - 1];
} Input;

// Pads count from 0 in these two.
static inline uint32_t input_pad(const Input *input, int pad) {
    return pad ? input->other_pads[pad - 1] : input->buttons;
}

static inline void input_press(Input *input, int pad, uint32_t buttons) {
    *(pad ? &input->other_pads[pad - 1] : &input->buttons) |= buttons;
}

static inline bool input_has_key(const Input *input, int key) {
    return input->keys[key / 8] >> key % 8 & 1;
}

static inline void input_set_key(Input *input, int key, bool held) {
    input->keys[key / 8] = (input->keys[key / 8] & ~(1 << key % 8)) | held << key % 8;
}

bool input_has_other_pads(const Input *input);
bool input_equal(const Input *a, const Input *b);
// Motions add up, and the disk of `more` wins.
void input_merge(Input *input, const Input *more);
// The buttons and keys that `less` lacks, and nothing else.
Input input_without(const Input *input, const Input *less);
// Adds a button ("fire", "p2:fire", "mouse:left"), a key ("key:space"), a motion ("mouse:3,-2") or
// a disk ("disk:2"), named in any letter case. False if it is none of these.
bool input_hold_named(Input *input, const char *name);
