// A ball that stands still for long. It steps right while the pad is held that way, and down by
// itself every 32 frames.
#include "kit.h"

int main(void) {
    begin();
    show(0);
    uint8_t x = 16;
    for (uint8_t t = 0;; t++) {
        if (read_pad() & PAD_RIGHT)
            x += 2;
        put_ball(0, x, 16 + 3 * (t >> 5), 0);
        next_frame();
    }
}
