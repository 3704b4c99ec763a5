#include "app/game/search.h"

#include "app/game/hosts.h"
#include "app/report.h"
#include "app/runtime.h"
#include "profile/profile.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool find_tos(Game *game, const char *named, const char *usual, bool needs_one, Error *error) {
    game->tos[0] = 0;
    if (!game->host->takes_tos || (named ? strcmp(named, "none") == 0 : !needs_one))
        return true;
    named = named ? named : getenv("BURNISH_TOS");
    if (named && *named) {
        snprintf(game->tos, sizeof game->tos, "%s", named);
        return true;
    }
    if (usual) {
        snprintf(game->tos, sizeof game->tos, "%s", usual);
        return access(usual, R_OK) == 0 ||
               error_set(error, ERROR_MISSING, "cannot read %s, the TOS in the settings: %m",
                         usual);
    }
    return runtime_user_path(game->tos, "tos.img", error) &&
           (access(game->tos, F_OK) == 0 ||
            error_set(error, ERROR_MISSING,
                      "%s needs a TOS ROM: name one with --tos, or keep it as %s. EmuTOS is free: "
                      "take the 192k version from https://emutos.sourceforge.io/",
                      game->name, game->tos));
}

static int is_lua_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && path_ends_with(entry->d_name, ".lua");
}

static void try_profile(Game *game, const char *folder, const char *file, const char *modules) {
    char path[PATH_MAX];
    Error error;
    Profile *profile =
        path_join(path, folder, file, &error) ? profile_load(path, modules, &error) : NULL;
    if (!profile) {
        report_note("skipping a profile: %s", error.message);
    } else if (profile_has_fingerprint(profile, game->file.fingerprint)) {
        memcpy(game->profile, path, sizeof path);
        snprintf(game->name, sizeof game->name, "%s", profile_name(profile));
    }
    profile_destroy(profile);
}

static void search_profiles(Game *game, const char *folder, const char *modules) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_lua_file, alphasort);
    for (int i = 0; i < count; i++) {
        if (!game->profile[0])
            try_profile(game, folder, entries[i]->d_name, modules);
        free(entries[i]);
    }
    free(entries);
}

bool find_profile(Game *game, const char *named, Error *error) {
    if (named && strcmp(named, "none") == 0)
        return true;
    if (!game->host->takes_profile)
        return !named ||
               error_set(error, ERROR_USAGE, "a %s game needs no --profile", game->host->machine);
    if (named) {
        // A bare name, such as xenon2, is one of ours.
        char own[NAME_MAX + 1];
        snprintf(own, sizeof own, "profiles/%s.lua", named);
        if (strpbrk(named, "./") || access(named, F_OK) == 0 ||
            !runtime_path(game->profile, own, error))
            snprintf(game->profile, sizeof game->profile, "%s", named);
        return true;
    }
    char users[PATH_MAX], shipped[PATH_MAX], modules[PATH_MAX];
    if (!runtime_user_path(users, "profiles", error) || !runtime_path(shipped, "profiles", error) ||
        !runtime_path(modules, "profiles/lib", error))
        return false;
    search_profiles(game, users, modules);
    search_profiles(game, shipped, modules);
    if (!game->profile[0])
        report_note(
            "%s has no profile, so it is upscaled but moves as it always did. For smooth "
            "motion, draft one with 'burnish probe', and name it with --profile or put it in %s. "
            "The game's fingerprint is %s",
            game->name, users, game->file.fingerprint);
    return true;
}
