| Creates a file after ten VBLs.
        .include "program.inc"
        begin_program
        moveq   #9, %d7
1:      wait_for_vbl
        dbra    %d7, 1b
        clr.w   -(%sp)
        pea     name(%pc)
        move.w  #0x3c, -(%sp)
        trap    #1
2:      bra.s   2b
name:   .asciz  "SAVED.DAT"
        end_program
