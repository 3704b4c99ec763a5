| Asks how much room drive C: has, and leaves the answer at 0x40000.
        .include "program.inc"
        begin_program
        move.w  #3, -(%sp)
        pea     0x40000
        gemdos  0x36, 6
1:      bra.s   1b
        end_program
