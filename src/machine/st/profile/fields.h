// Named arguments, read from the table at the bottom of Lua's stack. A wrong one raises a Lua error
// that names it.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

// Refuses any key that is not in `names`, which ends with NULL: a misspelt one would be ignored.
void fields_allow(lua_State *lua, const char *const *names);
bool field_is_given(lua_State *lua, const char *name);
void field_require(lua_State *lua, const char *name);

int64_t field_integer(lua_State *lua, const char *name, int64_t fallback, int64_t low,
                      int64_t high);
// A position or size.
float field_number(lua_State *lua, const char *name, float fallback);
bool field_flag(lua_State *lua, const char *name);

// The same checks for the value at `index`.
int64_t value_integer(lua_State *lua, int index, const char *name, int64_t low, int64_t high);
float value_number(lua_State *lua, int index, const char *name);
