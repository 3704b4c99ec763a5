| Asks the keyboard for both joysticks in the mouse's place, and writes what it sends from $40000 on.
        .include "program.inc"
        begin_program
        use_screen
        move.b  #0x14, 0xfffffc02.w
        lea     0x40000, %a0
1:      btst    #0, 0xfffffc00.w
        beq.s   1b
        move.b  0xfffffc02.w, (%a0)+
        bra.s   1b
        end_program
