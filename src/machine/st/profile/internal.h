// What the files of this folder share.
#pragma once

#include "machine/st/profile/arena.h"
#include "machine/st/profile/profile.h"
#include "machine/st/profile/signature.h"
#include "machine/st/profile/watchdog.h"
#include "machine/st/rehearsal/drawn_pixels.h"
#include "stream/conditions.h"

#include <lauxlib.h>
#include <limits.h>
#include <lua.h>

enum { PROFILE_MAX_FINGERPRINTS = 64, FINGERPRINT_DIGITS = 40, PROFILE_MAX_OVERLAYS = 15 };

// A stretch of the game's code that is loaded as one, and its hooks.
typedef struct {
    Signature signature;
    uint32_t *hook_offsets;
    int hook_count;
    int hooks, recognise; // references in Lua's registry
    bool located;
    uint32_t base;
} Overlay;

// Holds nothing from one VBL to the next, so it stays out of snapshots.
typedef struct {
    DrawnPixels drawn;
    Buffer passes;
    Watchdog watchdog;
} Scratch;

// Lives in its own arena, so that it is saved and restored with the Lua state.
struct Profile {
    Arena *arena;
    Scratch *scratch;
    lua_State *lua;
    char path[PATH_MAX], modules[PATH_MAX], name[128], notice[512];
    char fingerprints[PROFILE_MAX_FINGERPRINTS][FINGERPRINT_DIGITS + 1];
    int fingerprint_count;
    Overlay overlays[1 + PROFILE_MAX_OVERLAYS]; // the main code comes first
    int overlay_count;
    int on_vbl; // a reference

    const Guest *guest; // NULL while loading
    CommandList *commands;
    uint8_t *hook_map;
    bool attached_late;

    Hook hook; // that is running
    bool met_bad_value, recognised;
    int budget;
    const char *last_file; // where the budget last looked; NULL if it has not yet
    int last_line;
    uint32_t canvas;
    size_t observed; // bytes, in this VBL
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

// description.c: takes the table that the file returned.
int description_read(lua_State *lua);

// sandbox.c
void sandbox_open(lua_State *lua);
// Lua's hook: raises an error once the instructions or the time are used up.
void sandbox_spend(lua_State *lua, lua_Debug *event);
// Calls the function under the top `arguments` values within the budget, and keeps no result.
// Once the watchdog has expired, the profile must not be called again.
bool sandbox_call(Profile *profile, int arguments, Error *error);
// Runs a file and pushes its result.
void sandbox_run_file(lua_State *lua, const char *path);

// Each adds its globals.
void api_open_machine(lua_State *lua);
void api_open_image(lua_State *lua);
void api_open_rehearsal(lua_State *lua);
void api_open_draw(lua_State *lua);
void api_open_channel(lua_State *lua);

// Both raise a Lua error outside a hook.
const Guest *api_machine(lua_State *lua);
Command *api_command(lua_State *lua, CommandKind kind, size_t extra);
// Call before raising an error that the game's own values may have caused.
static inline void api_blame_value(lua_State *lua) {
    profile_of(lua)->met_bad_value = true;
}

// Counts work done in C against the budget, as so many instructions.
static inline void api_spend(lua_State *lua, int instructions) {
    profile_of(lua)->budget -= instructions;
}

// From 0 for a name that starts with d0 to 15 for a7; otherwise -1.
int api_register_number(const char *name);
// Pushes it, with its pixels not yet set.
LuaImage *api_new_image(lua_State *lua, ImageFormat format, int width, int height);
// NULL if the value is something else.
const LuaImage *api_to_image(lua_State *lua, int index);
const Channel *api_to_channel(lua_State *lua, int index);
// Registers a type of value, whose fields come from what is on top of the stack, and pops that.
void api_add_type(lua_State *lua, const char *name);
