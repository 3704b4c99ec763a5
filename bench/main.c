// Usage: burnish-bench [BENCHMARK...], where `all` is every one, and none gives the headline
// figures. Others' games are included if BURNISH_GAMES names their folder. `burnish-bench renderer
// FILE.rec` draws that recording instead, and needs no emulator.
#include "bench.h"

#include "base/file.h"
#include "base/numbers.h"
#include "cli/console.h"
#include "tools/record/record.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef bool Benchmark(const Subject *subject, Error *error);

static const struct {
    const char *name;
    Benchmark *run;
    bool on_every_game;
} benchmarks[] = {
    {"live", bench_live_path, true},         {"pictures", bench_pictures, true},
    {"read-ahead", bench_read_ahead, false}, {"upscaler", bench_upscaler, true},
    {"renderer", bench_renderer, true},      {"interpolation", bench_interpolation, false},
    {"recording", bench_recording, false},   {"pilot", bench_pilot, false},
    {"explorer", bench_explorer, true},      {"rewind", bench_rewind, true},
    {"truth", bench_truth, false},           {"crops", bench_crops, true},
    {"record", bench_record, true},          {"video", bench_video, false}};

static bool ends_well(pid_t child, struct rusage *usage) {
    int status = 1;
    return wait4(child, &status, 0, usage) > 0 && status == 0;
}

bool bench_spawn(const char **arguments, Error *error) {
    return bench_spawn_measured(arguments, NULL, error);
}

bool bench_spawn_measured(const char **arguments, struct rusage *usage, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    bool done =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environ) == 0 &&
        ends_well(child, usage);
    posix_spawn_file_actions_destroy(&actions);
    return done || error_set(error, ERROR_MISSING, "%s %s failed", arguments[0], arguments[1]);
}

double bench_own_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int forget_file(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)walk;
    int file = type == FTW_F ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        fdatasync(file);
        posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
        close(file);
    }
    return 0;
}

void bench_make_cold(const char *path) {
    nftw(path, forget_file, 8, FTW_PHYS);
}

// In a process of its own, so that its peak of memory is its own.
static bool run_apart(Benchmark *run, const Subject *subject) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        Error error;
        bool done = run(subject, &error);
        if (!done)
            fprintf(stderr, "%s\n", error.message);
        exit(!done);
    }
    return ends_well(child, NULL);
}

static bool record(const Subject *subject, Error *error) {
    Report report = {stdout, .listener = &console_listener};
    bool done = record_game(&subject->config, subject->recording, &report, error);
    json_decref(report.json);
    return done;
}

static bool is_chosen(const char *name, int argc, char **argv) {
    bool chosen = false;
    for (int argument = 1; argument < argc; argument++)
        chosen |= strcmp(argv[argument], name) == 0 || strcmp(argv[argument], "all") == 0;
    return chosen;
}

static bool run_chosen(Subject subject, bool is_first, int argc, char **argv) {
    bool is_needed = false;
    for (int i = 0; i < COUNT_OF(benchmarks); i++)
        is_needed |= is_chosen(benchmarks[i].name, argc, argv);
    if (!is_needed)
        return true;
    char folder[] = "/tmp/burnish-bench-XXXXXX", recording[PATH_MAX];
    subject.folder = mkdtemp(folder);
    subject.recording = recording;
    bool done = subject.folder && path_join(recording, folder, "run.rec", &(Error){0}) &&
                run_apart(record, &subject);
    for (int i = 0; done && i < COUNT_OF(benchmarks); i++) {
        if (is_chosen(benchmarks[i].name, argc, argv) &&
            (is_first || benchmarks[i].on_every_game)) {
            printf("\n%s, %s\n", benchmarks[i].name, subject.name);
            done = run_apart(benchmarks[i].run, &subject);
        }
    }
    putchar('\n');
    return bench_spawn((const char *[]){"rm", "-r", folder, NULL}, &(Error){0}) && done;
}

static bool run_game_boy(Benchmark *run, const char *name, const char *rom, const char *inputs) {
    printf("\ngameboy, %s\n", name);
    return run_apart(
        run,
        &(Subject){
            name, {.subject = rom, .inputs = inputs, .vbls = 3600, .listener = &console_listener}});
}

static bool find_game(char path[PATH_MAX], const char *games, const char *name) {
    snprintf(path, PATH_MAX, "%s/%s", games, name);
    if (access(path, R_OK) != 0)
        snprintf(path, PATH_MAX, "%s/gb/%s", games, name);
    return access(path, R_OK) == 0;
}

static bool run_game_boys(Benchmark *run, const char *games) {
    static const char *const names[] = {"tobu.gb",         "Rebound.gbc",   "RenegadeRush.gb",
                                        "shocklobster.gb", "rex-runner.gb", "tuff.gb"};
    bool done =
        run_game_boy(run, "split.gb", ROMS "/split.gb", PROJECT "/tests/gameboy/split.inputs");
    for (int i = 0; done && games && i < COUNT_OF(names); i++) {
        char rom[PATH_MAX], inputs[PATH_MAX];
        snprintf(inputs, sizeof inputs, "%s/games/gameboy_inputs/%.*s.inputs", PROJECT,
                 (int)strcspn(names[i], "."), names[i]);
        done = !find_game(rom, games, names[i]) || run_game_boy(run, names[i], rom, inputs);
    }
    return done;
}

static bool run_core(Benchmark *run, const char *game) {
    printf("\ncores, %s\n", basename(game));
    return run_apart(run, &(Subject){game,
                                     {.subject = game,
                                      .inputs = PROJECT "/games/core_inputs/console.inputs",
                                      .vbls = 3000,
                                      .listener = &console_listener}});
}

static bool run_cores(Benchmark *run, const char *games) {
    static const char *const names[] = {"nova.nes",
                                        "heist.nes",
                                        "kart_racer.nes",
                                        "butano-fighter.gba",
                                        "feline.gba",
                                        "Google-Dino-Advance.gba",
                                        "superbossgaiden.sfc",
                                        "horizontal-shooter.sfc"};
    bool done = run_core(run, "/usr/share/nes/efp.nes");
    char game[PATH_MAX];
    for (int i = 0; done && games && i < COUNT_OF(names); i++)
        done = !find_game(game, games, names[i]) || run_core(run, game);
    return done;
}

static bool run_windows(void) {
    return run_apart(bench_window, &(Subject){"split.gb", {.subject = ROMS "/split.gb"}}) &&
           run_apart(bench_window, &(Subject){"efp.nes", {.subject = "/usr/share/nes/efp.nes"}});
}

// `llamatron` may be NULL.
static bool run_headlines(Subject gatecrash, const Subject *llamatron, const char *games) {
    static char *of_gatecrash[] = {"", "live", "pictures", "renderer", "video"},
                *of_llamatron[] = {"", "record"};
    char game[PATH_MAX];
    gatecrash.config.vbls /= 2;
    return run_chosen(gatecrash, true, COUNT_OF(of_gatecrash), of_gatecrash) &&
           (!llamatron || run_chosen(*llamatron, false, COUNT_OF(of_llamatron), of_llamatron)) &&
           (games && find_game(game, games, "Rebound.gbc")
                ? run_game_boy(bench_game_boy, "Rebound.gbc", game,
                               PROJECT "/games/gameboy_inputs/Rebound.inputs")
                : run_game_boys(bench_game_boy, NULL)) &&
           (games && find_game(game, games, "nova.nes") ? run_core(bench_core, game)
                                                        : run_cores(bench_core, NULL)) &&
           run_windows();
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "renderer") == 0 && path_ends_with(argv[2], ".rec"))
        return !run_apart(bench_renderer, &(Subject){argv[2], .recording = argv[2]});
    char game[PATH_MAX], tos[PATH_MAX];
    const char *games = getenv("BURNISH_GAMES");
    bool has_games =
        games && find_game(game, games, "llamatron.prg") && find_game(tos, games, "etos192uk.img");
    Subject gatecrash = {"Gatecrash",
                         {.inputs = PROJECT "/games/gatecrash/demo.inputs",
                          .vbls = 5000,
                          .listener = &console_listener}};
    Subject llamatron = {"Llamatron",
                         {.subject = game,
                          .firmware = tos,
                          .inputs = PROJECT "/profiles/llamatron.inputs",
                          .vbls = 3000,
                          .listener = &console_listener}};
    if (argc == 1)
        return !run_headlines(gatecrash, has_games ? &llamatron : NULL, games);
    return !(run_chosen(gatecrash, true, argc, argv) &&
             (!has_games || run_chosen(llamatron, false, argc, argv)) &&
             (!is_chosen("gameboy", argc, argv) || run_game_boys(bench_game_boy, games)) &&
             (!is_chosen("cores", argc, argv) || run_cores(bench_core, games)) &&
             (!is_chosen("rewind", argc, argv) ||
              (run_game_boys(bench_rewind, games) && run_cores(bench_rewind, games))) &&
             (!is_chosen("window", argc, argv) || run_windows()) &&
             (!is_chosen("library", argc, argv) || run_apart(bench_library, NULL)));
}
