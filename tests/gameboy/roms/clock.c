// Shows an MBC3's minutes, hours and days, and the first byte of its RAM, each as the x of a
// sprite.
#include "kit.h"

enum { RAM_ON = 0x0a, MINUTES = 9, SHOWN = 4 };

int main(void) {
    begin();
    cartridge_enable = RAM_ON;
    show(0);
    for (;;) {
        cartridge_latch = 0;
        cartridge_latch = 1;
        for (int i = 0; i < SHOWN; i++) {
            cartridge_bank = i < SHOWN - 1 ? MINUTES + i : 0;
            put_sprite(i, cartridge_ram[0], i * 16, TILE_BRICK, 0);
        }
        next_frame();
    }
}
