// A game's files, and what lies around them. The input's first byte says which one the rest is.
#include "fuzz.h"

#include "base/numbers.h"
#include "machine/kinds.h"
#include "machine/libretro/core_info.h"
#include "machine/playlist.h"
#include "machine/st/media.h"
#include "machine/st/tos.h"

#include <unistd.h>

static Error error;

static void find_saves(const Setup *setup) {
    Buffer found = {0};
    if (setup->kind->find_saves)
        setup->kind->find_saves(&setup->file, &found);
    EACH(ForeignSave, save, found) {
        if (save->saves && !saves_check(save->saves, "it", &error))
            abort();
        foreign_save_free(save);
    }
    buffer_free(&found);
}

static void read_game(const char *path) {
    Setup setup = {0};
    if (game_file_read(&setup.file, path, &error) &&
        (setup.kind = machine_kind_of_file(setup.file.name)) &&
        setup.kind->identify(&setup, NULL, &error)) {
        find_saves(&setup);
        EACH(GamePart, disk, setup.file.disks) {
            Buffer sectors = {0};
            if (!setup.kind->find_core && media_check(disk->name, &disk->contents, &error))
                media_unpack_disk(disk, &sectors, &error);
            buffer_free(&sectors);
        }
    }
    game_file_free(&setup.file);
}

// For a Game Boy cartridge with a clock.
static void read_battery(const char *path) {
    (void)path;
    static const uint8_t cartridge[0x8000] = {[0x147] = 0x10, [0x149] = 2};
    fuzz_write("./clock.gb", cartridge, sizeof cartridge);
    read_game("clock.gb");
}

static void read_playlist(const char *path) {
    static Playlist playlist;
    if (playlist_read(&playlist, path, &error) &&
        (playlist.count < 1 || playlist.count > MOST_DISKS))
        abort();
}

static void read_tos(const char *path) {
    tos_read(&(Tos){0}, path, &error);
}

static void read_core_info(const char *path) {
    (void)path;
    CoreInfo info = core_info_read("./core.so");
    core_info_absent_firmware(&info, ".", true);
    core_info_free(&info);
}

static void read_saves(const char *path) {
    json_decref(saves_read(path, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        const char *path;
        void (*read)(const char *path);
    } files[] = {{"./game.zip", read_game},     {"./game.prg", read_game},
                 {"./game.msa", read_game},     {"./game.gb", read_game},
                 {"./game.st.gz", read_game},   {"./game.dim", read_game},
                 {"./game.stx", read_game},     {"./clock.sav", read_battery},
                 {"./game.m3u", read_playlist}, {"./core.info", read_core_info},
                 {"./saves.json", read_saves},  {"./tos.img", read_tos}};
    if (!size)
        return 0;
    int kind = (uint8_t)(data[0] - 'a') % COUNT_OF(files);
    fuzz_write(files[kind].path, data + 1, size - 1);
    files[kind].read(files[kind].path);
    unlink(files[kind].path);
    return 0;
}
