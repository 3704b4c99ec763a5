#include "tools/probe/code_marks.h"

#include "base/numbers.h"

#include <string.h>

enum { LONGEST_MARK = 16, SHORTEST_MARK = 6, LOWEST_PROGRAM = 0x800 };

static int code_size(const Routine *routine) {
    return min_int(CODE_BYTES, (int)(routine->ram.size - routine->address));
}

static bool may_be_address(const Routine *routine, int offset) {
    Guest guest = {routine->ram.bytes, routine->ram.size};
    uint32_t value = operand_value((Operand){OPERAND_MEMORY, routine->address + offset}, &guest, 4);
    return value >= LOWEST_PROGRAM && value < routine->ram.size;
}

static bool word_is_steady(const Routine *routine, int offset) {
    return !routine->code_changes[offset] && !routine->code_changes[offset + 1] &&
           !may_be_address(routine, offset) && !(offset && may_be_address(routine, offset - 2));
}

// The first long run is taken, since further on there may be data.
static SignaturePiece choose_piece(const Routine *routine) {
    SignaturePiece best = {0};
    for (int end = 0, length = 0; end + 2 <= code_size(routine) && best.size < LONGEST_MARK;
         end += 2) {
        length = word_is_steady(routine, end) ? length + 2 : 0;
        if (length > (int)best.size)
            best = (SignaturePiece){routine->address + end + 2 - length, length};
    }
    memcpy(best.bytes, routine->ram.bytes + best.offset, best.size);
    return best;
}

void code_mark_add(Signature *signature, const Routine *routine, uint32_t base) {
    SignaturePiece piece = choose_piece(routine);
    piece.offset -= base;
    for (int i = 0; i < signature->count; i++)
        if (signature->pieces[i].offset == piece.offset)
            return;
    if (piece.size >= SHORTEST_MARK && signature->count < SIGNATURE_MAX_PIECES)
        signature->pieces[signature->count++] = piece;
}

bool code_is_beside(const Routine *routine, const Routine *other) {
    SignaturePiece piece = choose_piece(other);
    return !memcmp(routine->ram.bytes + piece.offset, piece.bytes, piece.size);
}
