// Unpacks a reel's entries. The web player has its own, in which the page does the work.
#pragma once

#include "base/buffer.h"

// Replaces `entries`. False if the bytes are not one whole Zstandard frame of at most `limit`
// unpacked, or if memory runs out, which shows in `entries->failed`.
bool unpack_frame(const uint8_t *packed, size_t size, size_t limit, Buffer *entries);
