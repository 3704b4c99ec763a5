#include "machine/st/profile/watchdog.h"

#include "machine/st/profile/profile.h"

#include <unistd.h>

enum {
    TICKS_A_SECOND = 10,
    LAST_TICK = PROFILE_SECONDS * TICKS_A_SECOND,
    // What runs this long without one Lua instruction is a loop in Lua's library. That holds no
    // lock, and takes memory only from the arena, so it can be abandoned.
    GRACE_TICKS = 5,
};

static void tick(int number, siginfo_t *info, void *context) {
    (void)number, (void)context;
    Watchdog *watchdog = info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
    if (!watchdog || !watchdog->escape || ++watchdog->ticks < LAST_TICK)
        return;
    if (watchdog->ticks >= LAST_TICK + GRACE_TICKS)
        siglongjmp(*watchdog->escape, 1);
    lua_sethook(watchdog->lua, watchdog->stop, LUA_MASKCOUNT, 1); // made for use in a handler
}

bool watchdog_open(Watchdog *watchdog, lua_State *lua, lua_Hook stop) {
    *watchdog = (Watchdog){.lua = lua, .stop = stop};
    // Without NODEFER, a jump would leave the signal blocked.
    struct sigaction action = {.sa_sigaction = tick,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGRTMIN,
                             .sigev_value.sival_ptr = watchdog,
                             ._sigev_un._tid = gettid()};
    return sigaction(SIGRTMIN, &action, NULL) == 0 &&
           timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) == 0;
}

void watchdog_close(Watchdog *watchdog) {
    timer_delete(watchdog->timer);
}

static void arm(Watchdog *watchdog, bool armed) {
    struct timespec period = {0, armed ? 1000000000 / TICKS_A_SECOND : 0};
    if (armed != watchdog->is_armed)
        timer_settime(watchdog->timer, 0, &(struct itimerspec){period, period}, NULL);
    watchdog->is_armed = armed;
}

void watchdog_enter(Watchdog *watchdog, sigjmp_buf *escape) {
    arm(watchdog, true);
    watchdog->escape = escape;
}

void watchdog_leave(Watchdog *watchdog) {
    watchdog->escape = NULL;
}

bool watchdog_has_expired(const Watchdog *watchdog) {
    return watchdog->ticks >= LAST_TICK;
}

void watchdog_rewind(Watchdog *watchdog) {
    arm(watchdog, false);
    watchdog->ticks = 0;
}
