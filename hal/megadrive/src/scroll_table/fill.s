| Table::fill, which fills in the names in braces. Each loop works in whole turns.
|
| d1  the next line        a1  the next entry       a4  the run          (sp)  the line after the last
| d3  the run's top        a2  where a loop ends    a5  the table
| a0  what is copied       a3  the base             a6  past the runs

	movem.l	%a4-%a6, -(%sp)
	move.w	%d0, -(%sp)
	move.l	%a0, %a4
	move.l	%a1, %a5
	move.l	%a2, %a6

1:	move.w	(%sp), %d3		| The lines down to the run, or to the end, get the base.
	cmp.l	%a6, %a4
	jeq	2f
	cmp.w	{top}(%a4), %d3
	jls	2f
	move.w	{top}(%a4), %d3
2:	move.w	%d3, %d0
	sub.w	%d1, %d0
	jls	4f
	add.w	%d1, %d1
	lea	(%a5, %d1.w), %a1
	subq.w	#1, %d0
	lsr.w	#{turn_bits}, %d0
	move.w	%a3, %d1
	swap	%d1
	move.w	%a3, %d1
3:	.rept	{turn} / 2
	move.l	%d1, (%a1)+
	.endr
	dbra	%d0, 3b
	move.w	%d3, %d1
4:	move.w	(%sp), %d2
	cmp.w	%d2, %d1
	jcc	9f

	move.w	{length}(%a4), %d4	| The run's lines that are left get their offsets too.
	add.w	%d3, %d4
	cmp.w	%d2, %d4
	jls	5f
	move.w	%d2, %d4
5:	move.w	%d4, %d0
	sub.w	%d1, %d0
	jls	8f
	move.w	%d4, -(%sp)
	move.l	{offsets}(%a4), %a0
	add.w	%d1, %d1
	lea	(%a5, %d1.w), %a1
	add.w	%d3, %d3
	sub.w	%d3, %d1
	add.w	%d1, %a0
	move.w	{period}(%a4), %d2
	jeq	5f
	cmp.w	%d0, %d2
	jcc	5f
	move.w	%d2, %d0
5:	add.w	%d0, %d0
	lea	(%a1, %d0.w), %a2
6:	.irp	at, 0, 16, 32, 48
	movem.w	(%a0)+, %d0-%d7
	.irp	each, 0, 1, 2, 3, 4, 5, 6, 7
	add.w	%a3, %d\each
	.endr
	movem.w	%d0-%d7, \at(%a1)
	.endr
	lea	2 * {turn}(%a1), %a1
	cmp.l	%a2, %a1
	jcs	6b

	move.w	(%sp)+, %d1		| After one period, it is quicker to copy the entries above.
	move.w	%d1, %d0
	add.w	%d0, %d0
	add.w	%a5, %d0
	sub.w	%a1, %d0
	subq.w	#1, %d0
	jmi	8f
	lsr.w	#{turn_bits} + 1, %d0
	move.w	{period}(%a4), %d2
	cmp.w	#1, %d2			| A long cannot be copied from one word before itself.
	jne	5f
	moveq	#2, %d2
5:	move.l	%a1, %a0
	add.w	%d2, %d2
	sub.w	%d2, %a0
7:	.rept	{turn} / 2
	move.l	(%a0)+, (%a1)+
	.endr
	dbra	%d0, 7b

8:	lea	{run_size}(%a4), %a4
	jra	1b
9:	addq.l	#2, %sp
	movem.l	(%sp)+, %a4-%a6
