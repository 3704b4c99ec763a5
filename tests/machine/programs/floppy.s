| The keys A and B read the second sector of that drive to $40000, and its first word becomes the
| backdrop. W adds 1 to that word, and writes the sector to drive A.
        .include "program.inc"
        begin_program
        use_screen
1:      move.w  0x40000, 0xffff8240.w
        btst    #0, 0xfffffc00.w
        beq.s   1b
        move.b  0xfffffc02.w, %d0
        moveq   #5, %d1
        moveq   #0, %d2
        move.w  #0x88, %d3
        cmp.b   #0x1e, %d0
        beq.s   transfer
        moveq   #3, %d1
        cmp.b   #0x30, %d0
        beq.s   transfer
        cmp.b   #0x11, %d0
        bne.s   1b
        addq.w  #1, 0x40000
        moveq   #5, %d1
        move.w  #0x100, %d2
        move.w  #0xa8, %d3
| D1 selects the drive, D2 is the DMA's direction and D3 the controller's command.
transfer:
        move.b  #14, 0xffff8800.w
        move.b  %d1, 0xffff8802.w
        clr.b   0xffff860d.w
        clr.b   0xffff860b.w
        move.b  #4, 0xffff8609.w
        .irp    mode, 0x190, 0x90
        move.w  #\mode, %d0
        eor.w   %d2, %d0
        move.w  %d0, 0xffff8606.w
        .endr
        move.w  #1, 0xffff8604.w
        move.b  #0x84, %d2
        move.w  %d2, 0xffff8606.w
        move.w  #2, 0xffff8604.w
        move.b  #0x80, %d2
        move.w  %d2, 0xffff8606.w
        move.w  %d3, 0xffff8604.w
2:      btst    #5, 0xfffffa01.w
        bne.s   2b
        bra     1b
        end_program
