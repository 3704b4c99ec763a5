// What a player of a machine holds. Each set has a section of keys in the settings.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Both as the settings spell them.
typedef struct {
    const char *action, *triggers;
} OwnKeys;

typedef struct {
    const char *id; // in the settings
    const char *title;
    const char *help; // heads its section
    uint32_t buttons; // BUTTON_ bits
    int pads;
    bool has_keyboard, has_disks;
    OwnKeys own_keys[10]; // where its defaults are not the usual ones
    // Its name for a key that a PC calls otherwise, or NULL. May be NULL.
    const char *(*key_name)(int key);
} ControlSet;
