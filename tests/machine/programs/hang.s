| Stops with every interrupt masked, so that no instruction ever runs again.
        .include "program.inc"
        begin_program
        wait_for_vbl
        wait_for_vbl
        stop    #0x2700
        end_program
