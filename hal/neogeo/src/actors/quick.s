| The loop of quick.rs, which fills in the names in braces.
|
| d2  the sprites left               a0  the next record    a4  the next sprite's entry in `loaded`
| d3  the faintest look shown        a1  the record         a5  the pieces
| d4  the camera's x, less 15        a2  the queue's end    a6  the piece
| d5  the camera's y                 a3  the next sprite's height
| d6  the words                      (sp)  what makes that address, times 32, the address of its cells
| d7  the records left

	movem.l	%a4-%a6, -(%sp)
	move.w	%d1, -(%sp)
	move.l	%d0, %a5
	lea	{loaded}(%a3), %a4
	jra	4f

1:	move.l	(%a0)+, %a1		| An actor.
	move.l	{plain_pose}(%a1), %d0
	cmp.l	#{pieces}, %d0
	jcc	7f
8:	tst.b	{shrink}(%a1)
	jne	6f
2:
	.if	{pieces} * 16 <= 0x8000
	lsl.w	#4, %d0
	lea	(%a5, %d0.w), %a6
	.else
	and.l	#0xFFFF, %d0
	lsl.l	#4, %d0
	lea	(%a5, %d0.l), %a6
	.endif

	move.w	%d5, %d1		| A piece, if it is in view. The hardware counts lines upward.
	sub.w	{y}(%a1), %d1
	sub.w	{piece_y}(%a6), %d1
	cmp.w	{height}(%a6), %d1
	jge	3f
	add.w	#{last_line}, %d1
	jmi	3f
	move.w	{x}(%a1), %d0
	add.w	{piece_x}(%a6), %d0
	sub.w	%d4, %d0
	cmp.w	#{width} + 15, %d0
	jcc	3f
	tst.w	{rows}(%a6)
	jeq	3f
	subq.w	#1, %d2
	jcs	6f
	lsl.w	#7, %d1
	add.w	{rows}(%a6), %d1
	lsl.w	#7, %d0
	add.w	#({border} - 15) * 128, %d0
	move.w	%d0, {lefts}(%a3)
	add.w	#(496 - {top} - {last_line}) * 128, %d1
	move.w	%d1, (%a3)+
	move.l	{start}(%a6), %d0
	cmp.l	(%a4)+, %d0
	jne	5f
3:
	.if	{has_chains}
	move.w	{next}(%a6), %d0
	jne	2b
	.endif
4:	dbra	%d7, 1b
	jra	6f

7:	cmp.b	{look}(%a1), %d3	| It may show all the same.
	jcs	4b
	cmp.w	#{pieces}, %d0
	jcs	8b
	jra	4b

5:	move.l	%d0, -4(%a4)		| The sprite has other cells, so a run is queued.
	move.w	%a3, %d1
	subq.w	#2, %d1
	lsl.w	#5, %d1
	add.w	(%sp), %d1
	move.w	%d1, (%a2)+
	add.l	%d0, %d0
	add.l	%d6, %d0
	move.l	%d0, (%a2)+
	move.w	{rows}(%a6), %d1
	add.w	%d1, %d1
	move.w	%d1, (%a2)+
	clr.w	(%a2)+
	jra	3b

6:	addq.l	#2, %sp
	movem.l	(%sp)+, %a4-%a6
