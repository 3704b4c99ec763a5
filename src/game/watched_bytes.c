#include "game/watched_bytes.h"

#include <stdio.h>
#include <string.h>

bool watched_bytes_read(WatchedBytes *watched, Machine *machine, Error *error) {
    char text[FRAME_CONDITIONS_SIZE] = "";
    size_t size = 0;
    const uint8_t *ram = watched->list.count ? machine->memory(machine, &size, error) : NULL;
    if (watched->list.count && !ram)
        return false;
    for (int i = 0; i < watched->list.count; i++) {
        uint32_t address = watched->list.addresses[i];
        size_t place =
            machine->place_in_memory ? machine->place_in_memory(machine, address) : address;
        if (place < size)
            conditions_add_byte(text, address, ram[place]);
    }
    watched->has_changed |= strcmp(text, watched->text) != 0;
    memcpy(watched->text, text, sizeof text);
    return true;
}

bool watched_bytes_add(WatchedBytes *watched, const Tick *tick, const Frame **frame, Error *error) {
    if (*frame) {
        frame_release(watched->plain);
        watched->plain = frame_retain(*frame);
    }
    bool is_due = *frame ? watched->text[0] : watched->has_changed && watched->plain;
    watched->has_changed = false;
    if (!is_due)
        return true;
    Frame draft = *watched->plain;
    const char *published = draft.scene.conditions;
    char conditions[FRAME_CONDITIONS_SIZE + 1];
    snprintf(conditions, sizeof conditions, "%.*s%s%.*s", CONDITIONS_SIZE - 1, published,
             *published && watched->text[0] ? " " : "", FRAME_CONDITIONS_SIZE - CONDITIONS_SIZE,
             watched->text);
    draft.scene.conditions = conditions;
    draft.cut &= *frame != NULL;
    draft.time = tick->time;
    draft.vbl = tick->vbl;
    frame_release(*frame);
    return (*frame = frame_create(&draft)) || error_no_memory(error);
}

void watched_bytes_free(WatchedBytes *watched) {
    frame_release(watched->plain);
    watched->plain = NULL;
}
