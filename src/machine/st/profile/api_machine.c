// The globals `cpu`, `ram`, `video` and `observe`.
#include "machine/st/profile/internal.h"

#include "base/numbers.h"
#include "stream/readings.h"

#include <string.h>

const Guest *api_machine(lua_State *lua) {
    const Guest *guest = profile_of(lua)->guest;
    if (!guest)
        luaL_error(lua, "the game is not running yet: this works only inside a hook");
    return guest;
}

int api_register_number(const char *name) {
    bool known = (name[0] == 'd' || name[0] == 'a') && name[1] >= '0' && name[1] <= '7';
    return known ? (name[0] == 'a') * 8 + name[1] - '0' : -1;
}

// cpu.d0 is the whole register without sign; cpu.d0w is its low word with sign.
static int read_register(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 2);
    if (strcmp(name, "pc") == 0) {
        lua_pushinteger(lua, api_machine(lua)->pc);
        return 1;
    }
    int number = api_register_number(name);
    bool known = number >= 0 && (!name[2] || strcmp(name + 2, "w") == 0);
    if (!known)
        return luaL_error(lua,
                          "no register '%s': there are d0 to d7 and a0 to a7, and d0w and so "
                          "on for their low words",
                          name);
    uint32_t value = api_machine(lua)->registers[number];
    lua_pushinteger(lua, name[2] ? (lua_Integer)(int16_t)value : (lua_Integer)value);
    return 1;
}

static const uint8_t *bytes_at(lua_State *lua, lua_Integer count) {
    const Guest *guest = api_machine(lua);
    // The 68000 has 24 address lines.
    lua_Integer address = luaL_checkinteger(lua, 1) & 0xffffff;
    if (count < 0 || count > (lua_Integer)guest->ram_size - address) {
        char place[16];
        snprintf(place, sizeof place, "$%x", (unsigned)address);
        api_blame_value(lua);
        luaL_error(lua, "reading %I bytes at %s goes outside RAM", count, place);
    }
    return guest->ram + address;
}

static int read_number(lua_State *lua) {
    int size = (int)lua_tointeger(lua, lua_upvalueindex(1));
    bool has_sign = lua_toboolean(lua, lua_upvalueindex(2));
    const uint8_t *bytes = bytes_at(lua, size);
    lua_Integer value = has_sign && bytes[0] >= 0x80 ? -1 : 0;
    for (int i = 0; i < size; i++)
        value = value * 256 + bytes[i];
    lua_pushinteger(lua, value);
    return 1;
}

static int read_bytes(lua_State *lua) {
    lua_Integer count = luaL_checkinteger(lua, 2);
    lua_pushlstring(lua, (const char *)bytes_at(lua, count), count);
    return 1;
}

static int read_video(lua_State *lua) {
    luaL_checkoption(lua, 2, NULL, (const char *[]){"base", NULL});
    lua_pushinteger(lua, api_machine(lua)->screens[0]);
    return 1;
}

static void add_readout(lua_State *lua, const char *name, lua_CFunction read) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, read);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, name);
}

static int observe(lua_State *lua) {
    size_t size;
    const char *name = luaL_checkstring(lua, 1), *bytes = luaL_checklstring(lua, 2, &size);
    if (strlen(name) > READING_MAX_NAME)
        return luaL_error(lua, "a reading's name has at most %d letters", READING_MAX_NAME);
    size_t room = reading_size(name, size);
    if (room > READINGS_MAX_SIZE - profile_of(lua)->observed)
        return luaL_error(lua, "the profile observes more than %d MiB within one VBL",
                          READINGS_MAX_SIZE >> 20);
    Command *command = api_command(lua, COMMAND_READING, room);
    profile_of(lua)->observed += room;
    command->width = (int)room;
    readings_add(&(Buffer){command_payload(command), 0, room}, name, bytes, size);
    return 0;
}

void api_open_machine(lua_State *lua) {
    static const struct {
        const char *name;
        int size;
    } readers[] = {{"u8", 1}, {"u16", 2}, {"u32", 4}, {"s8", 1}, {"s16", 2}, {"s32", 4}};
    lua_newtable(lua);
    for (int i = 0; i < COUNT_OF(readers); i++) {
        lua_pushinteger(lua, readers[i].size);
        lua_pushboolean(lua, readers[i].name[0] == 's');
        lua_pushcclosure(lua, read_number, 2);
        lua_setfield(lua, -2, readers[i].name);
    }
    lua_pushcfunction(lua, read_bytes);
    lua_setfield(lua, -2, "bytes");
    lua_setglobal(lua, "ram");
    lua_register(lua, "observe", observe);
    add_readout(lua, "cpu", read_register);
    add_readout(lua, "video", read_video);
}
