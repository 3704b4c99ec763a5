// Whole commands, beside the stock programs that do the nearest thing.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/phrase.h"

#include <stdlib.h>

// Of the program and of all that it has waited for.
static bool processor_seconds(const char **arguments, double *seconds, Error *error) {
    struct rusage usage = {0};
    bool done = bench_spawn_measured(arguments, &usage, error);
    *seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return done;
}

// It cannot follow an inputs file, so the game stays on its title.
bool bench_plain_hatari(const Subject *subject, double *seconds, Error *error) {
    const GameConfig *config = &subject->config;
    Phrase vbls = phrase_of("%u", config->vbls);
    setenv("HOME", subject->folder, true);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return processor_seconds(
        (const char *[]){"hatari",
                         "--benchmark",
                         "--run-vbls",
                         vbls.text,
                         "--frameskips",
                         "0",
                         "--statusbar",
                         "off",
                         "--drive-led",
                         "off",
                         "--borders",
                         "off",
                         "--max-width",
                         "416",
                         "--max-height",
                         "552",
                         "--sound",
                         "44100",
                         "--protect-hd",
                         "on",
                         "--tos",
                         config->firmware ? config->firmware : "none",
                         config->subject ? config->subject : BUILD "/runtime/gatecrash.prg",
                         NULL},
        seconds, error);
}

bool bench_record(const Subject *subject, Error *error) {
    const GameConfig *config = &subject->config;
    Phrase vbls = phrase_of("%u", config->vbls),
           output = phrase_of("%s/again.rec", subject->folder);
    double ours, stock;
    if (!bench_plain_hatari(subject, &stock, error))
        return false;
    printf("  peer: stock Hatari        %5.2f s of processor time\n", stock);
    // With hooks alone there is no finder, and so no run ahead.
    static const char *const captures[] = {"all", "hooks"};
    for (int i = 0; i < COUNT_OF(captures); i++) {
        if (!processor_seconds((const char *[]){BURNISH, "record", "-o", output.text, "--vbls",
                                                vbls.text, "--inputs", config->inputs,
                                                config->subject, "--tos", config->firmware,
                                                "--capture", captures[i], NULL},
                               &ours, error))
            return false;
        printf("  record --capture %-8s %5.2f s, or %.2f times that\n", captures[i], ours,
               ours / stock);
    }
    return true;
}

bool bench_video(const Subject *subject, Error *error) {
    enum { SECONDS = 20 };
    Phrase video = phrase_of("%s/run.mp4", subject->folder), end = phrase_of("0:%d", 10 + SECONDS);
    double begun = clock_now();
    if (!bench_spawn((const char *[]){BURNISH, "render", subject->recording, "-o", video.text,
                                      "--from", "0:10", "--to", end.text, NULL},
                     error))
        return false;
    double written = clock_now();
    if (!bench_spawn((const char *[]){"ffmpeg", "-i", video.text, "-preset", "veryfast", "-crf",
                                      "17", "-f", "h264", "-", NULL},
                     error))
        return false;
    printf("  an MP4 is written at            %5.2f x real time\n", SECONDS / (written - begun));
    printf("  peer: ffmpeg codes it again at  %5.2f x\n", SECONDS / (clock_now() - written));
    return true;
}
