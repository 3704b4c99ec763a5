#include "machine/libretro/core_info.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FIRMWARE = 64 };

CoreInfo core_info_read(const char *core_file) {
    const char *name = basename(core_file);
    Phrase info_name = phrase_of("%.*s.info", (int)(path_ending(name) - name), name);
    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s.", (int)(name - core_file), core_file);
    CoreInfo info = config_read(beside, info_name.text);
    Buffer folders = core_folders(FOLDERS_OF_INFO);
    EACH(Folder, folder, folders) {
        if (!info.bytes)
            info = config_read(folder->path, info_name.text);
    }
    buffer_free(&folders);
    return info;
}

void core_info_free(CoreInfo *info) {
    buffer_free(info);
}

static int count_firmware(const CoreInfo *info) {
    return (int)clamp((double)strtol(config_value(info, "firmware_count").text, NULL, 10), 0,
                      MOST_FIRMWARE);
}

static Phrase firmware_value(const CoreInfo *info, int number, const char *what) {
    return config_value(info, phrase_of("firmware%d_%s", number, what).text);
}

static bool has_firmware(const CoreInfo *info, int number, const char *folder) {
    char path[PATH_MAX];
    return path_join(path, folder, firmware_value(info, number, "path").text, &(Error){0}) &&
           access(path, F_OK) == 0;
}

bool core_info_system_folder(const CoreInfo *info, char folder[PATH_MAX], Error *error) {
    Buffer folders = core_folders(FOLDERS_OF_FIRMWARE);
    int best = -1, count = count_firmware(info);
    EACH(Folder, candidate, folders) {
        // Of a core that lists none, any folder that exists may have some.
        int score = !info->size && access(candidate->path, F_OK) == 0;
        for (int i = 0; i < count; i++)
            score += has_firmware(info, i, candidate->path);
        if (score > best)
            memcpy(folder, candidate->path, PATH_MAX);
        best = max_int(best, score);
    }
    buffer_free(&folders);
    return best >= 0 || error_no_memory(error);
}

Phrase core_info_absent_firmware(const CoreInfo *info, const char *folder, bool with_optional) {
    Phrase names = {0};
    for (int i = 0, count = count_firmware(info); i < count; i++)
        if (!has_firmware(info, i, folder) &&
            (with_optional || strcmp(firmware_value(info, i, "opt").text, "false") == 0))
            phrase_add(&names, ", ", "%s", firmware_value(info, i, "path").text);
    return names;
}
