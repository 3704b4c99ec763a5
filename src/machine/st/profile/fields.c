#include "machine/st/profile/fields.h"

#include "machine/st/profile/internal.h"

#include <math.h>
#include <string.h>

void fields_allow(lua_State *lua, const char *const *names) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        const char *const *name = names;
        while (*name && strcmp(*name, key) != 0)
            name++;
        if (!*name)
            luaL_error(lua, "unknown field '%s'", luaL_tolstring(lua, -2, NULL));
    }
}

bool field_is_given(lua_State *lua, const char *name) {
    bool given = lua_getfield(lua, 1, name) != LUA_TNIL;
    lua_pop(lua, 1);
    return given;
}

void field_require(lua_State *lua, const char *name) {
    if (!field_is_given(lua, name))
        luaL_error(lua, "field '%s' is missing", name);
}

int64_t value_integer(lua_State *lua, int index, const char *name, int64_t low, int64_t high) {
    int whole = 0;
    lua_Integer value =
        lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    if (whole && (value < low || value > high))
        api_blame_value(lua);
    if (!whole || value < low || value > high)
        luaL_error(lua, "'%s' must be a whole number from %I to %I, not %s", name, (lua_Integer)low,
                   (lua_Integer)high, luaL_tolstring(lua, index, NULL));
    return value;
}

float value_number(lua_State *lua, int index, const char *name) {
    double value = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
    if (fabs(value) > QUAD_MAX_REACH)
        api_blame_value(lua);
    if (!(fabs(value) <= QUAD_MAX_REACH))
        luaL_error(lua, "'%s' must be a number within %d of 0, not %s", name, QUAD_MAX_REACH,
                   luaL_tolstring(lua, index, NULL));
    return (float)value;
}

int64_t field_integer(lua_State *lua, const char *name, int64_t fallback, int64_t low,
                      int64_t high) {
    bool given = lua_getfield(lua, 1, name) != LUA_TNIL;
    int64_t value = given ? value_integer(lua, -1, name, low, high) : fallback;
    lua_pop(lua, 1);
    return value;
}

float field_number(lua_State *lua, const char *name, float fallback) {
    float value = lua_getfield(lua, 1, name) != LUA_TNIL ? value_number(lua, -1, name) : fallback;
    lua_pop(lua, 1);
    return value;
}

bool field_flag(lua_State *lua, const char *name) {
    int type = lua_getfield(lua, 1, name);
    // In Lua 0 is true, which a masked bit from RAM would silently get wrong.
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        luaL_error(lua, "'%s' must be true or false", name);
    bool value = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}
