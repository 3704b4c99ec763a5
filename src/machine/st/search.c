// Finds what an ST game needs beside itself.
#include "machine/st/st.h"

#include "base/folders.h"
#include "machine/st/profile/profile.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool st_find_tos(Setup *setup, const char *named, const char *usual, bool needs_one, Error *error) {
    if (named ? strcmp(named, "none") == 0 : !needs_one)
        return true;
    named = named ? named : getenv("BURNISH_TOS");
    if (named && *named) {
        snprintf(setup->firmware, sizeof setup->firmware, "%s", named);
        return true;
    }
    if (usual) {
        snprintf(setup->firmware, sizeof setup->firmware, "%s", usual);
        return access(usual, R_OK) == 0 ||
               error_set(error, ERROR_NO_FIRMWARE, "cannot read %s, the TOS in the settings: %m",
                         usual);
    }
    return user_path(setup->firmware, "tos.img", error) &&
           (access(setup->firmware, F_OK) == 0 ||
            error_set(error, ERROR_NO_FIRMWARE,
                      "%s needs a TOS ROM: name one with --tos, or keep it as %s. EmuTOS is free: "
                      "take the 192k version from https://emutos.sourceforge.io/",
                      setup->name, setup->firmware));
}

static int is_lua_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && path_ends_with(entry->d_name, ".lua");
}

static void try_profile(Setup *setup, const char *folder, const char *file, const char *modules) {
    char path[PATH_MAX];
    Error error;
    Profile *profile =
        path_join(path, folder, file, &error) ? profile_load(path, modules, &error) : NULL;
    if (!profile) {
        tell_note(setup->listener, "skipping a profile: %s", error.message);
    } else if (profile_has_fingerprint(profile, setup->file.fingerprint)) {
        memcpy(setup->profile, path, sizeof path);
        snprintf(setup->name, sizeof setup->name, "%s", profile_name(profile));
    }
    profile_destroy(profile);
}

static void search_profiles(Setup *setup, const char *folder, const char *modules) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_lua_file, alphasort);
    for (int i = 0; i < count; i++) {
        if (!setup->profile[0])
            try_profile(setup, folder, entries[i]->d_name, modules);
        free(entries[i]);
    }
    free(entries);
}

bool st_find_profile(Setup *setup, const char *named, Error *error) {
    if (named) {
        // A bare name, such as xenon2, is one of ours.
        char own[NAME_MAX + 1];
        snprintf(own, sizeof own, "profiles/%s.lua", named);
        if (strpbrk(named, "./") || access(named, F_OK) == 0 ||
            !own_path(setup->profile, own, error))
            snprintf(setup->profile, sizeof setup->profile, "%s", named);
        return true;
    }
    char users[PATH_MAX], shipped[PATH_MAX], modules[PATH_MAX];
    if (!user_path(users, "profiles", error) || !own_path(shipped, "profiles", error) ||
        !own_path(modules, "profiles/lib", error))
        return false;
    search_profiles(setup, users, modules);
    search_profiles(setup, shipped, modules);
    return true;
}
