| The frame of a position-independent test program, which starts in supervisor mode with the VBL on.
        .macro  begin_program keeps_vbl=0
        .word   0x601a
        .long   end_of_text - text, 0, 0, 0, 0, 0
        .word   0
text:   clr.l   -(%sp)
        move.w  #0x20, -(%sp)
        trap    #1
        lea     on_vbl(%pc), %a0
        .ifeq   \keeps_vbl
        move.l  %a0, 0x70.w
        .endif
        move.w  #0x2300, %sr
        bra.s   main
on_vbl: rte
main:
        .endm

        .macro  end_program
        .even
end_of_text:
        .long   0
        .endm

        .macro  wait_for_vbl
        stop    #0x2300
        .endm

        .macro  wait_vbls count
        moveq   #\count - 1, %d7
9:      wait_for_vbl
        dbra    %d7, 9b
        .endm

        .equ    screen, 0x70000
        .macro  use_screen
        move.b  #screen >> 16, 0xffff8201.w
        clr.b   0xffff8203.w
        .endm

| Takes as many bytes off the stack as the arguments had.
        .macro  gemdos function, arguments
        move.w  #\function, -(%sp)
        trap    #1
        lea     \arguments + 2(%sp), %sp
        .endm
