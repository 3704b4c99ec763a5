// Preloaded into `burnish play`, this makes time wait for the work: the monotonic clock moves only
// when the drawing thread sleeps and the game's thread has nothing due. So play runs as fast as the
// machine can, and a busy machine skips no picture and never gives up looking ahead. Each minute
// is announced on standard error.
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define OVERRIDE __attribute__((visibility("default")))

static const int64_t second = 1000000000, minute = 60 * second;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t clock_moved = PTHREAD_COND_INITIALIZER, game_rests = PTHREAD_COND_INITIALIZER;
static _Atomic int64_t now = 1;
static int64_t game_wakes_at;

// Hatari keeps the real clock.
__attribute__((constructor)) static void spare_children(void) {
    unsetenv("LD_PRELOAD");
}

static int64_t nanoseconds(const struct timespec *time) {
    return time->tv_sec * second + time->tv_nsec + 1; // what rounding took off
}

// The other thread may have been told to stop, so no wait is long.
static void wait_a_little(pthread_cond_t *condition) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec++;
    pthread_cond_timedwait(condition, &lock, &until);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
OVERRIDE int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_MONOTONIC)
        return (int)syscall(SYS_clock_gettime, clock, time);
    int64_t read = now;
    *time = (struct timespec){read / second, read % second};
    return 0;
}

OVERRIDE int clock_nanosleep(clockid_t clock, int flags, const struct timespec *until,
                             struct timespec *left) {
    if (clock != CLOCK_MONOTONIC || flags != TIMER_ABSTIME)
        return syscall(SYS_clock_nanosleep, clock, flags, until, left) ? errno : 0;
    pthread_mutex_lock(&lock);
    while (game_wakes_at <= now)
        wait_a_little(&game_rests);
    int64_t then = now;
    now = nanoseconds(until) > then ? nanoseconds(until) : then;
    if (game_wakes_at <= now)
        pthread_cond_signal(&clock_moved);
    pthread_mutex_unlock(&lock);
    if (now / minute != then / minute)
        fprintf(stderr, "minute %d\n", (int)(now / minute));
    return 0;
}

// Only the game's thread waits in this way.
OVERRIDE int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                    clockid_t clock, const struct timespec *until) {
    (void)condition, (void)clock;
    pthread_mutex_unlock(mutex);
    pthread_mutex_lock(&lock);
    game_wakes_at = nanoseconds(until);
    pthread_cond_signal(&game_rests);
    if (now < game_wakes_at)
        wait_a_little(&clock_moved);
    game_wakes_at = 0;
    pthread_mutex_unlock(&lock);
    pthread_mutex_lock(mutex);
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
