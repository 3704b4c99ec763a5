// A ball that never moves, while two bytes of RAM count the frames in steps of 32.
#include "kit.h"

static volatile uint8_t __at(0xd123) in_working_ram;
static volatile uint8_t __at(0xffa0) in_high_ram;

int main(void) {
    begin();
    show(0);
    put_ball(0, 72, 64, 0);
    for (uint8_t t = 0;; t++) {
        in_working_ram = t >> 5;
        in_high_ram = 0x80 | t >> 5;
        next_frame();
    }
}
