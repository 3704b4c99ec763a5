#include "machine/st/state.h"

#include "base/bytes.h"
#include "base/gzip.h"

#include <zstd.h>

enum { FIRST_MARK = 0x32545341, MARK = 0x34545341, ZSTD_LEVEL = 3 }; // "AST2" and "AST4"

static void put_carried(Buffer *state, const Carried *carried) {
    put_number(state, carried->ticks, 8);
    put_number(state, carried->random, 8);
    put_number(state, carried->vbl, 4);
    put_number(state, carried->held.buttons, 4);
    buffer_append(state, carried->held.keys, sizeof carried->held.keys);
    put_number(state, input_pad(&carried->held, 1), 4);
    put_number(state, carried->is_booting, 1);
    for (int i = 0; i < BORDERS; i++) {
        put_number(state, carried->was_opened[i], 1);
        put_number(state, carried->border_ends[i], 4);
    }
}

static void get_carried(Span *span, uint64_t mark, Carried *carried) {
    *carried = (Carried){.ticks = get_number(span, 8)};
    carried->random = get_number(span, 8);
    carried->vbl = (uint32_t)get_number(span, 4);
    carried->held.buttons = (uint32_t)get_number(span, 4);
    const uint8_t *keys = get_bytes(span, sizeof carried->held.keys);
    if (keys)
        memcpy(carried->held.keys, keys, sizeof carried->held.keys);
    if (mark == FIRST_MARK)
        return;
    input_press(&carried->held, 1, (uint32_t)get_number(span, 4));
    carried->is_booting = get_number(span, 1);
    for (int i = 0; i < BORDERS; i++) {
        carried->was_opened[i] = get_number(span, 1);
        carried->border_ends[i] = (uint32_t)get_number(span, 4);
    }
}

bool state_pack(const Mailbox *mailbox, const json_t *saves, Buffer *state, Error *error) {
    put_number(state, MARK, 4);
    put_carried(state, &mailbox->carried);
    saves_put(state, saves);
    size_t size, room = ZSTD_compressBound(mailbox->state_size);
    void *packed = buffer_extend(state, room);
    if (state->failed || ZSTD_isError(size = ZSTD_compress(packed, room, mailbox->state,
                                                           mailbox->state_size, ZSTD_LEVEL)))
        return error_no_memory(error);
    state->size -= room - size;
    return true;
}

// In Hatari's state, a drive has the kind of its image, whether that is in, its size, its bytes if
// it is in, and its name. The first release said that none was in, and gave the disk's number as
// the name. Returns the length of such a drive's record if one begins here, and otherwise 0.
static size_t match_hidden_disk(Span span, const Storage *storage, int *disk) {
    enum { RAW_IMAGE = 1 };
    static const uint8_t zeros[FILENAME_MAX - 1];
    size_t before = span.left;
    if (get_number(&span, 5) != RAW_IMAGE)
        return 0;
    size_t size = get_number(&span, 4);
    *disk = (int)get_number(&span, 1);
    const uint8_t *rest = get_bytes(&span, sizeof zeros);
    bool matches = rest && *disk >= 1 && *disk <= storage->disk_count &&
                   size == storage->disks[*disk - 1].original.size &&
                   memcmp(rest, zeros, sizeof zeros) == 0;
    return matches ? before - span.left : 0;
}

// The drives come after the RAM and the ROM, in which anything may stand. Drive B had a disk only
// if drive A had.
static bool migrate_first(const Buffer *old, const Storage *storage, Mailbox *mailbox) {
    enum { MEMORY = 3 << 20, HEAD = 9, IS_IN_AT = 4 };
    size_t copied = 0;
    uint8_t *next = mailbox->state;
    if (old->size > sizeof mailbox->state - (size_t)2 * ST_LARGEST_DISK)
        return false;
    for (size_t at = MEMORY, drive = 0; drive < 2 && at < old->size; at++) {
        int disk;
        size_t length = match_hidden_disk((Span){old->bytes + at, old->size - at}, storage, &disk);
        if (!length)
            continue;
        next = mempcpy(next, old->bytes + copied, at + HEAD - copied);
        next[IS_IN_AT - HEAD] = true;
        next += storage->disks[disk - 1].original.size;
        disk_path((char *)next, (int)drive++, disk, false);
        next += FILENAME_MAX;
        copied = at + length;
    }
    next = mempcpy(next, old->bytes + copied, old->size - copied);
    mailbox->state_size = next - mailbox->state;
    return true;
}

static bool unpack_hataris(Span span, uint64_t mark, const Storage *storage, Mailbox *mailbox) {
    if (mark == MARK) {
        mailbox->state_size =
            ZSTD_decompress(mailbox->state, sizeof mailbox->state, span.next, span.left);
        return !ZSTD_isError(mailbox->state_size);
    }
    Buffer old = {0};
    bool done = gzip_unpack(span.next, span.left, sizeof mailbox->state, &old) &&
                migrate_first(&old, storage, mailbox);
    buffer_free(&old);
    return done;
}

bool state_unpack(const Buffer *state, const Storage *storage, Mailbox *mailbox, json_t **saves,
                  Error *error) {
    Span span = {state->bytes, state->size};
    uint64_t mark = get_number(&span, 4);
    get_carried(&span, mark, &mailbox->carried);
    *saves = saves_get(&span);
    if ((mark != MARK && mark != FIRST_MARK) || span.failed ||
        !unpack_hataris(span, mark, storage, mailbox) || !mailbox->state_size)
        return error_set(error, ERROR_FORMAT, "the saved state is not one of this emulator");
    return saves_check(*saves, "the saved state", error);
}
