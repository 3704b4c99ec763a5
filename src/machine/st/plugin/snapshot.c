// SPDX-License-Identifier: GPL-2.0-or-later
// All of Hatari and of the ST in it. It holds pointers, so it lasts for one process.
#include "machine/st/plugin/plugin.h"

Snapshot scratch;

static void need(bool has_memory) {
    Error error;
    if (!has_memory && !error_no_memory(&error))
        serve_fail(&error);
}

void snapshot_save(Snapshot *snapshot) {
    place_save(&snapshot->place);
    snapshot->added = added;
    need(pages_save(&snapshot->pages));
}

void snapshot_restore(const Snapshot *snapshot) {
    place_restore(&snapshot->place);
    added = snapshot->added;
    need(pages_restore(&snapshot->pages));
    memcpy(guest.screens, added.screens, sizeof guest.screens);
}

void snapshot_free(Snapshot *snapshot) {
    pages_free(&snapshot->pages);
    buffer_free(&snapshot->place.stack);
}
