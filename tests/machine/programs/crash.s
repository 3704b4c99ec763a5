| Takes an exception with an odd stack pointer, which halts a 68000.
        .include "program.inc"
        begin_program
        wait_for_vbl
        wait_for_vbl
        move.l  #1, %sp
        illegal
        end_program
