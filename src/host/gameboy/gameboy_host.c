#include "host/gameboy/battery.h"
#include "host/gameboy/describe.h"
#include "host/gameboy/gameboy.h"

#include <xxhash.h>

enum { COMMANDS_SIZE = 4 << 20 }; // fewer quads than a scene may have

typedef struct {
    Buffer machine;
    Hindsight hindsight;
} Snapshot;

typedef struct {
    Host host;
    Machine machine;
    bool has_battery;
    bool resumes; // the next step is the one that a state was made for
    uint32_t resumed_buttons;
    Hindsight hindsight;
    CommandList commands;
    Buffer ram;
    Snapshot *snapshots[HOST_SNAPSHOTS];
} Gameboy;

static const uint8_t *read_memory(Host *host, size_t *size, Error *error) {
    Gameboy *gameboy = (Gameboy *)host;
    gameboy->ram.size = 0;
    if (!machine_read_ram(&gameboy->machine, &gameboy->ram)) {
        error_no_memory(error);
        return NULL;
    }
    *size = gameboy->ram.size;
    return gameboy->ram.bytes;
}

static Screen screen_of(const Gameboy *gameboy, bool has_pixels) {
    const Machine *machine = &gameboy->machine;
    const Raster *raster = &machine->beam.raster;
    return (Screen){.time = (double)machine->ticks / TICKS_A_SECOND,
                    .vbl = machine->vbl,
                    .width = LCD_WIDTH,
                    .height = LCD_HEIGHT,
                    .picture = has_pixels ? machine->beam.picture : NULL,
                    .indices = has_pixels ? (const uint8_t *)raster->indices : NULL,
                    .palette = (const Colour *)raster->palettes,
                    .colour_count = raster->palette_count * PALETTE_SIZE,
                    .commands = gameboy->commands.bytes,
                    .commands_size = gameboy->commands.size,
                    .is_described = true,
                    .line_palettes = raster->palette_count > 1 ? raster->line_palettes : NULL,
                    .palette_size = PALETTE_SIZE};
}

static StepResult step(Host *host, const Input *input, bool tentative, HostOutput *output,
                       Error *error) {
    Gameboy *gameboy = (Gameboy *)host;
    Machine *machine = &gameboy->machine;
    bool may_write = gameboy->has_battery && !tentative;
    uint64_t kept = may_write ? battery_hash(machine) : 0;
    machine_run(machine, gameboy->resumes ? gameboy->resumed_buttons : input->buttons, !tentative);
    gameboy->resumes = false;
    describe_raster(&machine->beam.raster, &gameboy->hindsight, &gameboy->commands);
    size_t size;
    const uint8_t *ram = read_memory(host, &size, error);
    if (!ram)
        return STEP_FAILED;
    *output = (HostOutput){.screen = screen_of(gameboy, !tentative),
                           .sound = (const int16_t *)machine->sound.pairs,
                           .sound_pairs = machine->sound.pair_count,
                           .ram_hash = XXH3_64bits(ram, size),
                           .game_found = true,
                           .has_written = may_write && battery_hash(machine) != kept};
    return STEP_DONE;
}

static bool save(Host *host, int slot, Error *error) {
    Gameboy *gameboy = (Gameboy *)host;
    if (slot < 0 || slot >= HOST_SNAPSHOTS)
        return error_set(error, ERROR_LIMIT, "there are only %d snapshots", HOST_SNAPSHOTS);
    if (!gameboy->snapshots[slot] && !(gameboy->snapshots[slot] = calloc(1, sizeof(Snapshot))))
        return error_no_memory(error);
    Snapshot *snapshot = gameboy->snapshots[slot];
    snapshot->hindsight = gameboy->hindsight;
    snapshot->machine.size = 0;
    return machine_save(&gameboy->machine, &snapshot->machine) || error_no_memory(error);
}

static bool restore(Host *host, int slot, Error *error) {
    Gameboy *gameboy = (Gameboy *)host;
    const Snapshot *snapshot = slot >= 0 && slot < HOST_SNAPSHOTS ? gameboy->snapshots[slot] : NULL;
    if (!snapshot || snapshot->machine.failed)
        return error_set(error, ERROR_EMULATOR, "there is no snapshot %d", slot);
    gameboy->hindsight = snapshot->hindsight;
    machine_restore(&gameboy->machine, &snapshot->machine);
    return true;
}

static bool export_state(Host *host, const Input *input, Buffer *state, Error *error) {
    return (machine_export(&((Gameboy *)host)->machine, state) &&
            buffer_append(state, &input->buttons, sizeof input->buttons)) ||
           error_no_memory(error);
}

static bool import_state(Gameboy *gameboy, Buffer state) {
    if (state.size < sizeof gameboy->resumed_buttons)
        return false;
    state.size -= sizeof gameboy->resumed_buttons;
    memcpy(&gameboy->resumed_buttons, state.bytes + state.size, sizeof gameboy->resumed_buttons);
    gameboy->resumes = true;
    return machine_import(&gameboy->machine, &state);
}

static json_t *read_saves(Host *host, Error *error) {
    Gameboy *gameboy = (Gameboy *)host;
    json_t *saves = saves_create();
    Buffer bytes = {0};
    bool done =
        saves && (!gameboy->has_battery || (battery_read(&gameboy->machine, &bytes) &&
                                            saves_put_file(saves, GAMEBOY_SAVE_NAME, &bytes)));
    buffer_free(&bytes);
    if (done)
        return saves;
    json_decref(saves);
    error_no_memory(error);
    return NULL;
}

static void close_host(Host *host) {
    Gameboy *gameboy = (Gameboy *)host;
    machine_close(&gameboy->machine);
    for (int i = 0; i < HOST_SNAPSHOTS; i++) {
        if (gameboy->snapshots[i])
            buffer_free(&gameboy->snapshots[i]->machine);
        free(gameboy->snapshots[i]);
    }
    buffer_free(&gameboy->ram);
    free(gameboy->commands.bytes);
    free(gameboy);
}

static bool power_on(Gameboy *gameboy, const GameboyOptions *options, Error *error) {
    if (!machine_open(&gameboy->machine, &options->game->contents, error))
        return false;
    gameboy->has_battery = gameboy_has_battery(options->game);
    const json_t *saved = saves_file(options->saves, GAMEBOY_SAVE_NAME);
    Buffer bytes = {0};
    bool sound = !saved || saves_unpack(saved, &bytes);
    battery_load(&gameboy->machine, &bytes, options->date);
    buffer_free(&bytes);
    if (!sound)
        return error_set(error, ERROR_FORMAT, "the saves of %s are damaged", options->game->name);
    return !options->state || import_state(gameboy, *options->state) ||
           error_set(error, ERROR_EMULATOR, "mGBA cannot take this state");
}

Host *gameboy_open(const GameboyOptions *options, Error *error) {
    if (!gameboy_check_game(options->game, error))
        return NULL;
    Gameboy *gameboy = calloc(1, sizeof *gameboy);
    if (!gameboy) {
        error_no_memory(error);
        return NULL;
    }
    gameboy->host = (Host){.step = step,
                           .save = save,
                           .restore = restore,
                           .export_state = export_state,
                           .memory = read_memory,
                           .close = close_host,
                           .saves = read_saves};
    gameboy->commands = (CommandList){malloc(COMMANDS_SIZE), .capacity = COMMANDS_SIZE};
    if (gameboy->commands.bytes ? power_on(gameboy, options, error) : error_no_memory(error))
        return &gameboy->host;
    close_host(&gameboy->host);
    return NULL;
}
