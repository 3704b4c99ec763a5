// Pictures as video has them: BT.709 in limited range, with one colour for each 2 by 2 pixels.
// ffmpeg's own conversion would take half as long as its encoder.
#pragma once

#include "art/bitmap.h"
#include "base/bytes.h"

// Replaces the contents with the three planes. An odd side repeats its last pixels once.
bool yuv_convert(const Bitmap *picture, Buffer *planes);
