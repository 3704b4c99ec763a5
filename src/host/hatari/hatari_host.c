#include "host/hatari/child.h"
#include "host/hatari/media.h"

#include <stdlib.h>

typedef struct {
    Host host;
    Launch launch;
    Child child;
    bool first_vbl_waiting; // the plug-in cannot take hold before it has run
} HatariHost;

static StepResult step(Host *host, const Input *input, bool tentative, HostOutput *output,
                       Error *error) {
    HatariHost *hatari = (HatariHost *)host;
    StepResult result = STEP_DONE;
    if (input->disk > hatari->launch.storage.disk_count) {
        error_set(error, ERROR_USAGE,
                  "the inputs ask for disk %d, but the game has %d; --disk adds one", input->disk,
                  hatari->launch.storage.disk_count);
        return STEP_FAILED;
    }
    if (!hatari->first_vbl_waiting)
        result = child_ask(&hatari->child,
                           (Request){.kind = REQUEST_STEP, .input = *input, .tentative = tentative},
                           error);
    hatari->first_vbl_waiting = false;
    if (result != STEP_DONE)
        return result;
    const Mailbox *mailbox = hatari->child.mailbox;
    *output = mailbox->output;
    output->sound = mailbox->sound;
    output->screen.picture = mailbox->picture;
    output->screen.indices = mailbox->indices;
    output->screen.palette = mailbox->palette;
    output->screen.line_palettes =
        output->screen.colour_count > ST_COLOURS ? mailbox->line_palettes : NULL;
    output->screen.commands = mailbox->commands;
    output->screen.trace = mailbox->trace_level && !tentative ? &mailbox->trace : NULL;
    return STEP_DONE;
}

static bool use_snapshot(Host *host, RequestKind kind, int slot, Error *error) {
    HatariHost *hatari = (HatariHost *)host;
    if (slot < 0 || slot >= HOST_SNAPSHOTS || hatari->first_vbl_waiting)
        return error_set(error, ERROR_USAGE, "there are %d snapshots, from the first step on",
                         HOST_SNAPSHOTS);
    return child_ask(&hatari->child, (Request){.kind = kind, .slot = slot}, error) == STEP_DONE;
}

static bool save(Host *host, int slot, Error *error) {
    return use_snapshot(host, REQUEST_SAVE, slot, error);
}

static bool restore(Host *host, int slot, Error *error) {
    return use_snapshot(host, REQUEST_RESTORE, slot, error);
}

static bool export_state(Host *host, const Input *input, Buffer *state, Error *error) {
    HatariHost *hatari = (HatariHost *)host;
    return child_ask(&hatari->child, (Request){.kind = REQUEST_EXPORT, .input = *input}, error) ==
               STEP_DONE &&
           launch_collect_state(&hatari->launch, hatari->child.mailbox, state, error);
}

static const uint8_t *memory(Host *host, size_t *size, Error *error) {
    Child *child = &((HatariHost *)host)->child;
    *size = ST_RAM_SIZE;
    bool done = child_ask(child, (Request){.kind = REQUEST_MEMORY}, error) == STEP_DONE;
    return done ? child->mailbox->ram : NULL;
}

static bool reload_profile(Host *host, Error *error) {
    return child_ask(&((HatariHost *)host)->child, (Request){.kind = REQUEST_RELOAD}, error) ==
           STEP_DONE;
}

static json_t *saves(Host *host, Error *error) {
    HatariHost *hatari = (HatariHost *)host;
    return storage_saves(&hatari->launch.storage, &hatari->child.mailbox->disks, error);
}

static void close_host(Host *host) {
    HatariHost *hatari = (HatariHost *)host;
    child_stop(&hatari->child);
    launch_clean_up(&hatari->launch);
    free(hatari);
}

bool hatari_check_game(const GameFile *game, Error *error) {
    return media_kind_of(game->name, &game->contents, error) != NULL;
}

Host *hatari_open(const HatariOptions *options, Error *error) {
    HatariHost *hatari = malloc(sizeof *hatari);
    if (!hatari) {
        error_no_memory(error);
        return NULL;
    }
    *hatari = (HatariHost){
        .host = {step, save, restore, export_state, memory, close_host, reload_profile, saves},
        .child = {.socket = -1},
        .first_vbl_waiting = true};
    if (launch_prepare(&hatari->launch, options, error) &&
        child_start(&hatari->child, &hatari->launch, options, error))
        return &hatari->host;
    close_host(&hatari->host);
    return NULL;
}
