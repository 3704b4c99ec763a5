| Shows a white backdrop if a word at 3 MB keeps its value, and a red one if it does not.
        .include "program.inc"
        begin_program
        use_screen
        move.w  #0x700, 0xffff8240.w
        move.w  #0x777, 0x300000
        clr.w   0x40000
        cmp.w   #0x777, 0x300000
        bne.s   1f
        move.w  #0x777, 0xffff8240.w
1:      bra.s   1b
        end_program
