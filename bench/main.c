// Usage: burnish-bench [BENCHMARK...]. Llamatron is included if BURNISH_GAMES names its folder.
#include "bench.h"

#include "base/file.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct {
    const char *name;
    bool (*run)(const Subject *subject, Error *error);
} benchmarks[] = {{"live", bench_live_path}};

// In a process of its own, so that its peak of memory is its own.
static bool run_apart(int benchmark, const Subject *subject) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        Error error;
        printf("\n%s, %s\n", benchmarks[benchmark].name, subject->name);
        bool done = benchmarks[benchmark].run(subject, &error);
        if (!done)
            fprintf(stderr, "%s\n", error.message);
        exit(!done);
    }
    int status = 1;
    return waitpid(child, &status, 0) > 0 && status == 0;
}

int main(int argc, char **argv) {
    char game[PATH_MAX], tos[PATH_MAX];
    const char *games = getenv("BURNISH_GAMES");
    bool has_games = games && path_join(game, games, "llamatron.prg", &(Error){0}) &&
                     path_join(tos, games, "etos192uk.img", &(Error){0});
    const Subject subjects[] = {
        {"Gatecrash", {.inputs = PROJECT "/games/gatecrash/demo.inputs", .vbls = 5000}},
        {"Llamatron",
         {.subject = game,
          .tos = tos,
          .inputs = PROJECT "/profiles/llamatron.inputs",
          .vbls = 3000}}};
    bool done = true;
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        bool chosen = argc == 1;
        for (int argument = 1; argument < argc; argument++)
            chosen |= strcmp(argv[argument], benchmarks[i].name) == 0;
        for (int subject = 0; chosen && subject < 1 + has_games; subject++)
            done &= run_apart(i, &subjects[subject]);
    }
    return !done;
}
