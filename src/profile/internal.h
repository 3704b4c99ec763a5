// What the files of this folder share.
#pragma once

#include "profile/arena.h"
#include "profile/profile.h"
#include "profile/signature.h"
#include "stream/conditions.h"

#include <lauxlib.h>
#include <limits.h>
#include <lua.h>

enum { PROFILE_MAX_FINGERPRINTS = 64, FINGERPRINT_DIGITS = 40 };

// Lives in its own arena, so that it is saved and restored with the Lua state.
struct Profile {
    Arena *arena;
    lua_State *lua;
    char path[PATH_MAX], modules[PATH_MAX], name[128];
    char fingerprints[PROFILE_MAX_FINGERPRINTS][FINGERPRINT_DIGITS + 1];
    int fingerprint_count;
    Signature signature;
    uint32_t *hook_offsets;
    int hook_count;
    int hooks; // the table of them, as a reference in Lua's registry

    const Machine *machine; // NULL while loading
    CommandList *commands;
    uint8_t *hook_map;
    bool located;
    uint32_t base;

    int budget;
    const char *last_file; // where the budget last looked; NULL if it has not yet
    int last_line;
    uint32_t canvas;
    char conditions[CONDITIONS_SIZE];
    uint64_t renewals;
    uint32_t channels; // made so far
};

typedef struct {
    ImageFormat format;
    int width, height;
    _Alignas(Colour) uint8_t pixels[];
} LuaImage;

static inline Profile *profile_of(lua_State *lua) {
    return *(Profile **)lua_getextraspace(lua);
}

// sandbox.c
void sandbox_open(lua_State *lua);
// Calls the function under the top `arguments` values within the budget, and keeps no result.
bool sandbox_call(Profile *profile, int arguments, Error *error);
// Runs a file and pushes its result.
void sandbox_run_file(lua_State *lua, const char *path);

// Each adds its globals.
void api_open_machine(lua_State *lua);
void api_open_image(lua_State *lua);
void api_open_draw(lua_State *lua);
void api_open_channel(lua_State *lua);

// Both raise a Lua error outside a hook.
const Machine *api_machine(lua_State *lua);
Command *api_command(lua_State *lua, CommandKind kind, size_t extra);
// NULL if the value is something else.
const LuaImage *api_to_image(lua_State *lua, int index);
const Channel *api_to_channel(lua_State *lua, int index);
// Registers a type of value, whose fields come from what is on top of the stack, and pops that.
void api_add_type(lua_State *lua, const char *name);
