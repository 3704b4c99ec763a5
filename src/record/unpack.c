#include "record/unpack.h"

#include <zstd.h>

bool unpack_frame(Unpacker **kept, const uint8_t *packed, size_t size, size_t limit,
                  Buffer *entries) {
    Unpacker *unpacker = *kept = *kept ? *kept : ZSTD_createDCtx();
    entries->size = 0;
    if ((entries->failed |= !unpacker))
        return false;
    ZSTD_DCtx_reset(unpacker, ZSTD_reset_session_only);
    ZSTD_inBuffer in = {packed, size, 0};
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

void unpacker_free(Unpacker *kept) {
    ZSTD_freeDCtx(kept);
}
