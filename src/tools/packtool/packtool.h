// The three steps that make a pack.
#pragma once

#include "stream/source.h"
#include "tools/packtool/workshop.h"

typedef struct {
    bool force;     // edited files become originals again
    bool continues; // what the last dump added is still new
} DumpOptions;

// Makes the folder an empty pack, unless it is a pack already.
bool pack_start(const char *folder, const json_t *about, Error *error);
// Starts a pack with the game's own art, or adds what the pack in the folder lacks. `about` has
// the source's `game`, `fingerprint` and `profile`.
bool pack_dump(const char *folder, Source *source, const json_t *about, DumpOptions options,
               const Listener *listener, Tally *tally, Error *error);

// With neither `command` nor `import`, the built-in upscaler works at `scale`.
typedef struct {
    int scale;
    const char *command; // with {in} and {out}; split into words as a shell would, and run by none
    const char *import;  // a sheet, or a folder of them
    bool force;          // replace edited and imported files too
} UpscaleOptions;

// It works from the originals, so one upscaler can be tried after another. No art is written until
// every sheet has come back valid.
bool pack_upscale(const char *folder, const UpscaleOptions *options, const Listener *listener,
                  Tally *tally, Error *error);

// Makes the ZIP that players get: the manifest, the art that Burnish would not make by itself,
// its profile, and any README or licence. A pack with art that would not load is refused. `profile`
// is a file, "none", or NULL for the one that the art was dumped with.
bool pack_build(const char *folder, const char *target, const char *profile,
                const Listener *listener, Tally *tally, Error *error);
