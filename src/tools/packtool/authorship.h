// Tells the player's Burnish which of a pack's files are paint, and what they were painted over.
#pragma once

#include "tools/packtool/workshop.h"

#define ORIGINALS_FILE ORIGINALS "/images.bin"

// Enters each sheet in the manifest, and notes the hash of each file that the tools made.
bool authorship_note(Workshop *workshop, Error *error);
// Appends the file of originals for these keys, or with NULL for all.
void authorship_originals(const Catalogue *catalogue, const KeyMap *keys, Buffer *file);
