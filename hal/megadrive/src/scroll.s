| The loop of scroll.rs, which writes each strip that has moved.
|
| d0  a strip's column     d2  the strips left     a0  the strip           a2  the data port
| d1  its rows                                     a1  the control port

	lea	-4(%a1), %a2
	jra	4f
1:	move.w	(%a0)+, %d0
	cmp.w	(%a0)+, %d0
	jne	2f
	addq.l	#6, %a0
	dbra	%d2, 1b
	jra	5f

2:	move.w	%d0, -2(%a0)
	move.l	(%a0)+, (%a1)
	move.w	(%a0)+, %d1
	neg.w	%d0
	jmp	3f(%pc, %d1.w)
3:	.rept	{most_rows}
	move.w	%d0, (%a2)
	.endr
4:	dbra	%d2, 1b
5:
