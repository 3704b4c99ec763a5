// SPDX-License-Identifier: GPL-2.0-or-later
// From the plug-in's loading to the ST's first VBL. Before it, Hatari runs in some rehearsals, from
// which we learn our way around it.
#include "machine/st/plugin/plugin.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

Mailbox *mailbox;
Added added;
Phase phase;

static bool watch_pages(Error *error) {
    return pages_watch() || error_set(error, ERROR_EMULATOR, "cannot watch Hatari's memory: %m");
}

static bool find_ram(Error *error) {
    return (vbl_run() == STOP_STATE_OPENED && (guest.ram = state_find_ram())) ||
           error_set(error, ERROR_EMULATOR, "Hatari %s is not supported: it saves no ST's state",
                     mailbox->version);
}

// Leaves Hatari ready to switch on, as it was.
static bool rehearse(Error *error) {
    Snapshot ready = {0};
    snapshot_save(&ready);
    console_find();
    snapshot_restore(&ready);
    console_command("hatari-path memsave " STATE_PATH);
    snapshot_save(&ready);
    sound_find_rates();
    snapshot_restore(&ready);
    bool done = input_find_buttons(error);
    snapshot_restore(&ready);
    done = done && find_ram(error);
    snapshot_restore(&ready);
    if (done)
        discover_insides();
    snapshot_restore(&ready);
    snapshot_free(&ready);
    snapshot_free(&scratch);
    return done;
}

static bool switch_on(Error *error) {
    phase = PHASE_REHEARSING;
    if (!watch_pages(error) || !rehearse(error))
        return false;
    phase = PHASE_STARTING;
    mailbox->has_hooks = insides.table != NULL;
    if (mailbox->model.shows_borders)
        console_command("hatari-debug trace video_border_h,video_border_v");
    if (mailbox->state_size && !state_import(error))
        return false;
    if (mailbox->state_size)
        vbl_resume();
    vbl_run();
    return true;
}

static void begin(void) {
    Error error;
    if (!switch_on(&error))
        serve_fail(&error);
    serve();
}

// Hatari first waits when all is set up, to see how well it can. We never want it to.
OVERRIDE void SDL_Delay(Uint32 ms) {
    (void)ms;
    if (phase == PHASE_SETTING_UP && IS_CALLED_BY_HATARI())
        stack_stop_hatari(STOP_READY);
}

static __attribute__((constructor)) void load(int count, char **arguments) {
    (void)count;
    mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, CHILD_MAILBOX, 0);
    if (mailbox == MAP_FAILED)
        _exit(EXIT_FAILURE);
    mailbox->plugin_started = true;
    added.carried = mailbox->carried;
    guest.ram_size = mailbox->model.ram_size;
    Error error;
    bool has_memory =
        heap_open() && window_open() && stack_open(begin, arguments) && console_open();
    if (!(has_memory || error_no_memory(&error)) || !executable_open(&error) ||
        (mailbox->profile[0] && !serve_load_profile(&error)))
        serve_fail(&error);
}
