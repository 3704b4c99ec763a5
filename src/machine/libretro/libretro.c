#include "machine/libretro/libretro.h"

#include "machine/kinds.h"
#include "machine/libretro/cores.h"
#include "machine/libretro/systems.h"

#include <time.h>

static bool identify(Setup *setup, const json_t *seed, Error *error) {
    (void)seed;
    const GameFile *file = &setup->file;
    if (path_ends_with_any(file->name, "cue ccd toc gdi"))
        return error_set(error, ERROR_FORMAT,
                         "%s only lists the tracks of a CD, and Burnish runs a game from one file",
                         file->name);
    return file->contents.size || error_set(error, ERROR_FORMAT, "%s is empty", file->name);
}

static bool takes_file(const char *name) {
    char file[PATH_MAX];
    return system_of_file(name) || core_find_for_game(name, file, NULL, &(Error){0});
}

// A stored file gives only a name. What is loaded is installed, or was named by the user.
static bool find_stored_core(Setup *setup, const char *stored, Error *error) {
    const CoreChoice *choice = &setup->cores;
    Phrase name = core_name_of(stored);
    if (choice->named && strcmp(core_name_of(choice->named).text, name.text) != 0)
        return error_set(error, ERROR_USAGE, "this was made with the core %s, and not with %s",
                         name.text, core_name_of(choice->named).text);
    if (choice->named)
        return core_find_chosen(choice->named, setup->core, error);
    if (choice->usual && strcmp(core_name_of(choice->usual).text, name.text) == 0)
        return core_find_chosen(choice->usual, setup->core, error);
    return core_find_by_name(name.text, setup->core, error);
}

static bool find_core(Setup *setup, const json_t *about, Error *error) {
    const char *chosen = core_chosen_for(&setup->file, &setup->cores),
               *stored = json_text_at(about, "core");
    if (about)
        return stored ? find_stored_core(setup, stored, error)
                      : error_set(error, ERROR_FORMAT, "this does not say which core made it");
    return chosen ? core_find_chosen(chosen, setup->core, error)
                  : core_find_for_game(setup->file.name, setup->core, setup->listener, error);
}

static Phrase trimmed(const char *start, const char *end) {
    start += strspn(start, " \t");
    while (end > start && strchr(" \t", end[-1]))
        end--;
    return phrase_of("%.*s", (int)(end - start), start);
}

static bool add_option(json_t *options, const char *text, Error *error) {
    const char *sign = strchr(text, '=');
    if (!sign)
        return error_set(error, ERROR_USAGE, "--core-option takes NAME=VALUE, not '%s'", text);
    return json_object_set_new(options, phrase_in_lower_case(trimmed(text, sign).text).text,
                               json_of_text(trimmed(sign + 1, strchr(sign, 0)).text)) == 0 ||
           error_set(error, ERROR_USAGE, "no option is called as in '%s'", text);
}

// The command line's win over the window's, and those over the settings'.
static bool gather_options(const Setup *setup, json_t *options, Error *error) {
    const CoreChoice *choice = &setup->cores;
    const char *core, *name;
    json_t *section, *value;
    json_object_foreach((json_t *)choice->usual_options, core, section) {
        if (strcmp(core_name_of(core).text, core_name_of(setup->core).text) != 0)
            continue;
        json_object_foreach(section, name, value) {
            if (!add_option(options, phrase_of("%s=%s", name, json_string_value(value)).text,
                            error))
                return false;
        }
    }
    json_object_foreach((json_t *)setup->chosen, name, value) {
        if (json_is_string(value))
            json_object_set_new(options, phrase_in_lower_case(name).text, json_copy(value));
    }
    bool done = true;
    for (int i = 0; done && i < choice->options.count; i++)
        done = add_option(options, choice->options.items[i], error);
    return done;
}

// A core is told that it is in UTC, so a player's date is the local one.
static json_t *date_now(void) {
    time_t now = time(NULL);
    struct tm local;
    return json_integer(now + localtime_r(&now, &local)->tm_gmtoff);
}

static bool choose_model(Setup *setup, const json_t *options, bool has_more_disks, Error *error) {
    if (options)
        return error_set(error, ERROR_USAGE,
                         "%s runs in a core, which takes --core-option, and no model of ST",
                         setup->file.name);
    if (has_more_disks && !game_file_disk_count(&setup->file))
        return error_set(error, ERROR_USAGE, "%s is no disk, so it takes no other",
                         setup->file.name);
    setup->model = json_pack("{so s{} so*}", "core", json_of_text(core_name_of(setup->core).text),
                             "core_options", "date", setup->is_live ? date_now() : NULL);
    return setup->model
               ? gather_options(setup, json_object_get(setup->model, "core_options"), error)
               : error_no_memory(error);
}

static json_t *list_options(const Setup *setup, const Machine *machine) {
    (void)setup;
    return json_deep_copy(machine->options);
}

static const char *guess_file_name(const json_t *about, const Buffer *game) {
    (void)about, (void)game;
    return "game";
}

// A console's buttons lie where they do on its own pad, and leave a controller none for Burnish.
const MachineKind libretro_kind = {
    .stored = "libretro",
    .first_emulator = "a libretro core",
    .title = "libretro",
    .disks = CORE_DISK_FILES,
    .cartridges = CORE_CARTRIDGE_FILES,
    .model_members = {"core", "core_options", "date"},
    .has_inexact_states = true,
    .controls = {[CONTROLS_OF_CONSOLE] = {.id = "console",
                                          .title = "console",
                                          .help = "In a console's game that runs in a core.",
                                          .buttons = BUTTONS_OF_STICK | BUTTON_A | BUTTON_B |
                                                     BUTTON_X | BUTTON_Y | BUTTON_L | BUTTON_R |
                                                     BUTTON_L2 | BUTTON_R2 | BUTTON_L3 | BUTTON_R3 |
                                                     BUTTON_START | BUTTON_SELECT,
                                          .pads = MOST_PADS,
                                          .own_keys = {{"a", "X, Space, Ctrl, pad:b"},
                                                       {"b", "Z, C, pad:a"},
                                                       {"art", "R"},
                                                       {"motion", "I"},
                                                       {"pause", "P, Pause"},
                                                       {"help", "H, F1"}}},
                 [CONTROLS_OF_COMPUTER] = {.id = "computer",
                                           .title = "computer",
                                           .help = "In a computer's game that runs in a core. Keys "
                                                   "that are not bound go to its keyboard.",
                                           .buttons = BUTTONS_OF_STICK | BUTTON_FIRE |
                                                      BUTTON_FIRE2 | BUTTONS_OF_MOUSE,
                                           .pads = 2,
                                           .has_keyboard = true,
                                           .has_disks = true,
                                           .own_keys = {{"fire", "Ctrl, pad:a"}}}},
    .identify = identify,
    .choose_model = choose_model,
    .guess_file_name = guess_file_name,
    .open = core_machine_open,
    .list_options = list_options,
    .find_core = find_core,
    .takes_file = takes_file,
    .list_cores = cores_describe,
    .find_saves = core_find_saves,
    .read_save = core_read_save,
    .export_save = core_export_save};
