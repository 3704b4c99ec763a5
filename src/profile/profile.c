#include "profile/internal.h"

#include "profile/fields.h"

#include <string.h>
#include <strings.h>

enum { LAST_ADDRESS = 0xffffff };

static void read_fingerprints(lua_State *lua, Profile *profile) {
    int type = lua_getfield(lua, 1, "fingerprints");
    if (type == LUA_TNIL)
        return;
    if (type != LUA_TTABLE || lua_rawlen(lua, -1) > PROFILE_MAX_FINGERPRINTS)
        luaL_error(lua, "'fingerprints' must be a list of at most %d", PROFILE_MAX_FINGERPRINTS);
    for (int i = 0; lua_rawgeti(lua, -1, i + 1) != LUA_TNIL && i < PROFILE_MAX_FINGERPRINTS; i++) {
        const char *text = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "";
        if (strlen(text) != FINGERPRINT_DIGITS || text[strspn(text, "0123456789abcdefABCDEF")])
            luaL_error(lua, "fingerprint %d must be a SHA-1 of 40 hexadecimal digits", i + 1);
        memcpy(profile->fingerprints[profile->fingerprint_count++], text, FINGERPRINT_DIGITS + 1);
        lua_pop(lua, 1);
    }
}

static void read_signature(lua_State *lua, Profile *profile) {
    profile->signature.fixed = field_flag(lua, "fixed");
    if (lua_getfield(lua, 1, "signature") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            uint32_t offset = value_integer(lua, -2, "a signature's offset", 0, LAST_ADDRESS);
            if (lua_type(lua, -1) != LUA_TSTRING ||
                !signature_add(&profile->signature, offset, lua_tostring(lua, -1)))
                luaL_error(lua,
                           "a signature has up to %d pieces, each %d to %d bytes in hexadecimal",
                           SIGNATURE_MAX_PIECES, SIGNATURE_MIN_BYTES, SIGNATURE_MAX_BYTES);
        }
    }
    if (!profile->signature.count && !profile->signature.fixed)
        luaL_error(lua, "a profile needs a 'signature' to find the game by, or 'fixed = true'");
}

// The hooks are copied, so that the profile cannot change them behind the hook map's back.
static void read_hooks(lua_State *lua, Profile *profile) {
    if (lua_getfield(lua, 1, "hooks") != LUA_TTABLE)
        luaL_error(lua, "'hooks' must be a table of functions, by offset");
    int given = lua_gettop(lua), count = 0;
    for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 1))
        count++;
    profile->hook_offsets = lua_newuserdatauv(lua, count * sizeof(uint32_t), 0);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, given);) {
        uint32_t offset = value_integer(lua, -2, "a hook's offset", 0, LAST_ADDRESS);
        if (offset % 2 || !lua_isfunction(lua, -1))
            luaL_error(lua, "the hook at %d must be a function at an even offset", (int)offset);
        profile->hook_offsets[profile->hook_count++] = offset;
        lua_rawseti(lua, given + 1, offset);
    }
    profile->hooks = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int read_description(lua_State *lua) {
    Profile *profile = profile_of(lua);
    if (!lua_istable(lua, 1))
        return luaL_error(lua, "a profile must end by returning a table");
    if (lua_getfield(lua, 1, "api") != LUA_TNUMBER)
        return luaL_error(lua, "a profile must say 'api = %d'", PROFILE_API);
    if (lua_tonumber(lua, -1) != PROFILE_API)
        return luaL_error(lua, "the profile needs API %s, and this Burnish has %d",
                          lua_tostring(lua, -1), PROFILE_API);
    fields_allow(
        lua, (const char *[]){"api", "name", "fingerprints", "signature", "fixed", "hooks", NULL});
    if (lua_getfield(lua, 1, "name") != LUA_TSTRING)
        return luaL_error(lua, "'name' must be the game's name");
    snprintf(profile->name, sizeof profile->name, "%s", lua_tostring(lua, -1));
    read_fingerprints(lua, profile);
    read_signature(lua, profile);
    read_hooks(lua, profile);
    return 0;
}

static int load(lua_State *lua) {
    const Profile *profile = profile_of(lua);
    sandbox_open(lua);
    api_open_machine(lua);
    api_open_image(lua);
    api_open_draw(lua);
    api_open_channel(lua);
    lua_pushcfunction(lua, read_description);
    sandbox_run_file(lua, profile->path);
    // No line of the file is running any more, so these errors get its name here.
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        return luaL_error(lua, "%s: %s", profile->path, luaL_tolstring(lua, -1, NULL));
    return 0;
}

Profile *profile_load(const char *path, const char *modules, Error *error) {
    Arena *arena = arena_create(PROFILE_MEMORY);
    if (!arena) {
        error_no_memory(error);
        return NULL;
    }
    // Neither of these can fail in a fresh arena.
    Profile *profile = arena_reallocate(arena, NULL, 0, sizeof *profile);
    *profile = (Profile){.arena = arena, .lua = lua_newstate(arena_reallocate, arena)};
    snprintf(profile->path, sizeof profile->path, "%s", path);
    snprintf(profile->modules, sizeof profile->modules, "%s", modules);
    *(Profile **)lua_getextraspace(profile->lua) = profile;
    lua_pushcfunction(profile->lua, load);
    if (sandbox_call(profile, 0, error))
        return profile;
    arena_destroy(arena);
    return NULL;
}

void profile_destroy(Profile *profile) {
    if (profile)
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

static size_t hook_map_size(const Machine *machine) {
    return machine->ram_size / 16 + 1;
}

bool profile_attach(Profile *profile, const Machine *machine, CommandList *commands, Error *error) {
    profile->hook_map = arena_reallocate(profile->arena, NULL, 0, hook_map_size(machine));
    if (!profile->hook_map)
        return error_no_memory(error);
    memset(profile->hook_map, 0, hook_map_size(machine));
    profile->machine = machine;
    profile->commands = commands;
    return true;
}

void profile_locate(Profile *profile) {
    const Machine *machine = profile->machine;
    if (profile->located) {
        if (signature_is_at(&profile->signature, machine->ram, machine->ram_size, profile->base))
            return;
        memset(profile->hook_map, 0, hook_map_size(machine));
    }
    profile->located =
        signature_find(&profile->signature, machine->ram, machine->ram_size, &profile->base);
    for (int i = 0; profile->located && i < profile->hook_count; i++) {
        uint32_t address = profile->base + profile->hook_offsets[i];
        if (address < machine->ram_size)
            profile->hook_map[address >> 4] |= 1 << (address >> 1 & 7);
    }
}

bool profile_is_located(const Profile *profile) {
    return profile->located;
}

const uint8_t *profile_hook_map(const Profile *profile) {
    return profile->hook_map;
}

bool profile_run_hook(Profile *profile, uint32_t address, Error *error) {
    lua_State *lua = profile->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, profile->hooks);
    lua_rawgeti(lua, -1, address - profile->base);
    lua_remove(lua, -2);
    lua_pushinteger(lua, profile->base);
    return sandbox_call(profile, 1, error);
}

void *profile_state(const Profile *profile, size_t *size) {
    *size = profile->arena->used;
    return profile->arena;
}
