#pragma once

#include "base/buffer.h"

// Appends what the bytes unpack to. False if they are damaged, or that passes `limit`.
bool gzip_unpack(const uint8_t *packed, size_t size, size_t limit, Buffer *unpacked);
