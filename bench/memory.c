// The memory of a process and of all that it has started, with what they share counted once.
#include "bench.h"

#include "base/phrase.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Buffer read_about(long pid, const char *name) {
    Buffer text = {0};
    file_read(phrase_of("/proc/%ld/%s", pid, name).text, 1 << 20, &text, &(Error){0});
    return text;
}

double bench_megabytes(void) {
    Buffer pids = {0};
    double kilobytes = 0;
    buffer_append(&pids, &(long){getpid()}, sizeof(long));
    for (int i = 0; i < BUFFER_COUNT(pids, long); i++) {
        long pid = BUFFER_ITEMS(pids, long)[i];
        Buffer sums = read_about(pid, "smaps_rollup"),
               children = read_about(pid, phrase_of("task/%ld/children", pid).text);
        const char *share = sums.size ? strstr((char *)sums.bytes, "Pss:") : NULL;
        kilobytes += share ? strtod(share + strlen("Pss:"), NULL) : 0;
        for (char *next = children.size ? (char *)children.bytes : "";
             (pid = strtol(next, &next, 10));)
            buffer_append(&pids, &pid, sizeof pid);
        buffer_free(&sums);
        buffer_free(&children);
    }
    buffer_free(&pids);
    return kilobytes * 1024 / 1e6;
}
