| The routines that fill whole lines of the screen. Every register but A6 is lost.

        .text
        .globl  screen_clear, backdrop_draw, tiles_draw, hud_draw

screen_clear:
        movea.l draw_buffer,a0
        lea     32000(a0),a0
        movem.l zeroes(pc),d0-d6/a1-a3
        moveq   #49,d7
1:      .rept   16
        movem.l d0-d6/a1-a3,-(a0)
        .endr
        dbra    d7,1b
        rts
zeroes: .space  40

| A0 is the strip.
hud_draw:
        movea.l draw_buffer,a1
        lea     192*160(a1),a1
        moveq   #31,d7
1:      movem.l (a0)+,d0-d6/a2-a4
        movem.l d0-d6/a2-a4,(a1)
        lea     40(a1),a1
        dbra    d7,1b
        rts

| Every other register holds zero, so one MOVEM writes five groups with their upper planes clear.
backdrop_draw:
        movea.l draw_buffer,a1
        movea.l backdrop_pointer,a0
        lea     192*4(a0),a5
        move.w  backdrop_cursor,d0
        lsl.w   #2,d0
        adda.w  d0,a0
        movea.l a0,a4                   | the row to stop at, after one lap
        movem.l zeroes(pc),d1/d3/d5/d7/a3
1:      .irp    column, 0,5,10,15
        move.l  (\column+0)*768(a0),d0
        move.l  (\column+1)*768(a0),d2
        move.l  (\column+2)*768(a0),d4
        move.l  (\column+3)*768(a0),d6
        movea.l (\column+4)*768(a0),a2
        movem.l d0-d7/a2-a3,\column*8(a1)
        .endr
        lea     160(a1),a1
        addq.l  #4,a0
        cmpa.l  a5,a0
        bne.s   2f
        lea     -192*4(a0),a0
2:      cmpa.l  a4,a0
        bne     1b
        rts

| A row of cells at a time. One that the playfield cuts enters the unrolled loops part of the way.
| A2 map, A3 screen, A4 and A5 the loops' entries, D3 tiles, D5 lines skipped, D6 lines to go.
tiles_draw:
        move.w  camera_scroll,d0
        add.w   camera_applied,d0
        moveq   #15,d5
        and.w   d0,d5
        lsr.w   #4,d0
        mulu.w  #40,d0
        movea.l map_pointer,a2
        adda.l  d0,a2
        movea.l draw_buffer,a3
        move.w  #192,d6
row:    moveq   #16,d0
        sub.w   d5,d0
        cmp.w   d6,d0
        ble.s   1f
        move.w  d6,d0
1:      sub.w   d0,d6
        move.w  d0,-(sp)
        move.w  d0,d1
        mulu.w  #(opaque_end-opaque)/16,d0
        lea     opaque_end(pc),a4
        suba.w  d0,a4
        mulu.w  #(masked_end-masked)/16,d1
        lea     masked_end(pc),a5
        suba.w  d1,a5
        move.l  tiles_pointer,d3
        mulu.w  #4,d5
        add.l   d5,d3
        add.l   d5,d3                   | opaque tiles, from their first line that shows
        move.l  d3,d4
        add.l   d5,d4
        subi.l  #0x8000*16,d4           | masked ones, less what their flag will add
        moveq   #19,d7
cell:   moveq   #0,d0
        move.w  (a2)+,d0
        bne.s   tile
next:   addq.l  #8,a3
        dbra    d7,cell
        move.w  (sp)+,d0
        subq.w  #1,d0                   | the cells have moved A3 on by one line
        mulu.w  #160,d0
        adda.w  d0,a3
        moveq   #0,d5
        tst.w   d6
        bne.s   row
        rts

tile:   movea.l a3,a1
        bmi.s   1f
        lsl.l   #4,d0
        add.l   d3,d0
        movea.l d0,a0
        jmp     (a4)
1:      lsl.l   #4,d0
        add.l   d4,d0
        movea.l d0,a0
        jmp     (a5)

opaque: .rept   16
        move.l  (a0)+,(a1)+
        move.l  (a0)+,(a1)
        lea     156(a1),a1
        .endr
opaque_end:
        bra     next

masked: .rept   16
        move.l  (a0)+,d0
        move.l  (a1),d1
        and.l   d0,d1
        or.l    (a0)+,d1
        move.l  d1,(a1)+
        and.l   (a1),d0
        or.l    (a0)+,d0
        move.l  d0,(a1)
        lea     156(a1),a1
        .endr
masked_end:
        bra     next

        .section .note.GNU-stack, "", @progbits
