// Prints all that Burnish reads from a stored file, as text to compare with what it always was.
// Stored numbers are printed by the names that they have, so a change of meaning shows too.
#pragma once

#include "base/error.h"
#include "stream/frame.h"
#include "stream/input.h"

// These continue a line.
void print_bytes(const uint8_t *bytes, size_t size);
void print_image(const char *name, const Image *image);
void print_input(const Input *input);
// Only the fields that differ from a plain quad's.
void print_quad(const Quad *quad);

bool print_recording(const char *path, Error *error);
// Runs it for two VBLs, on a machine whose registers and RAM are made up.
bool print_profile(const char *path, Error *error);
