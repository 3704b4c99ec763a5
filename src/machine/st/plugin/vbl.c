// SPDX-License-Identifier: GPL-2.0-or-later
// Runs Hatari for one VBL. It looks at the clock as each one ends. We then ask it to save its
// state, for which it waits until the instruction has ended, and stop it as it opens the file.
#include "machine/st/plugin/plugin.h"

#include <stdlib.h>
#include <sys/time.h>

enum {
    TICKS_PER_SECOND = 21300, // a whole number for each VBL at 50, 60 and 71 Hz
    START_UP_VBLS = 50,
    LONGEST_STOP_VBLS = 250,
};

typedef struct {
    uint32_t buffer; // of the picture that begins now
    int rate;
} Video;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
OVERRIDE int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    *now = (struct timeval){.tv_sec = FIXED_TIME};
    if (phase != PHASE_SETTING_UP && IS_CALLED_BY_HATARI())
        stack_stop_hatari(STOP_CLOCK);
    return 0;
}

Stop vbl_run(void) {
    state_decline();
    Stop stop;
    for (int vbls = 0; (stop = stack_run_hatari()) == STOP_CLOCK; vbls++) {
        Error error;
        if (vbls == LONGEST_STOP_VBLS &&
            !error_set(
                &error, ERROR_EMULATOR,
                "the emulated ST has hung: its CPU waits for an interrupt that does not come"))
            serve_fail(&error);
        console_command("hatari-shortcut savemem");
    }
    return stop;
}

static long number_after(const char *text, const char *label) {
    const char *line = strstr(text, label), *colon = line ? strchr(line, ':') : NULL;
    return colon ? strtol(colon + 1, NULL, 0) : 0;
}

static Video ask_for_video(void) {
    const char *reply = console_command("hatari-debug info video");
    Video video = {number_after(reply, "Video base"), (int)number_after(reply, "Refresh rate")};
    // An ST starts at 60 Hz for a moment, which would put all later VBLs between a 50 fps video's
    // pictures.
    if (added.carried.vbl < START_UP_VBLS && video.rate == 60)
        video.rate = 50;
    return video;
}

bool vbl_report(Error *error) {
    Video video = ask_for_video();
    if (video.rate <= 0)
        return error_set(error, ERROR_EMULATOR,
                         "Hatari %s is not supported: it does not tell its refresh rate",
                         mailbox->version);
    added.carried.ticks += TICKS_PER_SECOND / video.rate;
    mailbox->output.screen.vbl = ++added.carried.vbl;
    mailbox->output.screen.time = (double)added.carried.ticks / TICKS_PER_SECOND;
    sound_report();
    sound_tune(video.rate);
    return picture_report(video.buffer, error);
}

void vbl_resume(void) {
    added.carried = mailbox->carried;
    Video video = ask_for_video();
    added.shown_buffer = video.buffer;
    sound_tune(video.rate);
}
