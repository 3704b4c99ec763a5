#include "machine/libretro/core_folders.h"

#include "base/folders.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_CONFIG = 1 << 20 };

static const struct {
    const char *name, *setting; // of the folder, and in RetroArch's configuration
    const char *of_system[5];
} purposes[] = {
    [FOLDERS_OF_CORES] = {"cores",
                          "libretro_directory",
                          {"/usr/local/lib/libretro", "/usr/lib/" ARCHITECTURE "/libretro",
                           "/usr/lib64/libretro", "/usr/lib/libretro"}},
    [FOLDERS_OF_INFO] =
        {"info",
         "libretro_info_path",
         {"/usr/local/share/libretro/info", "/usr/share/libretro/info",
          "/var/lib/flatpak/app/org.libretro.RetroArch/current/active/files/share/libretro/info"}},
    [FOLDERS_OF_FIRMWARE] = {"system", "system_directory"},
};

// Within the user's home: as Flatpak, Snap and Steam install it.
static const char *const other_retroarchs[] = {".var/app/org.libretro.RetroArch/config/retroarch",
                                               "snap/retroarch/current/.config/retroarch",
                                               ".local/share/Steam/steamapps/common/RetroArch"};

Buffer config_read(const char *folder, const char *name) {
    char path[PATH_MAX];
    Buffer text = {0};
    if (path_join(path, folder, name, &(Error){0}))
        file_read(path, LARGEST_CONFIG, &text, &(Error){0});
    return text;
}

Phrase config_value(const Buffer *text, const char *key) {
    const char *line = text->size ? (const char *)text->bytes : "";
    for (line += byte_order_mark_size(line); *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (strcspn(line, " \t=") != strlen(key) || strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *value = line + strlen(key) + strspn(line + strlen(key), " \t=");
        bool is_quoted = *value == '"';
        return phrase_of("%.*s", (int)strcspn(value + is_quoted, is_quoted ? "\"\r\n" : " \t\r\n"),
                         value + is_quoted);
    }
    return (Phrase){0};
}

static void add(Buffer *folders, const char *start, const char *rest) {
    Folder folder;
    if (start && snprintf(folder.path, PATH_MAX, "%s%s", start, rest) < PATH_MAX &&
        *folder.path == '/')
        buffer_append(folders, &folder, sizeof folder);
}

// In its configuration, a path may begin with the home, or with a colon for its own folder.
static void add_retroarchs(Buffer *folders, const char *parent, const char *name,
                           FolderPurpose purpose) {
    char own[PATH_MAX];
    if (!parent || !path_join(own, parent, name, &(Error){0}))
        return;
    Buffer config = config_read(own, "retroarch.cfg");
    Phrase set = config_value(&config, purposes[purpose].setting);
    buffer_free(&config);
    const char *start = *set.text == '~' ? folder_from("HOME") : *set.text == ':' ? own : "";
    add(folders, start, set.text + (*set.text == '~' || *set.text == ':'));
    add(folders, own, phrase_of("/%s", purposes[purpose].name).text);
}

Buffer core_folders(FolderPurpose purpose) {
    Buffer folders = {0};
    const char *named = getenv("BURNISH_CORES"), *home = folder_from("HOME"),
               *config = folder_from("XDG_CONFIG_HOME");
    char own[PATH_MAX];
    if (purpose == FOLDERS_OF_CORES && named && *named) {
        if (realpath(named, own))
            add(&folders, own, "");
        return folders;
    }
    if (user_path(own, purposes[purpose].name, &(Error){0}))
        add(&folders, own, "");
    add_retroarchs(&folders, config ? config : home, config ? "retroarch" : ".config/retroarch",
                   purpose);
    for (int i = 0; i < COUNT_OF(other_retroarchs); i++)
        add_retroarchs(&folders, home, other_retroarchs[i], purpose);
    for (const char *const *path = purposes[purpose].of_system; *path; path++)
        add(&folders, *path, "");
    return folders;
}
