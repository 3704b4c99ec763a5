| Under TOS: at first and after each key, adds 1 to the word in A:\COUNT.DAT and shows it as the backdrop.
        .include "program.inc"
        .macro  use_file mode, function
        move.w  #\mode, -(%sp)
        pea     name(%pc)
        gemdos  0x3d, 6
        move.w  %d0, %d6
        pea     (%a5)
        pea     2
        move.w  %d6, -(%sp)
        gemdos  \function, 10
        move.w  %d6, -(%sp)
        gemdos  0x3e, 2
        .endm

        begin_program keeps_vbl=1
        lea     count(%pc), %a5
1:      use_file 0, 0x3f
        addq.w  #1, (%a5)
        use_file 1, 0x40
        move.w  (%a5), 0xffff8240.w
        gemdos  0x08, 0
        bra.s   1b
count:  .word   0
name:   .asciz  "A:\\COUNT.DAT"
        end_program
