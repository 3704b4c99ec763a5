| Changes between the low and the medium resolution, and the backdrop's colour, every third VBL.
        .include "program.inc"
        begin_program
1:      wait_for_vbl
        wait_for_vbl
        wait_for_vbl
        eor.b   #1, 0xffff8260.w
        addq.w  #1, %d7
        move.w  %d7, 0xffff8240.w
        bra.s   1b
        end_program
