// A tiny scrolling game as a source, and short ways to run the tools on it.
//
// It fades in, scrolls over a random map, and fades out. A ship is first seen as a hit flash, a
// spark only in the fade, and a gem only in the last rows, where the level is 2.
#pragma once

#include "tools/packtool/check.h"
#include "tools/packtool/packtool.h"

enum { TOY_COLOURS = 6, TOY_ROWS = 16, TOY_TILE_KINDS = 4 };

typedef enum { TOY_SHIP, TOY_SPARK, TOY_GEM, TOY_GLOW, TOY_STAR, TOY_TILE } ToyImage;

extern const Colour toy_palette[TOY_COLOURS];
extern const Listener quiet_listener;

// It ends after scrolling over so many rows.
Source *toy_open(int rows);
const Image *toy_image(ToyImage which);

// Folders are in the scratch folder. All of these must succeed.
Tally toy_dump(const char *folder, int rows);
Tally toy_upscale(const char *folder, UpscaleOptions options);
Pack *toy_pack(const char *folder);
// NULL if there is none.
const PackEntry *entry_for(const Pack *pack, uint64_t key, uint64_t context);
// The path of an image's default file, as scratch_path gives it.
const char *toy_file(const char *folder, ToyImage which);
// FAULT_KIND_COUNT counts those of every kind.
int count_faults(const char *folder, FaultKind kind);
