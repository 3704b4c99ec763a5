#include "machine/gameboy/gameboy.h"
#include "base/hash.h"
#include "machine/gameboy/battery.h"
#include "machine/gameboy/describe.h"

enum { COMMANDS_SIZE = 4 << 20 }; // fewer quads than a scene may have

typedef struct {
    Buffer emulator;
    Hindsight hindsight;
} Snapshot;

typedef struct {
    Machine machine;
    Emulator emulator;
    bool has_battery;
    bool resumes; // the next step is the one that a state was made for
    uint32_t resumed_buttons;
    Hindsight hindsight;
    CommandList commands;
    Buffer ram;
    Snapshot *snapshots[MACHINE_SNAPSHOTS];
} Gameboy;

static const uint8_t *read_memory(Machine *machine, size_t *size, Error *error) {
    Gameboy *gameboy = (Gameboy *)machine;
    gameboy->ram.size = 0;
    if (!emulator_read_ram(&gameboy->emulator, &gameboy->ram)) {
        error_no_memory(error);
        return NULL;
    }
    *size = gameboy->ram.size;
    return gameboy->ram.bytes;
}

static size_t place_in_memory(const Machine *machine, uint32_t address) {
    return emulator_place_in_ram(&((const Gameboy *)machine)->emulator, address);
}

static Screen screen_of(const Gameboy *gameboy) {
    const Emulator *emulator = &gameboy->emulator;
    const Raster *raster = &emulator->beam.raster;
    return (Screen){.time = (double)emulator->ticks / TICKS_A_SECOND,
                    .vbl = emulator->vbl,
                    .width = LCD_WIDTH,
                    .height = LCD_HEIGHT,
                    .picture = emulator->beam.picture,
                    .indices = (const uint8_t *)raster->indices,
                    .palette = (const Colour *)raster->palettes,
                    .colour_count = raster->palette_count * PALETTE_SIZE,
                    .commands = gameboy->commands.bytes,
                    .commands_size = gameboy->commands.size,
                    .is_described = true,
                    .line_palettes = raster->palette_count > 1 ? raster->line_palettes : NULL,
                    .palette_size = PALETTE_SIZE};
}

static StepResult step(Machine *machine, const Input *input, bool tentative, MachineOutput *output,
                       Error *error) {
    Gameboy *gameboy = (Gameboy *)machine;
    Emulator *emulator = &gameboy->emulator;
    bool may_write = gameboy->has_battery && !tentative;
    uint64_t kept = may_write ? battery_hash(emulator) : 0;
    emulator_run(emulator, gameboy->resumes ? gameboy->resumed_buttons : input->buttons);
    gameboy->resumes = false;
    describe_raster(&emulator->beam.raster, &gameboy->hindsight, &gameboy->commands);
    size_t size;
    const uint8_t *ram = read_memory(machine, &size, error);
    if (!ram)
        return STEP_FAILED;
    *output = (MachineOutput){.screen = screen_of(gameboy),
                              .sound = (const int16_t *)emulator->sound.pairs,
                              .sound_pairs = emulator->sound.pair_count,
                              .ram_hash = XXH3_64bits(ram, size),
                              .game_found = true,
                              .has_written = may_write && battery_hash(emulator) != kept};
    return STEP_DONE;
}

static bool save(Machine *machine, int slot, Error *error) {
    Gameboy *gameboy = (Gameboy *)machine;
    if (slot < 0 || slot >= MACHINE_SNAPSHOTS)
        return error_set(error, ERROR_LIMIT, "there are only %d snapshots", MACHINE_SNAPSHOTS);
    if (!gameboy->snapshots[slot] && !(gameboy->snapshots[slot] = calloc(1, sizeof(Snapshot))))
        return error_no_memory(error);
    Snapshot *snapshot = gameboy->snapshots[slot];
    snapshot->hindsight = gameboy->hindsight;
    snapshot->emulator.size = 0;
    return emulator_save(&gameboy->emulator, &snapshot->emulator) || error_no_memory(error);
}

static bool restore(Machine *machine, int slot, Error *error) {
    Gameboy *gameboy = (Gameboy *)machine;
    const Snapshot *snapshot =
        slot >= 0 && slot < MACHINE_SNAPSHOTS ? gameboy->snapshots[slot] : NULL;
    if (!snapshot || snapshot->emulator.failed)
        return error_set(error, ERROR_EMULATOR, "there is no snapshot %d", slot);
    gameboy->hindsight = snapshot->hindsight;
    emulator_restore(&gameboy->emulator, &snapshot->emulator);
    return true;
}

static bool export_state(Machine *machine, const Input *input, Buffer *state, Error *error) {
    return (emulator_export(&((Gameboy *)machine)->emulator, state) &&
            buffer_append(state, &input->buttons, sizeof input->buttons)) ||
           error_no_memory(error);
}

static bool import_state(Gameboy *gameboy, Buffer state) {
    if (state.size < sizeof gameboy->resumed_buttons)
        return false;
    state.size -= sizeof gameboy->resumed_buttons;
    memcpy(&gameboy->resumed_buttons, state.bytes + state.size, sizeof gameboy->resumed_buttons);
    gameboy->resumes = true;
    return emulator_import(&gameboy->emulator, &state);
}

static json_t *read_saves(Machine *machine, Error *error) {
    Gameboy *gameboy = (Gameboy *)machine;
    json_t *saves = saves_create();
    Buffer bytes = {0};
    bool done =
        saves && (!gameboy->has_battery || (battery_read(&gameboy->emulator, &bytes) &&
                                            saves_put_file(saves, BATTERY_SAVE_NAME, &bytes)));
    buffer_free(&bytes);
    if (done)
        return saves;
    json_decref(saves);
    error_no_memory(error);
    return NULL;
}

static void close_machine(Machine *machine) {
    Gameboy *gameboy = (Gameboy *)machine;
    emulator_close(&gameboy->emulator);
    for (int i = 0; i < MACHINE_SNAPSHOTS; i++) {
        if (gameboy->snapshots[i])
            buffer_free(&gameboy->snapshots[i]->emulator);
        free(gameboy->snapshots[i]);
    }
    buffer_free(&gameboy->ram);
    free(gameboy->commands.bytes);
    free(gameboy);
}

static bool power_on(Gameboy *gameboy, const Setup *setup, const Buffer *state, Error *error) {
    if (!emulator_open(&gameboy->emulator, &setup->file.contents, error))
        return false;
    gameboy->emulator.beam.is_true_to_hardware =
        json_is_true(json_object_get(setup->model, "true_lcd"));
    gameboy->has_battery = gameboy_has_battery(&setup->file);
    const json_t *saved = saves_file(setup->saves, BATTERY_SAVE_NAME);
    Buffer bytes = {0};
    bool valid = !saved || saves_unpack(saved, &bytes);
    battery_load(&gameboy->emulator, &bytes,
                 json_integer_value(json_object_get(setup->model, "date")));
    buffer_free(&bytes);
    if (!valid)
        return error_set(error, ERROR_FORMAT, "the saves of %s are damaged", setup->file.name);
    return !state || import_state(gameboy, *state) ||
           error_set(error, ERROR_EMULATOR, "mGBA cannot take this state");
}

static Machine *open_gameboy(const Setup *setup, const Buffer *state, Error *error) {
    Gameboy *gameboy = allocate(sizeof *gameboy, error);
    if (!gameboy)
        return NULL;
    gameboy->machine = (Machine){.step = step,
                                 .save = save,
                                 .restore = restore,
                                 .export_state = export_state,
                                 .memory = read_memory,
                                 .place_in_memory = place_in_memory,
                                 .close = close_machine,
                                 .saves = read_saves,
                                 .controls = gameboy_kind.controls};
    gameboy->commands = (CommandList){malloc(COMMANDS_SIZE), .capacity = COMMANDS_SIZE};
    if (!(gameboy->commands.bytes ? power_on(gameboy, setup, state, error)
                                  : error_no_memory(error))) {
        close_machine(&gameboy->machine);
        return NULL;
    }
    gameboy->machine.display =
        gameboy->emulator.gb->model >= GB_MODEL_CGB ? DISPLAY_PALE_LCD : DISPLAY_GREY_LCD;
    snprintf(gameboy->machine.emulator, sizeof gameboy->machine.emulator, "mGBA %s",
             *gameboy->emulator.mgba.projectVersion);
    return &gameboy->machine;
}

static bool identify(Setup *setup, const json_t *seed, Error *error) {
    (void)seed;
    return gameboy_check_game(&setup->file, error);
}

// The date at power-on is for a cartridge's clock. Without one, no time has passed since its save.
static bool choose_model(Setup *setup, const json_t *options, bool has_more_disks, Error *error) {
    if (options || has_more_disks)
        return error_set(error, ERROR_USAGE,
                         "%s is a Game Boy game, so it takes no disk and no model of ST",
                         setup->file.name);
    bool is_dated = setup->is_live && gameboy_has_clock(&setup->file);
    setup->model =
        json_pack("{sb so*}", "true_lcd", true, "date", is_dated ? json_integer(time(NULL)) : NULL);
    return setup->model || error_no_memory(error);
}

static const char *guess_file_name(const json_t *about, const Buffer *game) {
    (void)about, (void)game;
    return "game.gb";
}

const MachineKind gameboy_kind = {
    .stored = "gameboy",
    .first_emulator = "mGBA 0.10.1",
    .title = "Game Boy",
    .cartridges = "gb gbc cgb sgb dmg",
    .model_members = {"date", "true_lcd"},
    .controls = {{.id = "gameboy",
                  .title = "Game Boy",
                  .help = "In a Game Boy game.",
                  .buttons = BUTTONS_OF_STICK | BUTTON_A | BUTTON_B | BUTTON_START | BUTTON_SELECT,
                  .pads = 1,
                  .own_keys = {{"pause", "P, Pause, pad:y"}, {"help", "H, F1, pad:leftstick"}}}},
    .identify = identify,
    .choose_model = choose_model,
    .guess_file_name = guess_file_name,
    .open = open_gameboy,
    .find_saves = gameboy_find_saves,
    .read_save = gameboy_read_save,
    .export_save = gameboy_export_save};
