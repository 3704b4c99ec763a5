// A ball that never moves, while two bytes of RAM count the frames in steps of 32.
#include "kit.h"

#define IN_WORKING_RAM (*(volatile uint8_t *)0xd123)
#define IN_HIGH_RAM (*(volatile uint8_t *)0xffa0)

int main(void) {
    begin();
    show(0);
    put_ball(0, 72, 64, 0);
    for (uint8_t t = 0;; t++) {
        IN_WORKING_RAM = t >> 5;
        IN_HIGH_RAM = 0x80 | t >> 5;
        next_frame();
    }
}
