| From VBL 20 to 60, opens the lower border. The screen is blue, and white from line 220 to 229.
        .include "program.inc"
        .equ    timer_b_control, 0xfffffa1b
        .equ    timer_b_data, 0xfffffa21
        begin_program
        use_screen
        move.w  #0x004, 0xffff8240.w
        move.w  #0x777, 0xffff825e.w
        lea     screen + 220 * 160, %a0
        move.w  #10 * 160 / 2 - 1, %d0
1:      move.w  #-1, (%a0)+
        dbra    %d0, 1b
        wait_vbls 20
        moveq   #39, %d7
| The timer counts lines. At the end of the last, the ST is at 60 Hz when it would stop at 50.
2:      wait_for_vbl
        clr.b   timer_b_control.w
        move.b  #201, timer_b_data.w
        move.b  #8, timer_b_control.w
        lea     timer_b_data.w, %a0
        moveq   #1, %d0
3:      cmp.b   (%a0), %d0
        bne.s   3b
        clr.b   0xffff820a.w
        moveq   #10, %d0
4:      dbra    %d0, 4b
        move.b  #2, 0xffff820a.w
        dbra    %d7, 2b
5:      wait_for_vbl
        bra.s   5b
        end_program
