| The boot block. It loads the program, which is an AmigaDOS executable of one hunk, wherever there is room.

	.set	ALLOC_MEM, -198
	.set	FREE_MEM, -210
	.set	DO_IO, -456
	.set	COPY_MEM, -624
	.set	CACHE_CLEAR, -636
	.set	VERSION, 20

	.set	IO_COMMAND, 28
	.set	IO_LENGTH, 36
	.set	IO_DATA, 40
	.set	IO_OFFSET, 44
	.set	READ, 2
	.set	CLEAR, 5
	.set	CHIP, 2
	.set	TRACK, 11 * 512
	.set	HUNK_CODE, 32

	.ascii	"DOS\0"
	.long	0, 880				| The checksum, and where a file system would start.
	bra.w	start
| The command fills these in: the file's place, its whole tracks less one, and the memory for it.
file:	.long	0, 0, 0

start:	movem.l	%d2-%d7/%a2-%a6, -(%sp)
	movea.l	%a1, %a5
	movea.l	4, %a6
	movem.l	file(%pc), %d4-%d6
	move.l	%d6, %d0
	moveq	#0, %d1
	jsr	ALLOC_MEM(%a6)
	move.l	%d0, %d6
	beq.s	fail
	movea.l	%d0, %a3
	move.l	#TRACK, %d0			| Kickstart 1.3 reads only into chip RAM.
	moveq	#CHIP, %d1
	jsr	ALLOC_MEM(%a6)
	move.l	%d0, %d7
	beq.s	fail

next_track:
	moveq	#3, %d3
try:	movea.l	%a5, %a1
	move.w	#READ, IO_COMMAND(%a1)
	move.l	#TRACK, IO_LENGTH(%a1)
	move.l	%d7, IO_DATA(%a1)
	move.l	%d4, IO_OFFSET(%a1)
	jsr	DO_IO(%a6)
	tst.b	%d0
	beq.s	keep
	movea.l	%a5, %a1
	move.w	#CLEAR, IO_COMMAND(%a1)
	jsr	DO_IO(%a6)
	dbra	%d3, try
fail:	movem.l	(%sp)+, %d2-%d7/%a2-%a6
	moveq	#-1, %d0			| Kickstart shows an alert.
	rts

keep:	movea.l	%d7, %a0
	movea.l	%a3, %a1
	move.l	#TRACK, %d0
	add.l	%d0, %d4
	adda.l	%d0, %a3
	jsr	COPY_MEM(%a6)
	dbra	%d5, next_track
	movea.l	%d7, %a1
	move.l	#TRACK, %d0
	jsr	FREE_MEM(%a6)

	moveq	#HUNK_CODE, %d0
	add.l	%d0, %d6
	movea.l	%d6, %a3
	move.l	-4(%a3), %d0
	lsl.l	#2, %d0
	lea	4(%a3, %d0.l), %a0
	bra.s	2f
1:	move.l	(%a0)+, %d0
	add.l	%d6, (%a3, %d0.l)
	subq.l	#1, %d1
	bne.s	1b
2:	move.l	(%a0), %d1			| A count of addresses, and their hunk.
	addq.l	#8, %a0
	bne.s	1b

	cmpi.w	#37, VERSION(%a6)		| Earlier Kickstarts lack the call.
	bcs.s	3f
	jsr	CACHE_CLEAR(%a6)
3:	move.l	%a5, %d2
	jsr	2(%a3)
	bra.s	fail
