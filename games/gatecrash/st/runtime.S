| What compiled C expects of a library. Debian's libgcc has 68020 instructions, so it cannot serve.
| There is no division here on purpose: see quotient() in logic/arithmetic.h.

        .text
        .globl  __mulsi3, memset, memcpy

__mulsi3:
        move.w  4(sp),d0
        mulu.w  10(sp),d0
        move.w  6(sp),d1
        mulu.w  8(sp),d1
        add.w   d1,d0
        swap    d0
        clr.w   d0
        move.w  6(sp),d1
        mulu.w  10(sp),d1
        add.l   d1,d0
        rts

| Both take up to 65,535 bytes.
memset: movea.l 4(sp),a0
        move.w  14(sp),d0
        move.w  a0,d1
        or.w    d0,d1
        andi.w  #1,d1
        or.b    11(sp),d1
        beq.s   clear_words
        move.b  11(sp),d1
        bra.s   2f
1:      move.b  d1,(a0)+
2:      dbra    d0,1b
        bra.s   return_destination

clear_words:
        lsr.w   #1,d0
        bra.s   2f
1:      move.w  d1,(a0)+
2:      dbra    d0,1b
        bra.s   return_destination

memcpy: movem.l 4(sp),a0-a1
        move.w  14(sp),d0
        bra.s   2f
1:      move.b  (a1)+,(a0)+
2:      dbra    d0,1b
return_destination:
        movea.l 4(sp),a0
        move.l  a0,d0
        rts

        .section .note.GNU-stack, "", @progbits
