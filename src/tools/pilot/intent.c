#include "tools/pilot/intent.h"

static const char reading_name[] = "pilot.intent";

void intent_write(const Intent *intent, Buffer *readings) {
    uint8_t bytes[3 + HORIZON] = {intent->gate, intent->route_found, intent->plan.safe_steps};
    memcpy(bytes + 3, intent->plan.moves, HORIZON);
    readings_add(readings, reading_name, bytes, sizeof bytes);
}

bool intent_read(Intent *intent, Readings readings) {
    Span span = readings_find(readings, reading_name);
    const uint8_t *bytes = get_bytes(&span, 3 + HORIZON);
    if (!bytes)
        return false;
    *intent = (Intent){.gate = bytes[0], .route_found = bytes[1], .plan.safe_steps = bytes[2]};
    memcpy(intent->plan.moves, bytes + 3, HORIZON);
    return true;
}
