// Finds a profile's code in RAM, and runs its hooks.
#include "machine/st/profile/internal.h"

#include <string.h>

static size_t hook_map_size(const Guest *guest) {
    return guest->ram_size / 16 + 1;
}

bool profile_attach(Profile *profile, const Guest *guest, CommandList *commands, Error *error) {
    profile->hook_map = arena_reallocate(profile->arena, NULL, 0, hook_map_size(guest));
    if (!profile->hook_map)
        return error_no_memory(error);
    memset(profile->hook_map, 0, hook_map_size(guest));
    profile->guest = guest;
    profile->commands = commands;
    return true;
}

bool profile_attach_late(Profile *profile, const Guest *guest, CommandList *commands,
                         Error *error) {
    profile->attached_late = true;
    return profile_attach(profile, guest, commands, error);
}

static void tell(const Profile *profile, CommandKind kind, Hook hook, const char *text) {
    Command *command = command_add(profile->commands, kind, strlen(text) + 1);
    if (!command)
        return;
    command->hook = hook;
    memcpy(command_payload(command), text, strlen(text) + 1);
}

// Calling such a profile again and again would bring the game to a crawl.
static bool has_run_away(const Profile *profile, size_t drawn_before) {
    return watchdog_has_expired(&profile->scratch->watchdog) || profile->budget <= 0 ||
           profile->commands->size - drawn_before > profile->commands->capacity / 2 ||
           lua_gc(profile->lua, LUA_GCCOUNT) > PROFILE_MEMORY / 2 / 1024;
}

static void switch_off(Profile *profile, size_t drawn_before) {
    profile->commands->size = drawn_before;
    profile->overlay_count = 0;
    memset(profile->hook_map, 0, hook_map_size(profile->guest));
}

// A value that makes no sense, as a wrong register gives, costs only the rest of that call.
static bool call(Profile *profile, Hook hook, uint32_t base, Error *error) {
    Error failure;
    size_t drawn_before = profile->commands->size;
    profile->hook = hook;
    profile->met_bad_value = false;
    lua_pushinteger(profile->lua, base);
    if (sandbox_call(profile, 1, &failure))
        return true;
    if (!profile->met_bad_value && !profile->attached_late) {
        *error = failure;
        return false;
    }
    if (profile->attached_late && has_run_away(profile, drawn_before))
        switch_off(profile, drawn_before);
    tell(profile, COMMAND_FAULT, hook, failure.message);
    return true;
}

static int ask_recogniser(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    profile_of(lua)->recognised = lua_toboolean(lua, -1);
    return 0;
}

static bool is_still_there(const Profile *profile, const Overlay *overlay) {
    return overlay->located && signature_is_at(&overlay->signature, profile->guest->ram,
                                               profile->guest->ram_size, overlay->base);
}

static bool locate(Profile *profile, Overlay *overlay, Error *error) {
    const Guest *guest = profile->guest;
    overlay->located =
        is_still_there(profile, overlay) ||
        signature_find(&overlay->signature, guest->ram, guest->ram_size, &overlay->base);
    if (!overlay->located || overlay->recognise == LUA_REFNIL)
        return true;
    lua_rawgeti(profile->lua, LUA_REGISTRYINDEX, overlay->recognise);
    lua_pushcclosure(profile->lua, ask_recogniser, 1);
    profile->recognised = false;
    bool done = call(profile, (Hook){0}, overlay->base, error);
    overlay->located = profile->recognised;
    return done;
}

void profile_place_hooks(Profile *profile) {
    memset(profile->hook_map, 0, hook_map_size(profile->guest));
    for (const Overlay *overlay = profile->overlays;
         overlay < profile->overlays + profile->overlay_count; overlay++) {
        for (int i = 0; overlay->located && i < overlay->hook_count; i++) {
            Hook hook = {overlay->base + overlay->hook_offsets[i], overlay->hook_offsets[i]};
            if (hook.address < profile->guest->ram_size)
                profile->hook_map[hook.address >> 4] |= 1 << (hook.address >> 1 & 7);
            tell(profile, COMMAND_HOOK_SET, hook, "");
        }
    }
}

static bool run_between_vbls(Profile *profile, Error *error) {
    bool moved = false;
    if (profile->notice[0])
        tell(profile, COMMAND_NOTE, (Hook){0}, profile->notice);
    profile->notice[0] = 0;
    for (int i = 0; i < profile->overlay_count; i++) {
        Overlay *overlay = &profile->overlays[i];
        uint32_t old_place = overlay->located ? overlay->base : UINT32_MAX;
        if (!locate(profile, overlay, error))
            return false;
        moved |= old_place != (overlay->located ? overlay->base : UINT32_MAX);
    }
    if (moved)
        profile_place_hooks(profile);
    if (profile->on_vbl == LUA_REFNIL || !profile_is_located(profile))
        return true;
    lua_rawgeti(profile->lua, LUA_REGISTRYINDEX, profile->on_vbl);
    return call(profile, (Hook){0}, profile->overlays[0].located ? profile->overlays[0].base : 0,
                error);
}

bool profile_end_vbl(Profile *profile, Error *error) {
    bool done = run_between_vbls(profile, error);
    watchdog_rewind(&profile->scratch->watchdog);
    profile->observed = 0;
    return done;
}

bool profile_is_located(const Profile *profile) {
    for (int i = 0; i < profile->overlay_count; i++)
        if (profile->overlays[i].located)
            return true;
    return false;
}

const uint8_t *profile_hook_map(const Profile *profile) {
    return profile->hook_map;
}

// Code may have been loaded over since the VBL began, so each call looks at the signature.
bool profile_run_hook(Profile *profile, uint32_t address, Error *error) {
    lua_State *lua = profile->lua;
    for (const Overlay *overlay = profile->overlays;
         overlay < profile->overlays + profile->overlay_count; overlay++) {
        if (!is_still_there(profile, overlay))
            continue;
        Hook hook = {address, address - overlay->base};
        lua_rawgeti(lua, LUA_REGISTRYINDEX, overlay->hooks);
        bool has_hook = lua_rawgeti(lua, -1, hook.offset) == LUA_TFUNCTION;
        lua_remove(lua, -2);
        if (has_hook)
            return call(profile, hook, overlay->base, error);
        lua_pop(lua, 1);
    }
    return true;
}
