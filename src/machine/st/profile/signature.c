#include "machine/st/profile/signature.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool signature_add(Signature *signature, uint32_t offset, const char *hex) {
    SignaturePiece piece = {.offset = offset};
    for (; *hex; hex++) {
        if (isspace((unsigned char)*hex))
            continue;
        if (!isxdigit((unsigned char)hex[0]) || !isxdigit((unsigned char)hex[1]) ||
            piece.size == SIGNATURE_MAX_BYTES)
            return false;
        piece.bytes[piece.size++] = (uint8_t)strtol((char[]){hex[0], hex[1], 0}, NULL, 16);
        hex++;
    }
    if (piece.size < SIGNATURE_MIN_BYTES || signature->count == SIGNATURE_MAX_PIECES)
        return false;
    signature->pieces[signature->count++] = piece;
    return true;
}

bool signature_is_at(const Signature *signature, const uint8_t *ram, size_t size, uint32_t base) {
    for (int i = 0; i < signature->count; i++) {
        const SignaturePiece *piece = &signature->pieces[i];
        size_t at = (size_t)base + piece->offset;
        if (at + piece->size > size || memcmp(ram + at, piece->bytes, piece->size) != 0)
            return false;
    }
    return true;
}

bool signature_find(const Signature *signature, const uint8_t *ram, size_t size, uint32_t *base) {
    *base = 0;
    if (signature->fixed || !signature->count)
        return signature_is_at(signature, ram, size, 0);
    const SignaturePiece *first = &signature->pieces[0];
    for (size_t from = first->offset; from < size;) {
        const uint8_t *found = memmem(ram + from, size - from, first->bytes, first->size);
        if (!found)
            break;
        *base = (uint32_t)(found - ram) - first->offset;
        if (*base % 2 == 0 && signature_is_at(signature, ram, size, *base))
            return true;
        from = found - ram + 1;
    }
    return false;
}
