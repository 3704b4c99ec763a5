// What the parts of pack_check share.
#pragma once

#include "pack/pack.h"
#include "tools/packtool/catalogue.h"
#include "tools/packtool/check.h"
#include "tools/packtool/viewer.h"

// An entry whose art loads.
typedef struct ValidEntry {
    const PackEntry *entry;
    Bitmap art;              // kept only for tiles
    struct ValidEntry *next; // for the same image and context
} ValidEntry;

typedef struct {
    Pack *pack;
    Catalogue catalogue;
    ValidEntry *entries; // in the pack's order
    KeyMap valid;        // by image and context
    KeyMap drawn;        // images of the recording, and whether each has always been covered
    Viewer viewer;
    int unviewed_vbls, views;
    Verdict *verdict;
} Inspection;

// When memory runs out, the verdict's list has failed.
void inspection_fault(Inspection *inspection, FaultKind kind, const char *file, const char *format,
                      ...) __attribute__((format(printf, 4, 5)));
bool inspection_admit(Inspection *inspection, ValidEntry *entry);
// The art that is shown under these conditions, or NULL. `context` is a key, or 0.
const ValidEntry *inspection_find(const Inspection *inspection, uint64_t key, uint64_t context,
                                  const char *conditions);

// Between the tiles of every mosaic.
bool inspect_seams(Inspection *inspection, Error *error);
// A FrameWatcher (survey.h), with an Inspection as its context.
bool inspect_coverage(void *context, const Frame *frame, const Frame *sifted, int vbls,
                      Error *error);
