// The time that a core is told: the date at power-on, and how long the game has run. So a copy that
// runs ahead, and a run that is repeated, see the same.
#include "machine/libretro/host/host.h"

#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define OVERRIDE __attribute__((visibility("default")))

enum { MILLION = 1000000 };

// Each look takes a microsecond, or a core that waits for the clock would wait for ever.
retro_time_t clock_microseconds(void) {
    return mailbox->date * MILLION + (retro_time_t)(carried.time * MILLION) +
           (retro_time_t)carried.looks_at_clock++;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
OVERRIDE time_t time(time_t *result) {
    time_t now = mailbox ? clock_microseconds() / MILLION : 0;
    return result ? *result = now : now;
}

// Threads wait for one another until a time that the system must agree with.
OVERRIDE int clock_gettime(clockid_t clock, struct timespec *result) {
    if (!mailbox || !__libc_single_threaded)
        return (int)syscall(SYS_clock_gettime, clock, result);
    retro_time_t now =
        clock_microseconds() -
        (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? 0 : mailbox->date * MILLION);
    *result = (struct timespec){now / MILLION, now % MILLION * 1000};
    return 0;
}

OVERRIDE int gettimeofday(struct timeval *restrict result, void *restrict zone) {
    (void)zone;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *result = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

OVERRIDE clock_t clock(void) {
    return clock_microseconds() - mailbox->date * MILLION;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
