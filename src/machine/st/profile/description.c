// Reads the table that a profile returns.
#include "machine/st/profile/internal.h"

#include "machine/st/profile/fields.h"

#include <string.h>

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

static int read_function(lua_State *lua, const char *name) {
    int type = lua_getfield(lua, 1, name);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        luaL_error(lua, "'%s' must be a function", name);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void read_signature(lua_State *lua, Signature *signature) {
    signature->fixed = field_flag(lua, "fixed");
    if (lua_getfield(lua, 1, "signature") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            uint32_t offset = value_integer(lua, -2, "a signature's offset", 0, LAST_ADDRESS);
            if (lua_type(lua, -1) != LUA_TSTRING ||
                !signature_add(signature, offset, lua_tostring(lua, -1)))
                luaL_error(lua,
                           "a signature has up to %d pieces, each %d to %d bytes in hexadecimal",
                           SIGNATURE_MAX_PIECES, SIGNATURE_MIN_BYTES, SIGNATURE_MAX_BYTES);
        }
    }
    if (!signature->count && !signature->fixed)
        luaL_error(lua, "a profile needs a 'signature' to find the game by, or 'fixed = true'");
}

// The hooks are copied, so that the profile cannot change them behind the hook map's back.
static void read_hooks(lua_State *lua, Overlay *overlay) {
    if (lua_getfield(lua, 1, "hooks") != LUA_TTABLE)
        luaL_error(lua, "'hooks' must be a table of functions, by offset");
    int given = lua_gettop(lua), count = 0;
    for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 1))
        count++;
    overlay->hook_offsets = lua_newuserdatauv(lua, count * sizeof(uint32_t), 0);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, given);) {
        uint32_t offset = value_integer(lua, -2, "a hook's offset", 0, LAST_ADDRESS);
        if (offset % 2 || !lua_isfunction(lua, -1)) {
            char place[16];
            snprintf(place, sizeof place, "0x%x", offset);
            luaL_error(lua, "the hook at %s must be a function at an even offset", place);
        }
        overlay->hook_offsets[overlay->hook_count++] = offset;
        lua_rawseti(lua, given + 1, offset);
    }
    overlay->hooks = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void read_code(lua_State *lua) {
    Profile *profile = profile_of(lua);
    if (profile->overlay_count > PROFILE_MAX_OVERLAYS)
        luaL_error(lua, "a profile has at most %d overlays", PROFILE_MAX_OVERLAYS);
    Overlay *overlay = &profile->overlays[profile->overlay_count++];
    read_signature(lua, &overlay->signature);
    read_hooks(lua, overlay);
    overlay->recognise = read_function(lua, "recognise");
}

static int read_overlay(lua_State *lua) {
    fields_allow(lua, (const char *[]){"signature", "fixed", "recognise", "hooks", NULL});
    read_code(lua);
    return 0;
}

static void read_overlays(lua_State *lua) {
    int type = lua_getfield(lua, 1, "overlays"), list = lua_gettop(lua);
    if (type != LUA_TNIL && type != LUA_TTABLE)
        luaL_error(lua, "'overlays' must be a list");
    for (int i = 1; type == LUA_TTABLE && i <= (int)lua_rawlen(lua, list); i++) {
        lua_pushcfunction(lua, read_overlay);
        if (lua_rawgeti(lua, list, i) != LUA_TTABLE)
            luaL_error(lua, "overlay %d must be a table", i);
        lua_call(lua, 1, 0);
    }
}

int description_read(lua_State *lua) {
    Profile *profile = profile_of(lua);
    if (!lua_istable(lua, 1))
        return luaL_error(lua, "a profile must end by returning a table");
    if (lua_getfield(lua, 1, "api") != LUA_TNUMBER)
        return luaL_error(lua, "a profile must say 'api = %d'", PROFILE_API);
    if (lua_tonumber(lua, -1) != PROFILE_API)
        return luaL_error(lua, "the profile needs API %s, and this Burnish has %d",
                          lua_tostring(lua, -1), PROFILE_API);
    fields_allow(lua, (const char *[]){"api", "name", "notice", "fingerprints", "signature",
                                       "fixed", "recognise", "hooks", "overlays", "on_vbl", NULL});
    if (lua_getfield(lua, 1, "name") != LUA_TSTRING)
        return luaL_error(lua, "'name' must be the game's name");
    snprintf(profile->name, sizeof profile->name, "%s", lua_tostring(lua, -1));
    if (lua_getfield(lua, 1, "notice") != LUA_TNIL && !lua_isstring(lua, -1))
        return luaL_error(lua, "'notice' must be text");
    snprintf(profile->notice, sizeof profile->notice, "%s", luaL_optstring(lua, -1, ""));
    read_fingerprints(lua, profile);
    read_code(lua);
    read_overlays(lua);
    profile->on_vbl = read_function(lua, "on_vbl");
    return 0;
}
