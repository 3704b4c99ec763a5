| The program's first bytes, and its interrupt handlers.

        .section .text.start, "ax"
        .globl  start, seed
start:  bra.s   1f
        .asciz  "GATECRASH"
seed:   .long   1
1:      clr.l   -(sp)
        move.w  #0x20,-(sp)             | Super(0)
        trap    #1
        move.w  #0x2700,sr
        lea     stack_top,sp
        lea     variables_start,a0      | see gatecrash.ld
        lea     variables_end,a1
        moveq   #0,d0
2:      move.l  d0,(a0)+
        move.l  d0,(a0)+
        move.l  d0,(a0)+
        move.l  d0,(a0)+
        cmpa.l  a1,a0
        blo.s   2b
        jmp     main

        .macro  handler name, function
        .globl  \name
\name:  movem.l d0-d1/a0-a1,-(sp)
        jsr     \function
        movem.l (sp)+,d0-d1/a0-a1
        rte
        .endm

        .text
        handler vbl_interrupt, on_vertical_blank
        handler keyboard_interrupt, on_keyboard

        .bss
        .balign 4
        .space  6144
stack_top:

        .section .note.GNU-stack, "", @progbits
