#include "base/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { WITH_GZIP_HEADER = 16 };

static int64_t inflate_block(void *source, void *block, size_t room) {
    z_stream *stream = source;
    stream->next_out = block;
    stream->avail_out = (uInt)room;
    int result = inflate(stream, Z_NO_FLUSH);
    size_t size = room - stream->avail_out;
    return result == Z_STREAM_END || (result == Z_OK && size) ? (int64_t)size : -1;
}

bool gzip_unpack(const uint8_t *packed, size_t size, size_t limit, Buffer *unpacked) {
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size};
    bool done = inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER) == Z_OK &&
                buffer_fill(unpacked, inflate_block, &stream, limit);
    inflateEnd(&stream);
    return done;
}
