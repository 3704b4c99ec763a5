#include "stream/conditions.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_word(const char *text) {
    for (const char *c = text; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_-.", *c))
            return false;
    return *text;
}

// Moves `*text` to its next condition, and returns the length of that; 0 at the end.
static size_t next_condition(const char **text, size_t last_length) {
    if (!*text)
        return 0;
    *text += last_length;
    *text += strspn(*text, " ");
    return strcspn(*text, " ");
}

bool conditions_set(char conditions[CONDITIONS_SIZE], const char *name, const char *value) {
    if (!is_word(name) || (value && !is_word(value)))
        return false;
    char changed[CONDITIONS_SIZE + 1] = "";
    size_t used = 0, name_length = strlen(name);
    const char *old = conditions;
    for (size_t length = 0; (length = next_condition(&old, length));)
        if (strncasecmp(old, name, name_length) != 0 || old[name_length] != '=')
            used += snprintf(changed + used, sizeof changed - used, " %.*s", (int)length, old);
    if (value)
        used += snprintf(changed + used, sizeof changed - used, " %s=%s", name, value);
    if (used > CONDITIONS_SIZE)
        return false;
    memcpy(conditions, changed + 1, CONDITIONS_SIZE);
    return true;
}

static bool holds(const char *conditions, const char *wanted, size_t wanted_length) {
    for (size_t length = 0; (length = next_condition(&conditions, length));)
        if (length == wanted_length && strncasecmp(conditions, wanted, length) == 0)
            return true;
    return false;
}

int conditions_match(const char *conditions, const char *wanted) {
    int count = 0;
    for (size_t length = 0; (length = next_condition(&wanted, length)); count++)
        if (!holds(conditions, wanted, length))
            return -1;
    return count;
}

bool watch_list_add(WatchList *list, uint32_t address) {
    for (int i = 0; i < list->count; i++)
        if (list->addresses[i] == address)
            return true;
    if (list->count == MOST_WATCHED_BYTES)
        return false;
    list->addresses[list->count++] = address;
    return true;
}

void conditions_add_byte(char conditions[FRAME_CONDITIONS_SIZE], uint32_t address, uint8_t byte) {
    size_t length = strlen(conditions);
    snprintf(conditions + length, FRAME_CONDITIONS_SIZE - length, "%s@%x=%02x", length ? " " : "",
             (unsigned)address, byte);
}

int conditions_byte(const char *conditions, uint32_t address) {
    for (char *end; conditions && (conditions = strchr(conditions, '@')); conditions = end)
        if (strtoul(conditions + 1, &end, 16) == address && *end == '=')
            return (uint8_t)strtoul(end + 1, NULL, 16);
    return -1;
}
