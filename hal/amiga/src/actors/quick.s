| The loop of quick.rs, which fills in the names in braces.
|
| d6  the faintest look shown      a0  the next record     a4  the custom chips
| d7  the records left, less one   a2  the pose            a5  the table of poses
|                                  a3  the next stain      a6  the `Plan`

	movem.l	%a4-%a6, -(%sp)
	lea	{custom}, %a4
	move.l	%a2, %a5
	move.l	%a1, %a6
	move.b	{faintest}(%a6), %d6
	jra	1f

4:	cmp.w	{shown_right}(%a6), %d2	| One that is partly out of sight is drawn whole, if that is held.
	jge	3f
	cmp.w	{shown_left}(%a6), %d4
	jle	3f
	cmp.w	#-16, %d2
	jlt	9f
	cmp.w	#{held_right}, %d4
	jle	11f
	jra	9f
3:	dbra	%d7, 1f
9:	jra	8f			| From here, these are within reach of a short branch.
5:	jra	6f

1:	move.l	(%a0)+, %a1		| An actor.
	cmp.b	{look}(%a1), %d6
	jcs	3b
	.if	{has_curtains}
	move.w	{x}(%a1), %d0
	sub.w	{opening}(%a6), %d0
	cmp.w	{opening} + 4(%a6), %d0
	jcc	3b
	move.w	{y}(%a1), %d0
	sub.w	{opening} + 2(%a6), %d0
	cmp.w	{opening} + 6(%a6), %d0
	jcc	3b
	.endif
	.if	{has_strata}
	move.w	{depth}(%a1), %d0
	sub.w	{least_depth}(%a6), %d0
	cmp.w	{more_depths}(%a6), %d0
	jhi	9b
	.endif
	move.w	{pose}(%a1), %d0
	cmp.w	#{poses}, %d0
	jcc	3b
	.if	{poses} * 4 <= 0x8000
	add.w	%d0, %d0
	add.w	%d0, %d0
	move.l	(%a5, %d0.w), %d0
	.else
	and.l	#0xFFFF, %d0
	lsl.l	#2, %d0
	move.l	(%a5, %d0.l), %d0
	.endif
	jeq	9b
	move.l	%d0, %a2
	movem.w	(%a2)+, %d2-%d5
	move.l	(%a2)+, %d1		| The bytes of a line, and its size.
	move.l	(%a2), %a2		| B.
	add.w	{x}(%a1), %d2
	sub.w	{left}(%a6), %d2	| Its left and its right.
	add.w	%d2, %d4
	jcs	4b
	cmp.w	{shown_right}(%a6), %d4
	jhi	4b
11:	add.w	{y}(%a1), %d3
	.if	{has_heights}
	sub.w	{height}(%a1), %d3
	.endif
	sub.w	{top}(%a6), %d3		| Its top among the easy lines, and its bottom.
	add.w	%d3, %d5
	jcs	5b
	cmp.w	{lines}(%a6), %d5
	jhi	5b
	tst.w	%d1
	jeq	9b

2:	muls.w	{line_bytes}(%a6), %d3
	moveq	#15, %d0
	and.w	%d2, %d0		| The shift.
	asr.w	#4, %d2
	neg.w	%d4
	asr.w	#4, %d4
	add.w	%d2, %d4
	sub.w	%d4, %d1		| The size.
	add.w	%d4, %d4		| Minus the bytes of a line of it.
	add.w	%d2, %d2
	move.l	{corner}(%a6), %a1
	add.w	%d2, %a1
	add.l	%d3, %a1
	move.l	%a1, (%a3)+
	add.l	{bitmap}(%a6), %a1	| C and D.
	moveq	#{plane_bytes}, %d2
	add.w	%d4, %d2
	move.w	%d2, (%a3)+
	move.w	%d1, (%a3)+
	ror.w	#4, %d0
	move.w	%d0, %d3
	or.w	#{cookie_cut}, %d0
	swap	%d0
	move.w	%d3, %d0		| The controls.
	move.w	%d1, %d5
	swap	%d1
	move.w	%d1, %d3
	moveq	#-1, %d1
	add.w	%d3, %d4		| This carries unless the blit goes a word past the picture's last.
	subx.w	%d1, %d1		| The masks.
	add.w	%d3, %d4
	swap	%d2
	move.w	%d4, %d2		| The bitmap's modulo and the picture's.

	btst	#6, {status}(%a4)
	jeq	7f
	move.w	#0x8000 + {first}, {dmacon}(%a4)
0:	btst	#6, {status}(%a4)
	jne	0b
	move.w	#{first}, {dmacon}(%a4)
7:	movem.l	%d0-%d1/%a1-%a2, 0x40(%a4)
	add.w	%d3, %a2		| A.
	move.l	%a2, 0x50(%a4)
	move.l	%a1, 0x54(%a4)
	move.l	%d2, 0x60(%a4)
	swap	%d2
	move.l	%d2, 0x64(%a4)
	move.w	%d5, 0x58(%a4)
	dbra	%d7, 1b
	jra	8f

6:	sub.w	%d3, %d5		| Any other is cut down to d5 lines from the level's d3, less d0 of its own.
	add.w	{top}(%a6), %d3
	sub.w	{first_shown}(%a6), %d3
	moveq	#0, %d0
	cmp.w	{lines_shown}(%a6), %d3
	jcs	0f
	sub.w	%d3, %d0
	add.w	%d3, %d5
	jcc	3b
	jeq	3b
	moveq	#0, %d3
0:	tst.w	%d1
	jeq	8f
	move.w	{lines_shown}(%a6), %d6
	sub.w	%d3, %d6
	cmp.w	%d6, %d5
	jls	0f
	move.w	%d6, %d5
0:	add.w	{first_shown}(%a6), %d3
	.if	{blits_backdrops}
	cmp.w	{first_drawn}(%a6), %d3	| Rust draws any backdrop that is still lacking there.
	jlt	8f
	.endif

	move.w	{wrap}(%a6), %d6	| One that crosses the bitmap's wrap has two turns.
	sub.w	%d3, %d6
	jle	7f
	cmp.w	%d5, %d6
	jge	7f
	not.b	{is_split}(%a6)
	jeq	0f
	move.w	%d6, %d5
	subq.l	#4, %a0
	addq.w	#1, %d7
	jra	7f
0:	add.w	%d6, %d0
	add.w	%d6, %d3
	sub.w	%d6, %d5
7:	tst.w	%d0
	jeq	0f
	move.l	%d1, %d6
	swap	%d6
	add.w	%d6, %d6
	mulu.w	{planes}(%a6), %d6
	mulu.w	%d6, %d0
	add.l	%d0, %a2
0:	move.w	%d5, %d0
	mulu.w	{planes}(%a6), %d0
	lsl.w	#6, %d0
	move.w	%d0, %d1

	move.l	{foreground}(%a6), %d0	| It notes the cells of the foreground that it covers.
	jeq	10f
	move.l	%d0, %a1
	movem.w	%d2-%d3, -(%sp)
	lsr.w	#4, %d2
	add.w	{column}(%a6), %d2
	moveq	#0, %d6
	bset	%d2, %d6
	moveq	#15, %d2
	add.w	%d4, %d2
	lsr.w	#4, %d2
	add.w	{column}(%a6), %d2
	moveq	#0, %d0
	bset	%d2, %d0
	moveq	#0, %d2
	sub.l	%d6, %d0
	subx.l	%d2, %d0		| The bits of its columns.
	add.w	%d3, %d5
	subq.w	#1, %d5
	asr.w	#4, %d5
	asr.w	#4, %d3
	sub.w	%d3, %d5
	add.w	%d3, %d3
	add.w	%d3, %d3
0:	and.w	#31 * 4, %d3
	move.l	(%a1, %d3.w), %d6
	and.l	%d0, %d6
	jeq	7f
	or.l	%d6, {covered}(%a1, %d3.w)
	move.b	#1, {is_covered}(%a1)
7:	addq.w	#4, %d3
	dbra	%d5, 0b
	movem.w	(%sp)+, %d2-%d3

10:	sub.w	{wrap}(%a6), %d3
	jpl	0f
	add.w	#{ring}, %d3
0:	sub.w	{top_line}(%a6), %d3
	move.b	{faintest}(%a6), %d6
	jra	2b

8:	movem.l	(%sp)+, %a4-%a6
