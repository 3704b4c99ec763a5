// Facts about the game that a profile publishes, and that a pack's art may depend on. They are one
// text, such as "level=2 power=3", in which NULL counts as empty.
#pragma once

#include <stdbool.h>

enum { CONDITIONS_SIZE = 512 };

// A `value` of NULL withdraws the name. False, and nothing changes, if there is no room or a word
// has anything but letters, digits, '_', '-' and '.'.
bool conditions_set(char conditions[CONDITIONS_SIZE], const char *name, const char *value);
// Returns how many are `wanted` if all of them hold, in any letter case, and otherwise -1.
int conditions_match(const char *conditions, const char *wanted);
