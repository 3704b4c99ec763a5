// Finds what is wrong with a pack, in a folder or a ZIP, and changes nothing.
#pragma once

#include "base/buffer.h"
#include "base/listener.h"
#include "stream/source.h"

#include <jansson.h>

typedef enum {
    FAULT_ENTRY, // not understood, so it is skipped
    FAULT_MISSING,
    FAULT_UNREADABLE,
    FAULT_SIZE,
    FAULT_LIMIT,
    // From here on the art loads, and only looks wrong.
    FAULT_HIDDEN, // an edit, behind variants from before it
    FAULT_RIM,
    FAULT_BLEED,
    FAULT_SEAM,
    FAULT_KIND_COUNT,
} FaultKind;

typedef struct {
    FaultKind kind;
    char *file; // may be NULL
    char *message;
} Fault;

// An image is covered if the pack has valid art for it each time that it is drawn.
typedef struct {
    int images, covered_images;
    int64_t draws, covered_draws;
    int64_t pixels, painted_pixels; // a sample of those that are seen, times their VBLs
} Coverage;

typedef struct {
    Buffer faults;
    int entries;
    int at_1x;      // entries that are no larger than the game's image
    int unexamined; // entries whose edges had no original to be held against
    uint64_t bytes; // decoded
    Coverage coverage[CLASS_COUNT];
} Verdict;

typedef struct {
    bool loading_only; // leaves out the faults from FAULT_HIDDEN on
    // May be NULL. Its coverage is measured, and its images serve as originals.
    Source *recording;
    const json_t *about; // the recording's `game` and `fingerprint`
} CheckOptions;

// False if the pack could not be checked at all. Free the verdict either way.
bool pack_check(const char *path, const CheckOptions *options, const Listener *listener,
                Verdict *verdict, Error *error);
void verdict_free(Verdict *verdict);

const char *fault_kind_name(FaultKind kind);
