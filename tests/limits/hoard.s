| Shows a blank screen. Unless BYTES is 0, it first saves a file of that size.
        .include "program.inc"
        .macro  write size
        pea     screen
        move.l  #\size, -(%sp)
        move.w  %d6, -(%sp)
        gemdos  0x40, 10
        .endm

        begin_program
        use_screen
        lea     0xffff8240.w, %a0
        moveq   #0, %d0
        moveq   #15, %d1
1:      move.w  %d0, (%a0)+
        add.w   #0x71, %d0
        dbra    %d1, 1b
        .if     BYTES
        clr.w   -(%sp)
        pea     name(%pc)
        gemdos  0x3c, 6
        move.w  %d0, %d6
        move.w  #BYTES / 0x10000 - 1, %d5
1:      write   0x10000
        wait_for_vbl
        dbra    %d5, 1b
        write   (BYTES&0xffff)
        move.w  %d6, -(%sp)
        gemdos  0x3e, 2
        .endif
2:      wait_for_vbl
        moveq   #1, %d0
        bsr.s   idle
        bra.s   2b

| A routine to rehearse, of 2 * D0 + 1 instructions.
        .ascii  "IDLE"
idle:   subq.l  #1, %d0
        bne.s   idle
        rts
name:   .asciz  "SAVED.DAT"
        end_program
