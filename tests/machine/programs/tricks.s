| Changes the palette all along each line, as Spectrum 512 does. After a while it also switches the
| frequency and all three resolutions in mid-picture, as overscan does.
        .include "program.inc"
        begin_program
        use_screen
        lea     screen, %a0
        move.w  #7999, %d1
1:      move.l  %d0, (%a0)+
        add.l   #0x13579bdf, %d0
        dbra    %d1, 1b
        move.w  #600, %d6
2:      moveq   #15, %d2
3:      lea     0xffff8240.w, %a0
        moveq   #7, %d1
4:      move.l  %d0, (%a0)+
        add.l   #0x01230357, %d0
        dbra    %d1, 4b
        dbra    %d2, 3b
        dbra    %d6, 2b
        moveq   #0, %d6
        eor.b   #2, 0xffff820a.w
        move.l  %d0, %d1
        lsr.l   #8, %d1
        and.b   #3, %d1
        move.b  %d1, 0xffff8260.w
        bra.s   2b
        end_program
