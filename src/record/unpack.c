#include "record/unpack.h"

#include <zstd.h>

static bool unpack_with(ZSTD_DCtx *unpacker, ZSTD_inBuffer in, size_t limit, Buffer *entries) {
    for (size_t unfinished = 1; unfinished;) {
        size_t room = ZSTD_DStreamOutSize();
        ZSTD_outBuffer out = {buffer_extend(entries, room), room, 0};
        if (!out.dst)
            return false;
        unfinished = ZSTD_decompressStream(unpacker, &out, &in);
        entries->size -= room - out.pos;
        bool starved = unfinished && in.pos == in.size && out.pos < room;
        if (ZSTD_isError(unfinished) || starved || entries->size > limit)
            return false;
    }
    return true;
}

bool unpack_frame(const uint8_t *packed, size_t size, size_t limit, Buffer *entries) {
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    entries->size = 0;
    entries->failed |= !unpacker;
    bool done = unpacker && unpack_with(unpacker, (ZSTD_inBuffer){packed, size, 0}, limit, entries);
    ZSTD_freeDCtx(unpacker);
    return done;
}
