// The global `channel`: animation channels, and the clocks that time them.
#include "machine/st/profile/internal.h"

#include "machine/st/profile/fields.h"

#include <string.h>

static const char channel_type[] = "channel", clock_type[] = "clock";

typedef struct {
    float duration;
    Easing easing;
} Clock;

const Channel *api_to_channel(lua_State *lua, int index) {
    return luaL_testudata(lua, index, channel_type);
}

static int new_channel(lua_State *lua) {
    Channel *channel = lua_newuserdatauv(lua, sizeof *channel, 0);
    *channel = (Channel){.handle = ++profile_of(lua)->channels, .target = EFFECT_NONE};
    luaL_setmetatable(lua, channel_type);
    return 1;
}

static int new_clock(lua_State *lua) {
    static const char *const easings[] = {"linear", "in", "out", "in_out", NULL};
    lua_Number seconds = luaL_checknumber(lua, 1);
    if (!(seconds >= 0 && seconds <= CHANNEL_MAX_SECONDS))
        return luaL_error(lua, "a clock runs for 0 to %d seconds", CHANNEL_MAX_SECONDS);
    Easing easing = luaL_checkoption(lua, 2, "linear", easings);
    *(Clock *)lua_newuserdatauv(lua, sizeof(Clock), 0) = (Clock){(float)seconds, easing};
    luaL_setmetatable(lua, clock_type);
    return 1;
}

// A factor, or a percentage such as "150%".
static float read_scale(lua_State *lua, float fallback) {
    size_t length = 0;
    const char *text =
        lua_getfield(lua, 1, "scale") == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : NULL;
    if (length && text[length - 1] == '%' &&
        lua_stringtonumber(lua, lua_pushlstring(lua, text, length - 1)))
        return value_number(lua, -1, "scale") / 100;
    return field_number(lua, "scale", fallback);
}

// channel:start(clock, target). What the target leaves out stays as it was.
static int start_channel(lua_State *lua) {
    Channel *channel = luaL_checkudata(lua, 1, channel_type);
    const Clock *clock = luaL_checkudata(lua, 2, clock_type);
    luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    lua_insert(lua, 1);
    fields_allow(lua, (const char *[]){"x", "y", "scale", "tint", "alpha", NULL});
    const Effect *old = &channel->target;
    Channel started = {
        .handle = channel->handle,
        .generation = channel->generation + 1,
        .target = {{field_number(lua, "x", old->offset.x), field_number(lua, "y", old->offset.y)},
                   read_scale(lua, old->scale),
                   field_integer(lua, "tint", old->tint, 0, 0xffffff),
                   field_integer(lua, "alpha", old->alpha, 0, 255)},
        .duration = clock->duration,
        .easing = clock->easing};
    if (!channel_is_valid(&started))
        return luaL_error(lua, "'scale' must be from 0 to %d", EFFECT_MAX_SCALE);
    *channel = started;
    return 0;
}

void api_open_channel(lua_State *lua) {
    static const luaL_Reg methods[] = {{"start", start_channel}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"new", new_channel}, {"clock", new_clock}, {NULL, NULL}};
    luaL_newlib(lua, methods);
    api_add_type(lua, channel_type);
    lua_newtable(lua);
    api_add_type(lua, clock_type);
    luaL_newlib(lua, functions);
    lua_setglobal(lua, "channel");
}
