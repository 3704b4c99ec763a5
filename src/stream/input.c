#include "stream/input.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// In the order of their bits.
static const char *const button_names[] = {
    "up",          "down", "left", "right", "fire", "a",  "b",  "start", "select", "mouse:left",
    "mouse:right", "x",    "y",    "l",     "r",    "l2", "r2", "l3",    "r3",     "fire2"};

enum { FIRST_CHARACTER_KEY = 4 };
static const char character_keys[] = "abcdefghijklmnopqrstuvwxyz1234567890";

static const struct {
    const char *name;
    int key;
} named_keys[] = {
    {"return", 40},    {"enter", 40},       {"escape", 41},       {"esc", 41},
    {"backspace", 42}, {"tab", 43},         {"space", 44},        {"minus", 45},
    {"equals", 46},    {"leftbracket", 47}, {"rightbracket", 48}, {"backslash", 49},
    {"semicolon", 51}, {"apostrophe", 52},  {"grave", 53},        {"comma", 54},
    {"period", 55},    {"slash", 56},       {"capslock", 57},     {"f1", 58},
    {"f2", 59},        {"f3", 60},          {"f4", 61},           {"f5", 62},
    {"f6", 63},        {"f7", 64},          {"f8", 65},           {"f9", 66},
    {"f10", 67},       {"insert", 73},      {"home", 74},         {"help", 75},
    {"delete", 76},    {"undo", 78},        {"right", 79},        {"left", 80},
    {"down", 81},      {"up", 82},          {"control", 224},     {"ctrl", 224},
    {"shift", 225},    {"lshift", 225},     {"alt", 226},         {"alternate", 226},
    {"rshift", 229},
};

// 0 for an unknown name.
static int key_named(const char *name) {
    const char *character =
        name[0] && !name[1] ? strchr(character_keys, tolower((unsigned char)name[0])) : NULL;
    if (character)
        return FIRST_CHARACTER_KEY + (int)(character - character_keys);
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (strcasecmp(name, named_keys[i].name) == 0)
            return named_keys[i].key;
    return 0;
}

bool input_has_other_pads(const Input *input) {
    return memcmp(input->other_pads, (Input){0}.other_pads, sizeof input->other_pads) != 0;
}

bool input_equal(const Input *a, const Input *b) {
    return a->buttons == b->buttons &&
           memcmp(a->other_pads, b->other_pads, sizeof a->other_pads) == 0 &&
           memcmp(a->keys, b->keys, sizeof a->keys) == 0 && a->mouse_x == b->mouse_x &&
           a->mouse_y == b->mouse_y && a->disk == b->disk;
}

static int16_t add_motion(int a, int b) {
    return (int16_t)clamp_int(a + b, -MOST_MOUSE_MOTION, MOST_MOUSE_MOTION);
}

void input_merge(Input *input, const Input *more) {
    for (int pad = 0; pad < MOST_PADS; pad++)
        input_press(input, pad, input_pad(more, pad));
    input->mouse_x = add_motion(input->mouse_x, more->mouse_x);
    input->mouse_y = add_motion(input->mouse_y, more->mouse_y);
    input->disk = more->disk ? more->disk : input->disk;
    for (size_t i = 0; i < sizeof input->keys; i++)
        input->keys[i] |= more->keys[i];
}

Input input_without(const Input *input, const Input *less) {
    Input rest = {0};
    for (int pad = 0; pad < MOST_PADS; pad++)
        input_press(&rest, pad, input_pad(input, pad) & ~input_pad(less, pad));
    for (size_t i = 0; i < sizeof rest.keys; i++)
        rest.keys[i] = input->keys[i] & ~less->keys[i];
    return rest;
}

// Returns what follows the number and its `ending`, or NULL.
static const char *read_number(const char *text, char ending, int low, int high, int *number) {
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return end != text && *end == ending && value >= low && value <= high ? end + 1 : NULL;
}

static bool hold_numbered(Input *input, const char *name) {
    int x = 0, y = 0, disk = 0;
    const char *rest = NULL;
    if (strncasecmp(name, "disk:", 5) == 0)
        rest = read_number(name + 5, 0, 1, MOST_DISKS, &disk);
    else if (strncasecmp(name, "mouse:", 6) == 0 &&
             (rest = read_number(name + 6, ',', -MOST_MOUSE_MOTION, MOST_MOUSE_MOTION, &x)))
        rest = read_number(rest, 0, -MOST_MOUSE_MOTION, MOST_MOUSE_MOTION, &y);
    if (rest)
        input_merge(input,
                    &(Input){.mouse_x = (int16_t)x, .mouse_y = (int16_t)y, .disk = (uint8_t)disk});
    return rest != NULL;
}

// 0 for an unknown name.
static uint32_t button_named(const char *name) {
    for (int i = 0; i < COUNT_OF(button_names); i++)
        if (strcasecmp(name, button_names[i]) == 0)
            return 1u << i;
    return 0;
}

bool input_hold_named(Input *input, const char *name) {
    int pad = 1;
    const char *of_pad = tolower((unsigned char)*name) == 'p'
                             ? read_number(name + 1, ':', 1, MOST_PADS, &pad)
                             : NULL;
    uint32_t button = of_pad ? button_named(of_pad) & ~BUTTONS_OF_MOUSE : button_named(name);
    if (button) {
        input_press(input, pad - 1, button);
        return true;
    }
    int key = strncasecmp(name, "key:", 4) == 0 ? key_named(name + 4) : 0;
    if (key)
        input_set_key(input, key, true);
    return key != 0 || hold_numbered(input, name);
}
