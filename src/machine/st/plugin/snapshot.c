// SPDX-License-Identifier: GPL-2.0-or-later
// All of Hatari and of the ST in it. It holds pointers, so it lasts for one process.
#include "machine/st/plugin/plugin.h"

Snapshot scratch;

void snapshot_save(Snapshot *snapshot) {
    place_save(&snapshot->place);
    snapshot->added = added;
    snapshot->pages.size = 0;
    pages_save(&snapshot->pages);
    Error error;
    if (snapshot->pages.failed && !error_no_memory(&error))
        serve_fail(&error);
}

void snapshot_restore(const Snapshot *snapshot) {
    place_restore(&snapshot->place);
    added = snapshot->added;
    pages_restore(&snapshot->pages);
    memcpy(guest.screens, added.screens, sizeof guest.screens);
}
