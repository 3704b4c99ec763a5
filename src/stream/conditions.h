// Facts about the game that a profile publishes, and that a pack's art may depend on. They are one
// text, such as "level=2 power=3", in which NULL counts as empty. The bytes of RAM that packs look
// at follow, as in "@1a2=03".
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CONDITIONS_SIZE = 512, // for a profile's
    MOST_WATCHED_BYTES = 64,
    FRAME_CONDITIONS_SIZE = CONDITIONS_SIZE + MOST_WATCHED_BYTES * (sizeof " @12345678=12" - 1),
};

// Addresses in the game's RAM.
typedef struct {
    uint32_t addresses[MOST_WATCHED_BYTES];
    int count;
} WatchList;

// False if there is no room.
bool watch_list_add(WatchList *list, uint32_t address);

// A `value` of NULL withdraws the name. False, and nothing changes, if there is no room or a word
// has anything but letters, digits, '_', '-' and '.'.
bool conditions_set(char conditions[CONDITIONS_SIZE], const char *name, const char *value);
// Returns how many are `wanted` if all of them hold, in any letter case, and otherwise -1.
int conditions_match(const char *conditions, const char *wanted);
// Once for each of a watch list's addresses at most.
void conditions_add_byte(char conditions[FRAME_CONDITIONS_SIZE], uint32_t address, uint8_t byte);
// -1 if it is not there.
int conditions_byte(const char *conditions, uint32_t address);
