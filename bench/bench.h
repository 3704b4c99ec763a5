// Each benchmark prints its figures beside a peer's from the same run.
#pragma once

#include "game/game.h"

#include <sys/resource.h>

// A game with scripted input.
typedef struct {
    const char *name;
    GameConfig config;
    const char *folder;    // for scratch files
    const char *recording; // of that run
} Subject;

// Runs a program to its end, with its output thrown away. The arguments end with NULL.
bool bench_spawn(const char **arguments, Error *error);
bool bench_spawn_measured(const char **arguments, struct rusage *usage, Error *error);
// The processor time of this process so far.
double bench_own_seconds(void);
// Takes a file, or all in a folder, out of the system's cache.
void bench_make_cold(const char *path);
// The time that mGBA takes for a run with this config, with nothing of ours in it.
bool bench_plain_mgba(const GameConfig *config, double *seconds, Error *error);
// The same for Hatari, in processor time.
bool bench_plain_hatari(const Subject *subject, double *seconds, Error *error);
// The same for the core that would run the game.
bool bench_plain_core(const GameConfig *config, double *seconds, Error *error);
// Of this process and all that it has started, as they are now.
double bench_megabytes(void);

bool bench_live_path(const Subject *subject, Error *error);
bool bench_record(const Subject *subject, Error *error);
bool bench_video(const Subject *subject, Error *error);
bool bench_rewind(const Subject *subject, Error *error);
bool bench_library(const Subject *subject, Error *error);
bool bench_window(const Subject *subject, Error *error);
bool bench_pictures(const Subject *subject, Error *error);
bool bench_game_boy(const Subject *subject, Error *error);
bool bench_core(const Subject *subject, Error *error);
bool bench_read_ahead(const Subject *subject, Error *error);
bool bench_upscaler(const Subject *subject, Error *error);
bool bench_truth(const Subject *subject, Error *error);
bool bench_crops(const Subject *subject, Error *error);
bool bench_renderer(const Subject *subject, Error *error);
bool bench_interpolation(const Subject *subject, Error *error);
bool bench_recording(const Subject *subject, Error *error);
bool bench_pilot(const Subject *subject, Error *error);
bool bench_explorer(const Subject *subject, Error *error);
