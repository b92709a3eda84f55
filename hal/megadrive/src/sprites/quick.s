| The loop of quick.rs, which fills in the names in braces.
|
| d2  the end of the table       a0  just past the next record   a4  the level's page, or each sheet's
| d3  the faintest look shown    a1  the record                  a5  each picture's sheet
| d4  the camera's x             a2  the piece                   a6  the slots of streamed pieces
| d5  the camera's y             a3  the next entry
| d6  the shift to the hardware's coordinates
| d7  the records left, less one

	.macro	odd_look shown, hidden	| For an actor whose first long is not a pose.
	cmp.b	{look}(%a1), %d3
	jcs	\hidden
	and.l	#0xFFFF, %d0
	cmp.w	#{poses}, %d0
	jcs	\shown
	jra	\hidden
	.endm

	.macro	plain_entry
	add.w	%d6, %d1
	move.w	%d1, (%a3)+
	move.b	(%a2), (%a3)
	addq.l	#2, %a3			| The link stays.
	add.w	%d6, %d0
	move.l	%d0, (%a3)+
	.if	{has_players}
	cmp.b	#{no_seat}, {seat}(%a1)
	jeq	30f
	or.b	#{essential}, -6(%a3)
30:
	.endif
	.endm

	movem.l	%a4-%a6, -(%sp)
	move.l	%d0, %a4
	move.l	%d1, %a5
	move.l	%a1, %a6
	moveq	#{shift}, %d6

	.if	({is_paged} + {has_chains} + {streams} == 0) && ({poses} * 16 <= 0x8000)
	moveq	#0, %d0			| Each picture is one piece. If all fit, three more registers are free.
	move.w	%d7, %d0
	lsl.l	#3, %d0
	add.l	%a3, %d0
	cmp.l	%d2, %d0
	jcc	1f
	move.l	%d2, -(%sp)
	move.w	#{poses}, %a5
	move.w	#{height}, %a6
	move.w	#{width}, %d2
	jra	21f
20:	plain_entry
21:	move.l	-(%a0), %a1
	move.l	(%a1), %d0
	cmp.l	%a5, %d0
	jcc	25f
22:	lsl.w	#4, %d0
	lea	(%a4, %d0.w), %a2
	move.w	(%a2)+, %d1
	add.w	{y}(%a1), %d1
	sub.w	%d5, %d1
	cmp.w	%a6, %d1
	jcc	23f
	move.l	(%a2)+, %d0		| Its word and its x.
	add.w	{x}(%a1), %d0
	sub.w	%d4, %d0
	cmp.w	%d2, %d0
	dbcc	%d7, 20b		| It is in view, and not the last.
	jcs	24f
23:	dbra	%d7, 21b
	jra	26f
25:	odd_look 22b, 23b
24:	plain_entry
26:	move.l	(%sp)+, %d2
	jra	6f
	.endif
	.purgem	plain_entry

1:	move.l	-(%a0), %a1		| An actor.
	move.l	(%a1), %d0
	cmp.l	#{poses}, %d0
	jcc	11f
12:
	.if	{is_paged}
	move.l	%d0, %d1
	bclr	#0, %d1
	move.w	(%a5, %d1.l), %d1
	add.w	%d1, %d1
	add.w	%d1, %d1
	move.l	(%a4, %d1.w), %a2
	.else
	move.l	%a4, %a2
	.endif
	.if	{poses} * 16 <= 0x8000
	lsl.w	#4, %d0
	add.w	%d0, %a2
	.else
	lsl.l	#4, %d0
	add.l	%d0, %a2
	.endif

2:	move.w	(%a2), %d1		| A piece, if it is in view.
	add.w	{y}(%a1), %d1
	sub.w	%d5, %d1
	cmp.w	#{height}, %d1
	jcc	3f
	move.l	{word}(%a2), %d0
	add.w	{x}(%a1), %d0
	sub.w	%d4, %d0
	cmp.w	#{width}, %d0
	jcc	3f
	cmp.l	%d2, %a3
	jeq	6f
	add.w	%d6, %d1
	move.w	%d1, (%a3)+
	move.b	{size}(%a2), (%a3)
	addq.l	#2, %a3
	add.w	%d6, %d0
	move.l	%d0, (%a3)+

	.if	{streams}
	tst.b	{streamed}(%a2)
	jeq	7f
	moveq	#0, %d0
	move.b	{tag}(%a2), %d0
	add.w	%d0, %d0
	add.w	#{slot_of_tag}, %d0
	move.w	(%a6, %d0.w), %d0
	move.l	{start}(%a2), %d1
	cmp.l	{slot_start}(%a6, %d0.w), %d1
	jne	5f
	move.w	{frame}(%a6), {slot_shown}(%a6, %d0.w)
	move.w	{slot_word}(%a6, %d0.w), %d0
	or.w	%d0, -4(%a3)
7:
	.endif
	.if	{has_players}
	cmp.b	#{no_seat}, {seat}(%a1)
	jeq	3f
	or.b	#{essential}, -6(%a3)
	.endif

3:
	.if	{has_chains}
	moveq	#0, %d0
	move.w	{next}(%a2), %d0
	jeq	4f
	lsl.l	#4, %d0
	add.l	%d0, %a2
	jra	2b
	.endif
4:	dbra	%d7, 1b
	jra	6f
11:	odd_look 12b, 4b
	.purgem	odd_look
	.if	{streams}
5:	subq.l	#8, %a3			| Its patterns are not there.
	.endif
6:	movem.l	(%sp)+, %a4-%a6
