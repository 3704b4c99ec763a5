// A pack's folder, open for a tool to change. One tool at a time may have it.
#pragma once

#include "base/listener.h"
#include "pack/pack.h"
#include "tools/packtool/ledger.h"
#include "tools/packtool/manifest.h"

typedef struct {
    int written; // files of art
    int kept;    // edited or imported files that would have been replaced
    int retired; // variants that would have hidden an edit
    int images;  // in the catalogue
    int sheets;
} Tally;

typedef struct {
    const Listener *listener;
    bool force;   // replace edited and imported files too
    bool imports; // the art that is installed is the artist's
    int lock;
    Pack *pack; // as it was when opened
    uint64_t manifest_stamp;
    Manifest manifest;
    Catalogue catalogue;
    Ledger ledger;
    Buffer doomed; // names of files to remove, once the manifest no longer has them
    Tally tally;
} Workshop;

// Borrows `folder`. Close the workshop even if this fails.
bool workshop_open(Workshop *workshop, const char *folder, const Listener *listener, Error *error);
void workshop_close(Workshop *workshop);

// Writes and frees the art that the piece's views hold, sparing what the artist has edited or
// imported. Such a default also takes the tools' variants away, since they would hide it.
bool workshop_install(Workshop *workshop, Piece *piece, Error *error);
// Takes those variants away for every piece.
bool workshop_uncover_edits(Workshop *workshop, Error *error);
bool workshop_save_manifest(Workshop *workshop, Error *error);

// Leaves the catalogue empty unless the pack at `path` is a folder that has one.
bool pack_read_catalogue(const Pack *pack, const char *path, Catalogue *catalogue, Error *error);
