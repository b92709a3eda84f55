| The scan of scan.rs. It starts with the last square's column and row in d4 and d5, and the squares' shift in d6.
|
| d0 to d3  the strip                        a0  the markers        a4  a place in the list, or a distance
| d4  a sleeper's number, times 8            a1  the next square    a5  the squares of a row, less one
| d5  its x                                  a2  the window         a6  the bytes from those to the next row's
| d6  its y                                  a3  the clear area     (sp)  the second square
| d7  the rows and the columns that are left

	.macro	square last		| Turns d7 from a pixel into a column or row. The flags have its sign.
	jpl	30f
	moveq	#0, %d7
30:	lsr.w	%d6, %d7
	cmp.w	\last, %d7
	jls	30f
	move.w	\last, %d7
30:
	.endm

	.macro	unless_further_sideways	| For a sleeper that is d6 above or below the window.
	move.w	(%a2), %a4
	cmp.w	%a4, %d5
	jge	30f
	sub.w	%d5, %a4
	cmp.w	%a4, %d6
	jcs	11b
30:	cmp.w	4(%a2), %d5
	jlt	30f
	move.w	%d5, %a4
	sub.w	4(%a2), %a4
	cmp.w	%a4, %d6
	jcs	12b
30:	move.w	2(%a0, %d4.w), %d6
	.endm

	movem.l	%a4-%a6, -(%sp)
	move.w	%a1, -(%sp)
	addq.w	#2, (%sp)
	move.w	%d0, %d7
	square	%d4
	move.w	%d7, %a4
	move.w	%d2, %d7
	subq.w	#1, %d7
	square	%d4
	sub.w	%a4, %d7
	jmi	20f
	move.w	%d7, %a5
	move.w	%d1, %d7
	square	%d5
	move.w	%d7, %a6
	move.w	%d3, %d7
	subq.w	#1, %d7
	square	%d5
	sub.w	%a6, %d7
	jmi	20f
	move.w	%a6, %d6
	move.w	%d4, %d5
	addq.w	#1, %d5
	mulu.w	%d6, %d5
	add.w	%a4, %d5
	add.w	%d5, %d5
	add.w	%d5, %a1
	sub.w	%a5, %d4
	add.w	%d4, %d4
	move.w	%d4, %a6

1:	swap	%d7			| A row.
	move.w	%a5, %d7
2:	move.w	(%a1)+, %d4		| A square.
	jpl	4f
3:	dbra	%d7, 2b
	add.w	%a6, %a1
	swap	%d7
	dbra	%d7, 1b
	jra	20f

4:	lsl.w	#3, %d4			| A sleeper.
	move.w	(%a0, %d4.w), %d5
	cmp.w	%d0, %d5
	jlt	9f
	cmp.w	%d2, %d5
	jge	9f
	move.w	2(%a0, %d4.w), %d6
	cmp.w	%d1, %d6
	jlt	9f
	cmp.w	%d3, %d6
	jge	9f
	cmp.w	2(%a2), %d6
	jlt	13f
	cmp.w	6(%a2), %d6
	jge	14f
	cmp.w	(%a2), %d5
	jlt	11f
	cmp.w	4(%a2), %d5
	jge	12f
	cmp.b	#{unarmed}, {status}(%a0, %d4.w)
	jeq	9f

	move.w	%d4, -(%sp)		| It is due, and goes before any that is not further left or higher.
	move.w	{count}(%a2), %d4
	cmp.w	#{most_due}, %d4
	jeq	5f
	addq.w	#1, {count}(%a2)
5:	lsl.w	#3, %d4
	lea	{due}(%a2, %d4.w), %a4
	jeq	8f
6:	cmp.w	-8(%a4), %d5
	jgt	8f
	jlt	7f
	cmp.w	-6(%a4), %d6
	jgt	8f
7:	move.l	-(%a4), 8(%a4)
	move.l	-(%a4), 8(%a4)
	subq.w	#8, %d4
	jne	6b
8:	move.w	%d5, (%a4)+
	move.w	%d6, (%a4)+
	move.w	(%sp)+, %d4
	move.w	%d4, %d5
	lsr.w	#3, %d5
	move.w	%d5, (%a4)+
	move.w	%a1, %d5
	sub.w	(%sp), %d5
	lsr.w	#1, %d5
	move.w	%d5, (%a4)
9:	move.w	{next}(%a0, %d4.w), %d4
	jpl	4b
	jra	3b

11:	move.w	%d5, %d0		| It is shut out on the left,
	addq.w	#1, %d0
	move.w	%d0, (%a3)
	jra	9b
12:	move.w	%d5, %d2		| the right,
	move.w	%d2, 4(%a3)
	jra	9b
13:	sub.w	2(%a2), %d6		| the top
	neg.w	%d6
	unless_further_sideways
	move.w	%d6, %d1
	addq.w	#1, %d1
	move.w	%d1, 2(%a3)
	jra	9b
14:	sub.w	6(%a2), %d6		| or the bottom.
	unless_further_sideways
	move.w	%d6, %d3
	move.w	%d3, 6(%a3)
	jra	9b

20:	addq.l	#2, %sp
	movem.l	(%sp)+, %a4-%a6
	.purgem	square
	.purgem	unless_further_sideways
