| Runs at 60 Hz.
        .include "program.inc"
        begin_program
        clr.b   0xffff820a.w
1:      wait_for_vbl
        bra.s   1b
        end_program
