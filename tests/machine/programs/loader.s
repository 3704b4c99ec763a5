| Under TOS: starts GAME.PRG.
        .include "program.inc"
        begin_program keeps_vbl=1
        lea     text - 0x100(%pc), %a0
        lea     0x1000(%a0), %sp
        pea     0x1000.w
        pea     (%a0)
        clr.w   -(%sp)
        gemdos  0x4a, 10
        clr.l   -(%sp)
        pea     nothing(%pc)
        pea     name(%pc)
        clr.w   -(%sp)
        gemdos  0x4b, 14
1:      bra.s   1b
name:   .ascii  "GAME.PRG"
nothing: .byte  0
        end_program
