// A map that scrolls for 43 frames, and then rests.
#include "kit.h"

int main(void) {
    begin();
    for (uint8_t y = 0; y < 18; y++)
        fill_row(maps[0][y], y & 2 ? TILE_BRICK : TILE_BALL, TILE_DIAMOND);
    show(0);
    for (uint8_t t = 0;; t += t < 43) {
        next_frame();
        lcd.scroll_x = t;
    }
}
