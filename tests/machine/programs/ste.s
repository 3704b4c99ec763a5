| What only an STE has: a colour with its fourth bits, a word that the blitter draws 32 pixels into
| the first line, a scroll by 5 pixels, and a square wave by DMA.
        .include "program.inc"
        begin_program
        use_screen
        move.l  #0x08880fff, 0xffff8240.w
        move.l  #-1, 0xffff8a28.w
        move.w  #-1, 0xffff8a2c.w
        move.l  #screen + 16, 0xffff8a32.w
        move.l  #0x00010001, 0xffff8a36.w
        move.w  #0x000f, 0xffff8a3a.w
        move.b  #0xc0, 0xffff8a3c.w
        move.b  #5, 0xffff8265.w
| Turns up the mixer, as TOS would.
        move.w  #0x7ff, 0xffff8924.w
        .irp    setting, 0x401, 0x446, 0x486, 0x4e8, 0x514, 0x554
        move.w  #\setting, 0xffff8922.w
        wait_for_vbl
        .endr
        move.l  #0x7f7f7f7f, 0x40000
        move.l  #0x80808080, 0x40004
        move.b  #4, 0xffff8903.w
        move.b  #4, 0xffff890f.w
        move.b  #8, 0xffff8913.w
        move.b  #0x80, 0xffff8921.w
        move.b  #3, 0xffff8901.w
1:      wait_for_vbl
        bra.s   1b
        end_program
