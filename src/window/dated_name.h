// Names for what a player keeps in the current folder.
#pragma once

#include "base/phrase.h"

#include <time.h>
#include <unistd.h>

// As in burnish-20260102-030405.png, and with a number if that is taken.
static inline Phrase dated_name(time_t date, const char *ending) {
    char stamp[32];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&date, &local));
    Phrase name = phrase_of("burnish-%s%s", stamp, ending);
    for (int number = 2; access(name.text, F_OK) == 0; number++)
        name = phrase_of("burnish-%s-%d%s", stamp, number, ending);
    return name;
}
