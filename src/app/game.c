#include "app/game.h"

#include "app/report.h"
#include "app/runtime.h"
#include "host/hatari/hatari.h"
#include "profile/profile.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Gatecrash marks itself, and keeps its seed, just after the program header and a branch.
static const char gatecrash_mark[] = "GATECRASH";
enum { GATECRASH_MARK_AT = 30, GATECRASH_SEED_AT = GATECRASH_MARK_AT + sizeof gatecrash_mark };

static bool is_gatecrash(const GameFile *file) {
    return file->contents.size > GATECRASH_SEED_AT + 4 &&
           !memcmp(file->contents.bytes + GATECRASH_MARK_AT, gatecrash_mark, sizeof gatecrash_mark);
}

static bool read_game(Game *game, const Options *options, Error *error) {
    char own[PATH_MAX];
    if (!runtime_path(own, "gatecrash.prg", error) ||
        !game_file_read(&game->file, options->subject ? options->subject : own, error) ||
        !hatari_check_game(&game->file, error))
        return false;
    snprintf(game->name, sizeof game->name, "%s", basename(game->file.path));
    if (!(options->given & TAKES(SEED)))
        return true;
    if (!is_gatecrash(&game->file))
        return error_set(error, ERROR_USAGE, "--seed is for Gatecrash alone");
    for (int i = 0; i < 4; i++)
        game->file.contents.bytes[GATECRASH_SEED_AT + i] = (uint8_t)(options->seed >> (24 - 8 * i));
    return true;
}

// Leaves `tos` empty for none.
static bool find_tos(const Game *game, const Options *options, char tos[PATH_MAX], Error *error) {
    const char *named = options->tos ? options->tos : getenv("BURNISH_TOS");
    tos[0] = 0;
    if (options->tos ? strcmp(options->tos, "none") == 0 : is_gatecrash(&game->file))
        return true;
    if (named && *named) {
        snprintf(tos, PATH_MAX, "%s", named);
        return true;
    }
    return runtime_user_path(tos, "tos.img", error) &&
           (access(tos, F_OK) == 0 ||
            error_set(error, ERROR_MISSING,
                      "%s needs a TOS ROM: name one with --tos, or keep it as %s. EmuTOS is free: "
                      "take the 192k version from https://emutos.sourceforge.io/",
                      game->name, tos));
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

static bool find_profile(Game *game, const Options *options, const char *modules, Error *error) {
    if (options->profile) {
        if (strcmp(options->profile, "none") != 0)
            snprintf(game->profile, sizeof game->profile, "%s", options->profile);
        return true;
    }
    char users[PATH_MAX], shipped[PATH_MAX];
    if (!runtime_user_path(users, "profiles", error) || !runtime_path(shipped, "profiles", error))
        return false;
    search_profiles(game, users, modules);
    search_profiles(game, shipped, modules);
    if (!game->profile[0])
        report_note("%s has no profile, so it is upscaled but moves as it always did. For smooth "
                    "motion, name one with --profile, or put one with the fingerprint %s in %s; "
                    "docs/profiles.md tells how to write it",
                    game->name, game->file.fingerprint, users);
    return true;
}

static void print_profile_note(const char *text) {
    report_note("profile: %s", text);
}

static json_t *describe(const Game *game) {
    return json_pack("{ss so ss so}", "made_by", "burnish " BURNISH_VERSION, "game",
                     report_text(game->name), "fingerprint", game->file.fingerprint, "profile",
                     game->profile[0] ? report_text(basename(game->profile)) : json_null());
}

bool game_open(Game *game, const Options *options, uint32_t default_vbls, Error *error) {
    *game = (Game){0};
    char tos[PATH_MAX], plugin[PATH_MAX], modules[PATH_MAX];
    if (!read_game(game, options, error) ||
        (options->inputs && !input_script_load(&game->script, options->inputs, error)) ||
        !find_tos(game, options, tos, error) || !runtime_path(plugin, "hatari-plugin.so", error) ||
        !runtime_path(modules, "profiles/lib", error) ||
        !find_profile(game, options, modules, error))
        return false;
    game->about = describe(game);
    const char *program = getenv("BURNISH_HATARI");
    Host *host = hatari_open(&(HatariOptions){.program = program && *program ? program : "hatari",
                                              .plugin = plugin,
                                              .game = &game->file,
                                              .tos = tos[0] ? tos : NULL,
                                              .profile = game->profile[0] ? game->profile : NULL,
                                              .modules = modules},
                             error);
    if (host)
        game->session =
            session_open(&(SessionOptions){.host = host,
                                           .script = &game->script,
                                           .vbls = options->vbls ? options->vbls : default_vbls,
                                           .on_note = print_profile_note},
                         error);
    return game->session != NULL;
}

void game_close(Game *game) {
    if (game->session)
        game->session->close(game->session);
    game->session = NULL;
    json_decref(game->about);
    input_script_free(&game->script);
    game_file_free(&game->file);
}

bool game_finish(const Game *game, uint64_t *state_hash, Error *error) {
    if (game->profile[0] && !session_counts(game->session).game_found)
        report_note("%s never found its signature in the ST's memory: the game had not loaded yet, "
                    "or it is another release",
                    game->profile);
    return session_state_hash(game->session, state_hash, error);
}
