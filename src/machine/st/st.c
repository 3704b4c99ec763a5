#include "machine/st/st.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "machine/st/hatari.h"
#include "machine/st/media.h"
#include "machine/st/tos.h"

#include <sha1.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_PAGE_UP = 75, KEY_PAGE_DOWN = 78 };

static const char *key_name(int key) {
    return key == KEY_PAGE_UP ? "Help" : key == KEY_PAGE_DOWN ? "Undo" : NULL;
}

static bool identify(Setup *setup, const json_t *seed, Error *error) {
    gatecrash_identify(setup, seed);
    return media_check(setup->file.name, &setup->file.contents, error);
}

static uint32_t bytes_of(const char *ram) {
    char *unit;
    uint32_t count = ram ? strtoul(ram, &unit, 10) : 0;
    return count << (ram && *unit == 'M' ? 20 : 10);
}

// The desktop sets it, so it is of no use to what runs before that, or without it.
static bool check_medium(const Setup *setup, const StModel *model, Error *error) {
    const char *reason = model->mono                  ? "a monochrome monitor has only the high one"
                         : !setup->firmware[0]        ? "that needs a TOS"
                         : model_boots_program(model) ? "TOS starts a program in " ST_BOOT_FOLDER
                                                        " in the low one"
                                                      : NULL;
    return !model->medium || !reason ||
           error_set(error, ERROR_USAGE, "cannot start in the medium resolution: %s", reason);
}

static const char *option_value(const Setup *setup, const json_t *options, const char *name) {
    return json_text_at(json_object_get(options, name) ? options : setup->chosen, name);
}

static bool is_switched_on(const Setup *setup, const json_t *options, const char *name) {
    const char *chosen = json_text_at(setup->chosen, name);
    return json_object_get(options, name) || (chosen && strcmp(chosen, "yes") == 0);
}

static json_t *describe_switch(const char *title, bool is_on) {
    return json_pack("{ss ss s[ss]}", "title", title, "value", is_on ? "yes" : "no", "values", "no",
                     "yes");
}

static json_t *list_options(const Setup *setup, const Machine *machine) {
    (void)machine;
    StModel model;
    if (setup->title || !model_from_json(setup->model, &model, &(Error){0}))
        return NULL;
    Phrase ram = model.ram_size >> 20 ? phrase_of("%uM", model.ram_size >> 20) : phrase_of("512K");
    return json_pack("{s{ss ss s[ss]} s{ss ss s[ssss]} so so so}", "machine", "title", "Model",
                     "value", model.ste ? "STE" : "ST", "values", "ST", "STE", "ram", "title",
                     "Memory", "value", ram.text, "values", "1M", "2M", "4M", "512K", "mono",
                     describe_switch("Monochrome monitor", model.mono), "medium",
                     describe_switch("Start in the medium resolution", model.medium), "one-drive",
                     describe_switch("Leave out drive B", model.one_drive));
}

static bool choose_model(Setup *setup, const json_t *options, bool has_more_disks, Error *error) {
    (void)has_more_disks;
    const char *machine = option_value(setup, options, "machine");
    Tos tos = {0};
    if (setup->firmware[0] && !tos_read(&tos, setup->firmware, error))
        return false;
    StModel model = {.ste = machine ? strcasecmp(machine, "ste") == 0 : tos.needs_ste,
                     .mono = is_switched_on(setup, options, "mono"),
                     .one_drive = is_switched_on(setup, options, "one-drive"),
                     .medium = is_switched_on(setup, options, "medium"),
                     .shows_borders = true,
                     .ram_size = bytes_of(option_value(setup, options, "ram"))};
    if (tos.needs_ste && !model.ste)
        return error_set(error, ERROR_MISSING,
                         "%s is TOS 1.%02x, for the STE alone; leave out --machine st, or name "
                         "another TOS",
                         tos.path, tos.version & 0xff);
    if (game_file_is_program(&setup->file))
        model_name_program(&model, setup->file.name, setup->file.subfolder[0] && tos.path);
    return check_medium(setup, &model, error) &&
           ((setup->model = model_to_json(&model)) || error_no_memory(error));
}

static const char *guess_file_name(const json_t *about, const Buffer *game) {
    if (game->size > 2 && game->bytes[0] == 0x0e && game->bytes[1] == 0x0f)
        return "game.msa";
    const char *first_disk = json_string_value(json_array_get(json_object_get(about, "disks"), 0)),
               *name = json_text_at(about, "game");
    char fingerprint[FINGERPRINT_SIZE];
    if (first_disk && strcmp(first_disk, SHA1Data(game->bytes, game->size, fingerprint)) == 0)
        return "game.st";
    return name && path_ends_with(name, ".tos") ? "game.tos" : "game.prg";
}

static bool may_be_tos(size_t size) {
    return size >= 192 << 10 && size <= 1024 << 10 && size % (64 << 10) == 0;
}

static Machine *open_st(const Setup *setup, const Buffer *state, Error *error) {
    char plugin[PATH_MAX], modules[PATH_MAX];
    const char *program = getenv("BURNISH_HATARI");
    StModel model;
    if (!own_code_path(plugin, "hatari-plugin.so", error) ||
        !own_path(modules, "profiles/lib", error) || !model_from_json(setup->model, &model, error))
        return NULL;
    return hatari_open(&(HatariOptions){.program = program && *program ? program : "hatari",
                                        .plugin = plugin,
                                        .game = &setup->file,
                                        .model = model,
                                        .saves = setup->saves,
                                        .tos = setup->firmware[0] ? setup->firmware : NULL,
                                        .profile = setup->profile[0] ? setup->profile : NULL,
                                        .modules = modules,
                                        .state = state,
                                        .trace_level = setup->trace_level,
                                        .forgives_profile = setup->is_live,
                                        .fails_discovery = getenv("BURNISH_NO_HOOKS"),
                                        .listener = setup->listener},
                       error);
}

const MachineKind st_kind = {

    .stored = "hatari",
    .first_emulator = "Hatari 2.4.1",
    .title = "ST",
    .programs = "prg tos",
    .disks = "st msa dim stx ipf ctr",
    .spare_disks = "dim stx ipf ctr",
    .boot_folder = ST_BOOT_FOLDER,
    .model_members = {"ste", "mono", "one_drive", "medium", "borders", "ram", "program"},
    .controls = {{.id = "st",
                  .title = "ST",
                  .help = "In an ST game. Keys that are not bound go to its keyboard.",
                  .buttons = BUTTONS_OF_STICK | BUTTON_FIRE | BUTTONS_OF_MOUSE,
                  .pads = 2,
                  .has_keyboard = true,
                  .has_disks = true,
                  .key_name = key_name}},
    .identify = identify,
    .choose_model = choose_model,
    .guess_file_name = guess_file_name,
    .open = open_st,
    .list_options = list_options,
    .find_firmware = st_find_tos,
    .may_be_firmware = may_be_tos,
    .find_profile = st_find_profile};
