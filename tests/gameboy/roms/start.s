; The entry point, the hardware's addresses, and what C cannot say. makebin fills in the header.
_tiles == 0x8000
_maps == 0x9800
_cartridge_enable == 0x0000
_cartridge_bank == 0x4000
_cartridge_latch == 0x6000
_cartridge_ram == 0xa000
_sprites == 0xc000
_joypad == 0xff00
_sound == 0xff10
_lcd == 0xff40
_video_bank == 0xff4f
_colour_ports == 0xff68

PENDING = 0x0f
DMA = 0x46
HIGH_RAM = 0x80
ENABLED = 0xff

        .globl _main

        .area _HEADER (ABS)
        .org 0x100
        nop
        jp start

        .area _CODE
start:  di
        ld sp, #0xe000
        ld a, #1
        ldh (ENABLED), a
        ld hl, #copy_sprites
        ld c, #HIGH_RAM
1$:     ld a, (hl+)
        ldh (c), a
        inc c
        ld a, c
        cp #HIGH_RAM + copy_sprites_end - copy_sprites
        jr nz, 1$
        jp _main

_next_frame::
        xor a
        ldh (PENDING), a
        halt
        nop
        jp 0xff00 + HIGH_RAM

; Only high RAM can be read during the transfer, so this runs there.
copy_sprites:
        ld a, #>_sprites
        ldh (DMA), a
        ld a, #40
1$:     dec a
        jr nz, 1$
        ret
copy_sprites_end:

        .area _DATA
