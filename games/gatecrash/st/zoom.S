| The scaling blitter. A0 sprite, D0 left, D1 top, D2 width, D3 height; every register but A6 is
| lost. It reads the copy of the sprite that has a long for each pixel (see Sprite in assets.h).

        .text
        .globl  zoom_blit

zoom_blit:
        move.w  6(a0),d7
        addq.w  #1,d7
        cmp.w   4(a0),d2
        bne.s   1f
        cmp.w   d7,d3
        beq     blit_unscaled
1:      move.w  d0,d4
        add.w   d2,d4
        ble     done
        cmpi.w  #320,d0
        bge     done

        move.w  4(a0),d6                | the source's width
        moveq   #15,d5
        add.w   d6,d5
        lsr.w   #4,d5
        mulu.w  d7,d5
        mulu.w  #10,d5
        lea     8(a0,d5.l),a4           | its pixels, which follow the planes
        movem.w d1/d3/d7,-(sp)

| The table of columns: for each pixel of each screen group touched, its offset in a source row.
        move.w  d2,d3
        move.w  d6,d7
        bsr     find_step
        lsl.w   #2,d6                   | the offset of the transparent pixel that ends a row
        moveq   #0,d1
        tst.w   d0
        bpl.s   2f
        neg.w   d0
        bsr     skip
        moveq   #0,d0
2:      cmpi.w  #320,d4
        ble.s   3f
        move.w  #320,d4
3:      lea     columns,a2
        moveq   #15,d2
        and.w   d0,d2
        move.w  d0,d3
        sub.w   d2,d3
        bra.s   5f
4:      move.w  d6,(a2)+
5:      dbra    d2,4b
        move.w  d4,d2
        sub.w   d0,d2
        subq.w  #1,d2
6:      move.l  d1,d0
        swap    d0
        add.w   d0,d0
        add.w   d0,d0
        move.w  d0,(a2)+
        add.l   d5,d1
        dbra    d2,6b
        bra.s   8f
7:      move.w  d6,(a2)+
        addq.w  #1,d4
8:      moveq   #15,d0
        and.w   d4,d0
        bne.s   7b
        sub.w   d3,d4
        lsr.w   #4,d4
        subq.w  #1,d4
        movea.w d4,a5                   | groups - 1
        lsr.w   #1,d3
        movea.l draw_buffer,a1
        adda.w  d3,a1
        addq.w  #4,d6                   | bytes in a source row

        movem.w (sp)+,d0/d3/d7
        bsr     find_step
        add.w   d0,d3
        cmp.w   clip_bottom,d3
        ble.s   1f
        move.w  clip_bottom,d3
1:      moveq   #0,d1
        tst.w   d0
        bpl.s   2f
        neg.w   d0
        bsr     skip
        moveq   #0,d0
2:      sub.w   d0,d3
        ble     done
        mulu.w  #160,d0
        adda.w  d0,a1
        move.l  d1,d4                   | the source row, 16.16
        moveq   #-1,d7                  | the row that `line` holds

next_line:
        move.l  d4,d0
        swap    d0
        cmp.w   d0,d7
        beq     put_line
        move.w  d0,d7
        mulu.w  d6,d0
        lea     0(a4,d0.l),a0
        lea     columns,a2
        lea     line,a3
        move.w  a5,d2
1:      .irp    half, 0,1
        move.w  (a2)+,d1
        move.l  0(a0,d1.w),d0
        .rept   7
        move.w  (a2)+,d1
        add.l   d0,d0
        add.l   0(a0,d1.w),d0
        .endr
        movep.l d0,\half(a3)
        .endr
        addq.l  #8,a3
        dbra    d2,1b

put_line:
        lea     line,a3
        movea.l a1,a2
        move.w  a5,d2
1:      move.l  (a3)+,d0
        or.l    (a3),d0
        beq.s   2f
        move.l  d0,d1                   | colour 0 is transparent, so the planes give the mask
        swap    d1
        or.l    d1,d0
        not.l   d0
        move.l  (a2),d1
        and.l   d0,d1
        or.l    -4(a3),d1
        move.l  d1,(a2)
        and.l   4(a2),d0
        or.l    (a3),d0
        move.l  d0,4(a2)
2:      addq.l  #4,a3
        addq.l  #8,a2
        dbra    d2,1b
        lea     160(a1),a1
        add.l   d5,d4
        subq.w  #1,d3
        bne     next_line
done:   rts

| D5 = (D7 << 16) / D3. D7 is lost.
find_step:
        ext.l   d7
        divu.w  d3,d7
        move.w  d7,d5
        swap    d5
        clr.w   d7
        divu.w  d3,d7
        move.w  d7,d5
        rts

| D1 = D0 * D5. D2 is lost.
skip:   move.l  d5,d1
        swap    d1
        mulu.w  d0,d1
        swap    d1
        clr.w   d1
        move.w  d5,d2
        mulu.w  d0,d2
        add.l   d2,d1
        rts

        .bss
        .balign 2
columns: .space 320*2
line:   .space  160

        .section .note.GNU-stack, "", @progbits
