// What a profile may do: compute, within a budget. It has no files, processes, native modules,
// clock or chance.
#include "machine/st/profile/internal.h"

#include "base/numbers.h"

#include <lualib.h>
#include <string.h>
#include <unistd.h>

enum { BUDGET_STEP = 1000 };

static const char loaded_modules[] = "burnish.modules";

static const unsigned char routine_module[] = {
#include "routine_lua.inc"
};

void sandbox_spend(lua_State *lua, lua_Debug *event) {
    Profile *profile = profile_of(lua);
    bool is_late = watchdog_has_expired(&profile->scratch->watchdog);
    if (profile->budget > 0 && !is_late) {
        profile->budget -= BUDGET_STEP;
        lua_getinfo(lua, "Sl", event);
        profile->last_file = event->source + 1;
        profile->last_line = event->currentline;
        return;
    }
    profile->met_bad_value = false;
    // From here on every instruction fails, so a pcall cannot carry on.
    lua_sethook(lua, sandbox_spend, LUA_MASKCOUNT, 1);
    luaL_where(lua, 0);
    if (is_late)
        lua_pushfstring(lua, "still running after %d seconds", PROFILE_SECONDS);
    else
        lua_pushfstring(lua, "still running after %d instructions: an endless loop?",
                        PROFILE_BUDGET);
    lua_concat(lua, 2);
    lua_error(lua);
}

// The innermost line of a file that is running.
static bool find_place(lua_State *lua, lua_Debug *place) {
    for (int level = 0; lua_getstack(lua, level, place); level++) {
        lua_getinfo(lua, "Sl", place);
        if (place->currentline > 0 && place->source[0] == '@')
            return true;
    }
    return false;
}

// Lua shortens long file names, and some errors name no place; this gives all the same form.
static int place_error(lua_State *lua) {
    const char *message = luaL_tolstring(lua, 1, NULL);
    lua_Debug place;
    if (find_place(lua, &place)) {
        const char *own = lua_pushfstring(lua, "%s:%d: ", place.short_src, place.currentline);
        if (strncmp(message, own, strlen(own)) == 0)
            message += strlen(own);
        lua_pushfstring(lua, "%s:%d: %s", place.source + 1, place.currentline, message);
    }
    return 1;
}

// The stack is gone by now, so the place is where the budget last looked, or else the hook's start.
static void explain_memory(const Profile *profile, int function, Error *error) {
    lua_Debug start;
    lua_pushvalue(profile->lua, function);
    lua_getinfo(profile->lua, ">S", &start);
    const char *file = start.linedefined > 0 ? start.source + 1 : profile->path;
    error_set(error, ERROR_PROFILE, "%s:%d: the profile needs more than its %d MiB of memory",
              profile->last_file ? profile->last_file : file,
              profile->last_file ? profile->last_line : max_int(start.linedefined, 1),
              PROFILE_MEMORY >> 20);
}

// The stack is still as it was in the call that was abandoned.
static bool explain_hang(Profile *profile, Error *error) {
    lua_Debug place;
    bool is_placed = find_place(profile->lua, &place);
    profile->met_bad_value = false;
    return error_set(error, ERROR_PROFILE, "%s:%d: still running after %d seconds, in one call",
                     is_placed ? place.source + 1 : profile->path,
                     is_placed ? place.currentline : 1, PROFILE_SECONDS);
}

static bool call_within_budget(Profile *profile, int arguments, Error *error) {
    lua_State *lua = profile->lua;
    int function = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, place_error);
    lua_pushvalue(lua, function);
    lua_rotate(lua, function + 1, 2);
    profile->budget = PROFILE_BUDGET;
    profile->last_file = NULL;
    lua_sethook(lua, sandbox_spend, LUA_MASKCOUNT,
                watchdog_has_expired(&profile->scratch->watchdog) ? 1 : BUDGET_STEP);
    int status = lua_pcall(lua, arguments, 0, function + 1);
    if (status == LUA_ERRMEM) {
        profile->met_bad_value = false;
        explain_memory(profile, function, error);
    } else if (status != LUA_OK) {
        error_set(error, ERROR_PROFILE, "%s", lua_tostring(lua, -1));
    }
    lua_settop(lua, function - 1);
    return status == LUA_OK;
}

bool sandbox_call(Profile *profile, int arguments, Error *error) {
    Watchdog *watchdog = &profile->scratch->watchdog;
    sigjmp_buf escape;
    if (sigsetjmp(escape, false)) {
        watchdog_leave(watchdog);
        return explain_hang(profile, error);
    }
    watchdog_enter(watchdog, &escape);
    bool done = call_within_budget(profile, arguments, error);
    watchdog_leave(watchdog);
    return done;
}

void sandbox_run_file(lua_State *lua, const char *path) {
    if (luaL_loadfilex(lua, path, "t") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 1);
}

static void run_module(lua_State *lua, const char *name) {
    const Profile *profile = profile_of(lua);
    const char *slash = strrchr(profile->path, '/');
    const char *folder = lua_pushlstring(lua, profile->path, slash ? slash - profile->path + 1 : 0);
    const char *path = lua_pushfstring(lua, "%slib/%s.lua", folder, name);
    if (access(path, F_OK) != 0)
        path = lua_pushfstring(lua, "%s/%s.lua", profile->modules, name);
    if (access(path, F_OK) == 0)
        sandbox_run_file(lua, path);
    else if (strcmp(name, "routine") == 0 &&
             luaL_loadbufferx(lua, (const char *)routine_module, sizeof routine_module, "=routine",
                              "t") == LUA_OK)
        lua_call(lua, 0, 1);
    else
        luaL_error(lua, "no module %s.lua in %slib or in %s", name, folder, profile->modules);
}

static int require_module(lua_State *lua) {
    const Profile *profile = profile_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, loaded_modules);
    if (lua_getfield(lua, -1, name) != LUA_TNIL)
        return 1;
    if (profile->guest)
        return luaL_error(lua, "require works only while the profile loads, not in a hook");
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")])
        return luaL_error(lua, "'%s' is no module name: use letters, digits, _ and -", name);
    run_module(lua, name);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, loaded_modules);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    return 1;
}

// Lua runs finalizers with its hooks off, so the budget could not stop one.
static int set_metatable(lua_State *lua) {
    lua_settop(lua, 2);
    lua_pushliteral(lua, "__gc");
    if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL)
        return luaL_error(lua, "a profile cannot use __gc");
    lua_settop(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

static int print_note(lua_State *lua) {
    int count = lua_gettop(lua);
    if (!profile_of(lua)->guest)
        return 0;
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\0');
    Command *note = api_command(lua, COMMAND_NOTE, luaL_bufflen(&line));
    memcpy(command_payload(note), luaL_buffaddr(&line), luaL_bufflen(&line));
    return 0;
}

static void remove_fields(lua_State *lua, const char *table, const char *const *names) {
    lua_getglobal(lua, table);
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
    lua_pop(lua, 1);
}

void sandbox_open(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table}};
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    // An xpcall's handler, like a finalizer, would run beyond the budget's reach.
    remove_fields(
        lua, LUA_GNAME,
        (const char *[]){"collectgarbage", "dofile", "load", "loadfile", "warn", "xpcall", NULL});
    remove_fields(lua, LUA_MATHLIBNAME, (const char *[]){"random", "randomseed", NULL});
    remove_fields(lua, LUA_STRLIBNAME, (const char *[]){"dump", NULL});
    lua_register(lua, "require", require_module);
    lua_register(lua, "print", print_note);
    lua_getglobal(lua, "setmetatable");
    lua_pushcclosure(lua, set_metatable, 1);
    lua_setglobal(lua, "setmetatable");
}
