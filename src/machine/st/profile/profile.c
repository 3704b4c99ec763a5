#include "machine/st/profile/internal.h"

#include <stdlib.h>
#include <strings.h>

static int load(lua_State *lua) {
    const Profile *profile = profile_of(lua);
    sandbox_open(lua);
    api_open_machine(lua);
    api_open_image(lua);
    api_open_rehearsal(lua);
    api_open_draw(lua);
    api_open_channel(lua);
    lua_pushcfunction(lua, description_read);
    sandbox_run_file(lua, profile->path);
    // No line of the file is running any more, so these errors get its name here.
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        return luaL_error(lua, "%s: %s", profile->path, luaL_tolstring(lua, -1, NULL));
    return 0;
}

Profile *profile_load(const char *path, const char *modules, Error *error) {
    Arena *arena = arena_create(PROFILE_MEMORY);
    Scratch *scratch = arena ? calloc(1, sizeof *scratch) : NULL;
    if (!scratch) {
        if (arena)
            arena_destroy(arena);
        error_no_memory(error);
        return NULL;
    }
    // Neither of these can fail in a fresh arena.
    Profile *profile = arena_reallocate(arena, NULL, 0, sizeof *profile);
    *profile =
        (Profile){.arena = arena, .scratch = scratch, .lua = lua_newstate(arena_reallocate, arena)};
    snprintf(profile->path, sizeof profile->path, "%s", path);
    snprintf(profile->modules, sizeof profile->modules, "%s", modules);
    *(Profile **)lua_getextraspace(profile->lua) = profile;
    if (!watchdog_open(&scratch->watchdog, profile->lua, sandbox_spend)) {
        error_set(error, ERROR_MEMORY, "cannot get a timer for the profile: %m");
        free(scratch);
        arena_destroy(arena);
        return NULL;
    }
    lua_pushcfunction(profile->lua, load);
    bool loaded = sandbox_call(profile, 0, error);
    watchdog_rewind(&scratch->watchdog);
    if (loaded)
        return profile;
    profile_destroy(profile);
    return NULL;
}

void profile_destroy(Profile *profile) {
    if (!profile)
        return;
    watchdog_close(&profile->scratch->watchdog);
    drawn_pixels_free(&profile->scratch->drawn);
    buffer_free(&profile->scratch->passes);
    free(profile->scratch);
    arena_destroy(profile->arena);
}

const char *profile_name(const Profile *profile) {
    return profile->name;
}

bool profile_has_fingerprint(const Profile *profile, const char *fingerprint) {
    for (int i = 0; i < profile->fingerprint_count; i++)
        if (strcasecmp(profile->fingerprints[i], fingerprint) == 0)
            return true;
    return false;
}

void *profile_state(const Profile *profile, size_t *size) {
    *size = profile->arena->used;
    return profile->arena;
}
