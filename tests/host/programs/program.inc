| The frame of a position-independent test program, which starts in supervisor mode with the VBL on.
        .macro  begin_program
        .word   0x601a
        .long   end_of_text - text, 0, 0, 0, 0, 0
        .word   0
text:   clr.l   -(%sp)
        move.w  #0x20, -(%sp)
        trap    #1
        lea     on_vbl(%pc), %a0
        move.l  %a0, 0x70.w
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
