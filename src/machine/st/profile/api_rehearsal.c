// The function `image.drawn`.
#include "machine/st/profile/internal.h"

#include "machine/st/profile/fields.h"

#include <string.h>

enum { MOST_NUDGES = 8 };

// A key of `nudge`: a data register's low or high word, or an address.
static Operand check_operand(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER)
        return (Operand){OPERAND_MEMORY, value_integer(lua, index, "nudge", 0, UINT32_MAX)};
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    int number = api_register_number(name);
    if (number < 0 || (name[2] && strcmp(name + 2, ".high") != 0))
        luaL_error(lua, "'nudge' takes registers, such as d0 or d0.high, and addresses");
    return (Operand){name[2] ? OPERAND_HIGH : OPERAND_LOW, number};
}

static int read_nudges(lua_State *lua, Nudge nudges[MOST_NUDGES]) {
    int count = 0, type = lua_getfield(lua, 1, "nudge");
    if (type == LUA_TNIL)
        return 0;
    if (type != LUA_TTABLE)
        luaL_error(lua, "'nudge' must be a table, such as { d0 = 16 }");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (count == MOST_NUDGES)
            luaL_error(lua, "at most %d things can be nudged", MOST_NUDGES);
        nudges[count++] = (Nudge){check_operand(lua, -2),
                                  (int)value_integer(lua, -1, "nudge", INT32_MIN, INT32_MAX)};
    }
    return count;
}

static void set_number(lua_State *lua, const char *name, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, name);
}

static int image_drawn(lua_State *lua) {
    fields_allow(lua, (const char *[]){"nudge", "transparent", NULL});
    const Guest *guest = api_machine(lua);
    Profile *profile = profile_of(lua);
    DrawnPixels *drawn = &profile->scratch->drawn;
    Nudge nudges[MOST_NUDGES];
    int nudge_count = read_nudges(lua, nudges);
    int transparent = (int)field_integer(lua, "transparent", IMAGE_CLEAR, 0, 15);
    Buffer *passes = &profile->scratch->passes;
    passes->size = 0;
    drawn->cpu.hook_map = profile->hook_map;
    drawn->cpu.hooks_passed = passes;
    bool done = drawn_pixels_find(drawn, guest, nudges, nudge_count, transparent);
    api_spend(lua, drawn->cpu.steps / 8);
    if (!done) {
        lua_pushnil(lua);
        lua_pushstring(lua, drawn->cpu.failure);
        return 2;
    }
    lua_createtable(lua, drawn->piece_count, 2);
    for (int i = 0; i < drawn->piece_count; i++) {
        Box box = drawn->pieces[i].box;
        lua_createtable(lua, 0, 3);
        LuaImage *image =
            api_new_image(lua, IMAGE_INDEXED, box.right - box.left, box.bottom - box.top);
        drawn_piece_indices(drawn, i, image->pixels);
        lua_setfield(lua, -2, "image");
        set_number(lua, "x", box.left);
        set_number(lua, "y", box.top);
        lua_rawseti(lua, -2, i + 1);
    }
    if (drawn->screen)
        set_number(lua, "screen", drawn->screen);
    lua_newtable(lua);
    for (int i = 0; i < BUFFER_COUNT(*passes, uint32_t); i++) {
        lua_pushinteger(lua, BUFFER_ITEMS(*passes, uint32_t)[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "hooks_passed");
    return 1;
}

void api_open_rehearsal(lua_State *lua) {
    lua_getglobal(lua, "image");
    lua_pushcfunction(lua, image_drawn);
    lua_setfield(lua, -2, "drawn");
    lua_pop(lua, 1);
}
