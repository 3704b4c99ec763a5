#include "machine/st/st.h"

#include "base/folders.h"
#include "machine/st/hatari.h"
#include "machine/st/media.h"

#include <sha1.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_PAGE_UP = 75, KEY_PAGE_DOWN = 78 };

static const char *key_name(int key) {
    return key == KEY_PAGE_UP ? "Help" : key == KEY_PAGE_DOWN ? "Undo" : NULL;
}

static bool identify(Setup *setup, const json_t *seed, Error *error) {
    gatecrash_identify(setup, seed);
    return media_kind_of(setup->file.name, &setup->file.contents, error) != NULL;
}

static bool choose_model(Setup *setup, const json_t *options, bool has_more_disks, Error *error) {
    (void)has_more_disks;
    const char *model = json_text_at(options, "machine");
    setup->model = json_pack(
        "{so* sO* sO*}", "ste", model && !strcmp(model, "ste") ? json_true() : NULL, "mono",
        json_object_get(options, "mono"), "one_drive", json_object_get(options, "one-drive"));
    return setup->model || error_no_memory(error);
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
    if (!own_path(plugin, "hatari-plugin.so", error) || !own_path(modules, "profiles/lib", error))
        return NULL;
    StModel model = {json_is_true(json_object_get(setup->model, "ste")),
                     json_is_true(json_object_get(setup->model, "mono")),
                     json_is_true(json_object_get(setup->model, "one_drive"))};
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
                                        .listener = setup->listener},
                       error);
}

const MachineKind st_kind = {.id = "st",
                             .stored = "hatari",
                             .title = "ST",
                             .programs = "prg tos",
                             .disks = "st msa",
                             .model_members = {"ste", "mono", "one_drive"},
                             .buttons = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT |
                                        BUTTON_FIRE | BUTTON_MOUSE_LEFT | BUTTON_MOUSE_RIGHT,
                             .keys_help =
                                 "In an ST game. Keys that are not bound go to its keyboard.",
                             .key_name = key_name,
                             .identify = identify,
                             .choose_model = choose_model,
                             .guess_file_name = guess_file_name,
                             .open = open_st,
                             .find_firmware = st_find_tos,
                             .may_be_firmware = may_be_tos,
                             .find_profile = st_find_profile};
