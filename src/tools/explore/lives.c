#include "tools/explore/lives.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LIVES = 9,
    PROOF = 2,            // deaths that it takes to be sure of a byte
    HEALTH_PROOF = 5,     // and of health, since much else is cleared at a death
    MOST_SUSPECTS = 4,    // more at once are data being unpacked
    QUIET_LOOKS = 6,      // before a fall
    FIRST_RISES = 2,      // as a game starts
    LOOKS_PER_RISE = 128, // for extra lives and new games
};

typedef struct {
    uint16_t changed_at; // the look, modulo 2^16
    uint8_t falls, rises, peak;
    int8_t as_lives;   // falls in a row without control; -1 for good after one with it
    int16_t as_health; // deaths at which it ran out; -1 after another time
} Habit;

static Habit *habit_at(const Lives *lives, const Buffer *addresses, int i) {
    return &BUFFER_ITEMS(lives->habits, Habit)[BUFFER_ITEMS(*addresses, size_t)[i]];
}

bool lives_start_from(Lives *lives, const uint8_t *ram, size_t size) {
    if (!lives->habits.size) {
        Habit *habits = buffer_extend(&lives->habits, size * sizeof(Habit));
        if (!habits)
            return false;
        memset(habits, 0, size * sizeof(Habit));
    }
    lives->ram.size = 0;
    return buffer_append(&lives->ram, ram, size);
}

static bool is_steady(const Lives *lives, const Habit *habit) {
    return (uint16_t)(lives->looks - habit->changed_at) >= QUIET_LOOKS &&
           habit->rises <= FIRST_RISES + lives->looks / LOOKS_PER_RISE;
}

static void watch_for_lives(Lives *lives, size_t at, int before, int now, LivesNews *news) {
    Habit *habit = &BUFFER_ITEMS(lives->habits, Habit)[at];
    bool fell = now == before - 1 && before <= MOST_LIVES;
    if (habit->as_lives >= PROOF)
        news->lost |= fell;
    else if (!fell && habit->as_lives > 0)
        habit->as_lives = 0;
    // Any flag falls from 1 to 0.
    else if (fell && !lives->known &&
             (habit->as_lives > 0 || (habit->as_lives == 0 && now && is_steady(lives, habit))))
        buffer_append(&lives->fallen, &at, sizeof at);
}

static void watch_for_health(Lives *lives, size_t at, int before, int now, LivesNews *news) {
    Habit *habit = &BUFFER_ITEMS(lives->habits, Habit)[at];
    habit->peak = before > habit->peak ? before : habit->peak;
    if (habit->as_health != lives->deaths || now > before)
        return;
    if (now == 0 && lives->known)
        buffer_append(&lives->emptied, &at, sizeof at);
    else if (lives->deaths >= HEALTH_PROOF && habit->falls > 3 * habit->rises)
        news->health = fmin(news->health, (double)now / habit->peak);
}

static void note_change(Lives *lives, size_t at, int now) {
    Habit *habit = &BUFFER_ITEMS(lives->habits, Habit)[at];
    if (habit->falls == UINT8_MAX || habit->rises == UINT8_MAX) {
        habit->falls /= 2;
        habit->rises /= 2;
    }
    ++*(now < lives->ram.bytes[at] ? &habit->falls : &habit->rises);
    habit->changed_at = (uint16_t)lives->looks;
    lives->ram.bytes[at] = now;
}

// Health runs out at every death, and at no other time.
static void judge_health(Lives *lives, bool died) {
    lives->deaths += died;
    for (int i = 0; i < BUFFER_COUNT(lives->emptied, size_t); i++)
        habit_at(lives, &lives->emptied, i)->as_health = (int16_t)(died ? lives->deaths : -1);
}

bool lives_look(Lives *lives, const uint8_t *ram, LivesNews *news) {
    *news = (LivesNews){.health = 1};
    lives->fallen.size = lives->emptied.size = 0;
    for (size_t at = 0; at < lives->ram.size; at++) {
        if (ram[at] != lives->ram.bytes[at]) {
            watch_for_lives(lives, at, lives->ram.bytes[at], ram[at], news);
            watch_for_health(lives, at, lives->ram.bytes[at], ram[at], news);
            note_change(lives, at, ram[at]);
        }
    }
    lives->looks++;
    int suspects = BUFFER_COUNT(lives->fallen, size_t);
    news->in_doubt = suspects > 0 && suspects <= MOST_SUSPECTS;
    judge_health(lives, news->lost);
    return !lives->fallen.failed && !lives->emptied.failed;
}

bool lives_judge(Lives *lives, bool in_control) {
    for (int i = 0; i < BUFFER_COUNT(lives->fallen, size_t); i++) {
        Habit *habit = habit_at(lives, &lives->fallen, i);
        habit->as_lives = (int8_t)(in_control ? -1 : habit->as_lives + 1);
        lives->known |= habit->as_lives >= PROOF;
    }
    return lives->known;
}

void lives_free(Lives *lives) {
    buffer_free(&lives->ram);
    buffer_free(&lives->habits);
    buffer_free(&lives->fallen);
    buffer_free(&lives->emptied);
}
