// Stops a profile that takes too long in a way that the instruction budget cannot see: inside one
// call of Lua's library, or over many hooks. A timer's signal, sent to the thread that runs the
// profile, counts that thread's processor time, so a busy machine costs the profile nothing. Lua is
// first asked to stop, and if it does not, is jumped out of.
#pragma once

#include <lua.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <time.h>

typedef struct {
    timer_t timer;
    bool is_armed;
    lua_State *lua;
    lua_Hook stop;
    sigjmp_buf *volatile escape; // set while Lua runs, and only that time counts
    volatile sig_atomic_t ticks;
} Watchdog;

// `stop` becomes Lua's hook when time is up. False if the system has no timer left.
bool watchdog_open(Watchdog *watchdog, lua_State *lua, lua_Hook stop);
void watchdog_close(Watchdog *watchdog);

// After a jump to `escape`, the Lua state can be looked at, but never run again.
void watchdog_enter(Watchdog *watchdog, sigjmp_buf *escape);
void watchdog_leave(Watchdog *watchdog);
bool watchdog_has_expired(const Watchdog *watchdog);
// Gives the whole time afresh. No signal comes until the next watchdog_enter.
void watchdog_rewind(Watchdog *watchdog);
