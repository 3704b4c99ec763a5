| A block of 16 by 16 falls by 4 lines at every second VBL, through three bands that have their own
| backdrop and their own colour for it. D5 is its line.
        .include "program.inc"
        .macro  wait_for_line line
8:      cmp.b   #250 - \line, 0xfffffa21.w
        bne.s   8b
        .endm
        .macro  show_bands
        wait_for_vbl
        clr.b   0xfffffa1b.w
        move.b  #250, 0xfffffa21.w
        move.b  #8, 0xfffffa1b.w
        move.l  #0x00020700, 0xffff8240.w
        wait_for_line 60
        move.l  #0x00040070, 0xffff8240.w
        wait_for_line 130
        move.l  #0x02000770, 0xffff8240.w
        wait_for_line 200
        .endm

        begin_program
        use_screen
        moveq   #0, %d5
1:      show_bands
        show_bands
        moveq   #0, %d0
        bsr.s   block
        addq.w  #4, %d5
        cmp.w   #184, %d5
        ble.s   2f
        moveq   #0, %d5
2:      moveq   #-1, %d0
        bsr.s   block
        bra     1b
block:  move.w  %d5, %d1
        mulu    #160, %d1
        add.l   #screen + 80, %d1
        move.l  %d1, %a0
        moveq   #15, %d1
3:      move.w  %d0, (%a0)
        lea     160(%a0), %a0
        dbra    %d1, 3b
        rts
        end_program
