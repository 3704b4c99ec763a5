| Changes its backdrop for 200 VBLs. Then it shows the first word of DATA.DAT there, or black.
        .include "program.inc"
        begin_program
        use_screen
        move.w  #199, %d7
1:      wait_for_vbl
        move.w  %d7, 0xffff8240.w
        dbra    %d7, 1b
        clr.w   0x40000
        clr.w   -(%sp)
        pea     name(%pc)
        gemdos  0x3d, 6
        tst.w   %d0
        bmi.s   3f
        pea     0x40000
        pea     2
        move.w  %d0, -(%sp)
        gemdos  0x3f, 10
3:      move.w  0x40000, 0xffff8240.w
2:      bra.s   2b
name:   .asciz  "DATA.DAT"
        end_program
