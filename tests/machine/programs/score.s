| Adds 1 to the word in DATA\SCORE.DAT, and shows it as the backdrop. It removes OLD.DAT. Then it
| writes the word to NEW\LOG.DAT twice, 200 VBLs apart, and reads that file back to $40010.
        .include "program.inc"
        .macro  transfer function, address, size
        pea     \address
        pea     \size
        move.w  %d6, -(%sp)
        gemdos  \function, 10
        .endm
        .macro  rewind
        clr.w   -(%sp)
        move.w  %d6, -(%sp)
        clr.l   -(%sp)
        gemdos  0x42, 8
        .endm

        begin_program
        use_screen
        wait_vbls 10
        move.w  #2, -(%sp)
        pea     score(%pc)
        gemdos  0x3d, 6
        move.w  %d0, %d6
        transfer 0x3f, 0x40000, 2
        addq.w  #1, 0x40000
        move.w  0x40000, 0xffff8240.w
        rewind
        transfer 0x40, 0x40000, 2
        move.w  %d6, -(%sp)
        gemdos  0x3e, 2

        pea     old(%pc)
        gemdos  0x41, 4
        move.w  %d0, 0x40002
        pea     folder(%pc)
        gemdos  0x39, 4
        clr.w   -(%sp)
        pea     log(%pc)
        gemdos  0x3c, 6
        move.w  %d0, %d6
        transfer 0x40, 0x40000, 2
        wait_vbls 100
        wait_vbls 100
        transfer 0x40, 0x40000, 2
        rewind
        transfer 0x3f, 0x40010, 4
1:      bra.s   1b
score:  .asciz  "DATA\\SCORE.DAT"
old:    .asciz  "OLD.DAT"
folder: .asciz  "NEW"
log:    .asciz  "NEW\\LOG.DAT"
        end_program
