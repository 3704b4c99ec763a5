// Unpacks a reel's entries. The web player has its own, in which the page does the work.
#pragma once

#include "base/buffer.h"

typedef struct ZSTD_DCtx_s Unpacker;

// `kept` is NULL at first, and spares each reel the making of one.
// Replaces `entries`. False if the bytes are not one whole Zstandard frame of at most `limit`
// unpacked, or if memory runs out, which shows in `entries->failed`.
bool unpack_frame(Unpacker **kept, const uint8_t *packed, size_t size, size_t limit,
                  Buffer *entries);
void unpacker_free(Unpacker *kept);
