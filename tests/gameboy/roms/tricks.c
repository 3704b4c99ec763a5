// A ball that is shown in every other frame, before a sky whose colour is set anew in each line. A
// column of bricks scrolls by one pixel in three frames, and another ball moves in each.
#include "kit.h"

int main(void) {
    begin();
    for (uint8_t row = 0; row < 18; row++)
        maps[0][row][12] = TILE_BRICK;
    show(0);
    for (uint8_t t = 0, wait = 0, scroll = 0;; t++) {
        put_ball(0, 16, t & 1 ? 40 : 200, 0);
        put_ball(4, t & 63, 100, 0);
        next_frame();
        wait = wait == 2 ? 0 : wait + 1;
        lcd.scroll_x = scroll += !wait;
#ifdef SKY
        for (uint8_t line = 0; line < 140; line++) {
            uint8_t low = line, high = 0x7c;
            colour_ports[0].index = 0x80;
            wait_for_end_of_line(line);
            colour_ports[0].data = low;
            colour_ports[0].data = high;
        }
#endif
    }
}
