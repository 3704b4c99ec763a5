// Pieces of a game's code at known offsets from its start, by which it is found wherever it was
// loaded.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIGNATURE_MAX_PIECES = 16, SIGNATURE_MIN_BYTES = 4, SIGNATURE_MAX_BYTES = 64 };

typedef struct {
    uint32_t offset, size;
    uint8_t bytes[SIGNATURE_MAX_BYTES];
} SignaturePiece;

typedef struct {
    SignaturePiece pieces[SIGNATURE_MAX_PIECES];
    int count;
    bool fixed; // the game is always at address 0, so offsets are addresses
} Signature;

// `hex` is pairs of digits, with any spaces. False if it is not, or is too short or long.
bool signature_add(Signature *signature, uint32_t offset, const char *hex);
bool signature_is_at(const Signature *signature, const uint8_t *ram, size_t size, uint32_t base);
// The lowest even base at which every piece is found.
bool signature_find(const Signature *signature, const uint8_t *ram, size_t size, uint32_t *base);
