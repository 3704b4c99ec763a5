// SPDX-License-Identifier: GPL-2.0-or-later
// With no audio thread, Hatari's samples wait until we call for them.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

static SDL_AudioSpec device;
static Region asked;
static size_t given;
static int *rates[4], rate_count;

OVERRIDE int SDL_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained) {
    device = *desired;
    if (obtained)
        *obtained = device;
    return 0;
}

// Under this name, the compiler does not turn it back into a call of memset.
void *fill(void *bytes, int value, size_t size, size_t room) __asm__("__memset_chk");

// Asked for more than it has, Hatari clears the rest, and so tells how much that was.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
OVERRIDE void *memset(void *bytes, int value, size_t size) {
    if (!region_has(asked, bytes))
        return fill(bytes, value, size, size);
    given = (uint8_t *)bytes - asked.bytes;
    return bytes;
}

void sound_report(void) {
    asked = (Region){(uint8_t *)mailbox->sound, sizeof mailbox->sound};
    given = device.callback ? asked.size : 0;
    if (device.callback)
        device.callback(device.userdata, asked.bytes, (int)asked.size);
    asked = (Region){0};
    mailbox->output.sound_pairs = (int)(given / sizeof(int16_t[2]));
}

// Told of another rate, Hatari also rebuilds the STE's tone filters. We want only the number to
// change, so we watch where it goes.
void sound_find_rates(void) {
    enum { MARK = ST_SOUND_RATE ^ 1 };
    snapshot_save(&scratch);
    console_command("hatari-debug setopt --sound %d", MARK);
    const uint8_t *old;
    for (uint8_t *at = NULL;
         rate_count < COUNT_OF(rates) && (at = pages_find_change(&scratch.pages, at, &old)); at++) {
        size_t within = (uintptr_t)at % sizeof(int);
        if (*(int *)(at - within) == MARK && *(const int *)(old - within) == ST_SOUND_RATE)
            rates[rate_count++] = (int *)(at - within);
    }
}

// An ST shows 50.053, 60.037 or 71.476 pictures a second. We call those 50, 60 and 71, and these
// rates then give 44,100 samples in one of our seconds.
void sound_tune(int rate) {
    for (int i = 0; i < rate_count; i++)
        *rates[i] = rate == 50 ? ST_SOUND_RATE : rate == 60 ? 44128 : 44395;
}
