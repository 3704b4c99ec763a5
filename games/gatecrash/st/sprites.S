| The masked blitters. A0 sprite, D0 x, D1 y; every register but A6 is lost.
|
| A sprite is drawn in upright strips one or two groups wide, each by the cheapest loop that fits.
| The loops are entered with A0 source, A1 screen, A2 bytes between planes, D6 shift, D7 rows - 1.
| They rotate and do not shift, so what leaves one group turns up ready for the next.

        .text
        .globl  sprite_blit, text_blit, flash_blit, blit_unscaled

sprite_blit:
        lea     colour_sprite(pc),a5
        bra.s   from_origin
text_blit:
        lea     colour_sprite(pc),a5
        bra.s   from_origin
flash_blit:
        lea     flash_strip(pc),a5
        bra.s   from_origin
| For the zoom blitter at life size: D0 and D1 are the top left corner.
blit_unscaled:
        lea     colour_sprite(pc),a5
        addq.l  #4,a0
        bra.s   clip

from_origin:
        sub.w   (a0)+,d0
        sub.w   (a0)+,d1
clip:   move.w  (a0)+,d2
        move.w  (a0)+,d7
        moveq   #15,d3
        add.w   d2,d3
        lsr.w   #4,d3
        add.w   d3,d3
        movea.w d3,a2
        move.w  clip_bottom,d4
        sub.w   d1,d4
        ble.s   done
        cmp.w   d4,d7
        blt.s   1f
        move.w  d4,d7
        subq.w  #1,d7
1:      tst.w   d1
        bpl.s   2f
        add.w   d1,d7
        bmi.s   done
        muls.w  d3,d1
        muls.w  #5,d1
        suba.l  d1,a0
        moveq   #0,d1
2:      mulu.w  #160,d1
        movea.l draw_buffer,a1
        adda.w  d1,a1
        moveq   #15,d6
        and.w   d0,d6
        sub.w   d6,d0
        asr.w   #1,d0                   | the byte within a screen line
        adda.w  d0,a1
        jmp     (a5)
done:   rts

| Runs a loop, and keeps the state of the walk across the sprite: D0 byte, D2 pixels to go.
        .macro  run loop
        movem.l d0/d2/d7/a0-a1,-(sp)
        bsr     \loop
        movem.l (sp)+,d0/d2/d7/a0-a1
        .endm

        .macro  advance groups, again
        addq.l  #2*\groups,a0
        lea     8*\groups(a1),a1
        addi.w  #8*\groups,d0
        subi.w  #16*\groups,d2
        bgt     \again
        rts
        .endm

| One source group as two screen groups that are clipped apart. D5 picks the bits of each.
        .macro  halves loop
        cmpi.w  #152,d0
        bhi.s   1f
        moveq   #-1,d5
        lsr.w   d6,d5
        run     \loop
1:      move.w  d0,d1
        addq.w  #8,d1
        cmpi.w  #152,d1
        bhi.s   2f
        moveq   #-1,d5
        lsr.w   d6,d5
        not.w   d5
        beq.s   2f
        move.w  d2,d1
        add.w   d6,d1
        cmpi.w  #16,d1
        ble.s   2f
        addq.l  #8,a1
        run     \loop
        subq.l  #8,a1
2:
        .endm

| Most sprites are a single strip that is all on the screen. Their planes lie end to end.
colour_sprite:
        cmpi.w  #136,d0
        bhi.s   colour_strip
        move.w  d2,d1
        add.w   d6,d1
        cmpi.w  #16,d1
        ble     one_onto_one_whole
        cmpi.w  #16,d2
        ble     one_onto_two_packed
        cmpi.w  #32,d1
        ble     two_onto_two_packed
        cmpi.w  #32,d2
        bgt.s   colour_strip
        cmpi.w  #10,d6
        blt     two_onto_three_packed
        bra     two_onto_three_leftward

colour_strip:
        move.w  d2,d1
        add.w   d6,d1                   | how far right the rest of the sprite reaches
        cmpi.w  #16,d2
        ble.s   narrow
        cmpi.w  #136,d0
        bhi.s   narrow
        tst.w   d6
        beq.s   1f
        cmpi.w  #32,d1
        ble.s   1f
        run     two_onto_three_strided
        advance 2, colour_strip
1:      run     two_onto_two_strided
        advance 2, colour_strip
narrow: cmpi.w  #16,d1
        ble.s   clipped
        cmpi.w  #144,d0
        bhi.s   clipped
        run     one_onto_two_strided
        advance 1, colour_strip
clipped:
        halves  one_onto_one
        advance 1, colour_strip

flash_strip:
        halves  flash_one
        advance 1, flash_strip

| Four planes into D0-D3 and the mask into D4, rotated. A long way right is a short way left.
        .macro  fetch_longs manner
        .ifnc   \manner, strided
        movem.l (a0)+,d0-d4
        .endif
        .irp    register, d0,d1,d2,d3,d4
        .ifc    \manner, strided
        move.l  (a0),\register
        adda.l  a2,a0
        .endif
        .ifc    \manner, leftward
        rol.l   d6,\register
        swap    \register
        .else
        ror.l   d6,\register
        .endif
        .endr
        .endm

        .macro  fetch_word manner, register
        .ifc    \manner, strided
        move.w  (a0),\register
        adda.l  a2,a0
        .else
        move.w  (a0)+,\register
        .endif
        .endm

| Leaves the two high words in \first, and the two low words in \second.
        .macro  interleave first, second
        swap    \second
        movea.w \first,a3
        move.w  \second,\first
        move.w  a3,\second
        swap    \second
        .endm

| D4 becomes its low word twice; A4 keeps the original.
        .macro  low_mask
        movea.l d4,a4
        swap    d4
        move.w  a4,d4
        .endm

        .macro  put mask, planes01, planes23
        and.l   \mask,(a1)
        or.l    \planes01,(a1)+
        and.l   \mask,(a1)
        or.l    \planes23,(a1)+
        .endm

        .macro  double_d5
        movea.w d5,a3
        swap    d5
        move.w  a3,d5
        .endm

.irp    manner, strided, packed, leftward
two_onto_three_\manner:
        moveq   #-1,d5
        lsr.w   d6,d5
        double_d5                       | the high words' bits that belong to the first group
        addq.l  #8,a1
        .ifc    \manner, leftward
        neg.w   d6
        addi.w  #16,d6
        .endif
1:      fetch_longs \manner
        interleave d0, d1
        interleave d2, d3
        low_mask
        put     d4, d1, d3
        move.l  a4,d4
        move.l  a4,d1
        swap    d1
        move.w  d1,d4
        move.l  d4,d1
        or.l    d5,d1
        move.l  d0,d3
        and.l   d5,d3
        eor.l   d3,d0
        and.l   d1,(a1)
        or.l    d0,(a1)+
        move.l  d2,d0
        and.l   d5,d0
        eor.l   d0,d2
        and.l   d1,(a1)
        or.l    d2,(a1)
        lea     -20(a1),a1
        eor.l   d1,d4
        not.l   d4
        put     d4, d3, d0
        lea     160(a1),a1
        dbra    d7,1b
        rts
        .endr

| The mask's two words, each doubled: the high one in D4 and the low one in D5.
        .macro  split_mask
        move.l  d4,d5
        swap    d5
        movea.w d4,a3
        move.w  d5,d4
        move.w  a3,d5
        .endm

.irp    manner, strided, packed
two_onto_two_\manner:
1:      fetch_longs \manner
        interleave d0, d1
        interleave d2, d3
        split_mask
        put     d4, d0, d2
        put     d5, d1, d3
        lea     144(a1),a1
        dbra    d7,1b
        rts

one_onto_two_\manner:
1:
        .irp    register, d0,d1,d2,d3
        moveq   #0,\register
        fetch_word \manner, \register
        ror.l   d6,\register
        .endr
        moveq   #-1,d4
        fetch_word \manner, d4
        ror.l   d6,d4
        interleave d0, d1
        interleave d2, d3
        split_mask
        put     d5, d1, d3
        put     d4, d0, d2
        lea     144(a1),a1
        dbra    d7,1b
        rts
        .endr

| Only padding leaves each word, so two planes can turn together.
one_onto_one_whole:
1:      move.l  (a0)+,d0
        move.l  (a0)+,d1
        move.w  (a0),d4
        swap    d4
        move.w  (a0)+,d4
        ror.l   d6,d0
        ror.l   d6,d1
        ror.l   d6,d4
        put     d4, d0, d1
        lea     152(a1),a1
        dbra    d7,1b
        rts

one_onto_one:
        double_d5
        move.w  d5,d3
        not.w   d3
1:
        .irp    register, d0,d1
        fetch_word strided, \register
        ror.w   d6,\register
        swap    \register
        fetch_word strided, \register
        ror.w   d6,\register
        and.l   d5,\register
        .endr
        fetch_word strided, d2
        ror.w   d6,d2
        or.w    d3,d2
        move.w  d2,d4
        swap    d4
        move.w  d2,d4
        put     d4, d0, d1
        lea     152(a1),a1
        dbra    d7,1b
        rts

flash_one:
        move.w  a2,d1
        lsl.w   #2,d1
        adda.w  d1,a0
        add.w   a2,d1
1:      move.w  (a0),d0
        adda.w  d1,a0
        ror.w   d6,d0
        not.w   d0
        and.w   d5,d0
        or.w    d0,(a1)+
        or.w    d0,(a1)+
        or.w    d0,(a1)+
        not.w   d0
        and.w   d0,(a1)
        lea     154(a1),a1
        dbra    d7,1b
        rts

        .section .note.GNU-stack, "", @progbits
