| The way from the Amiga's operating system into the program, and back.
|
| The program runs in supervisor mode on a stack of its own. The task that started it lives on in
| the loop below, and makes the program's library calls.

	.set	SUPERVISOR, -30
	.set	DMACONR, 0xDFF002
	.set	BLITTER_IS_BUSY, 6
	.set	DMACON, 0xDFF096
	.set	SET, 0x8000
	.set	BLITTER_FIRST, 0x0400

| The boot block comes with its disk request in d2, and AmigaDOS does not.
	.section .amiga.start, "awx"
	moveq	#0, %d2
	movem.l	%d2-%d7/%a2-%a6, -(%sp)
	move.l	%d2, __amiga_disk_request
.Lto_program:
	lea	.Lin_supervisor_mode(%pc), %a5
	movea.l	4, %a6
	jsr	SUPERVISOR(%a6)
	movea.l	.Lcall(%pc), %a2
	movem.l	(%a2), %d0-%d4/%a0-%a1/%a6
	tst.l	%d4
	beq.s	1f
	jsr	(%a6, %d4.l)
	move.l	%d0, .Lresult
	bra.s	.Lto_program
1:	movem.l	(%sp)+, %d2-%d7/%a2-%a6
	rts

.Lin_supervisor_mode:
	move.w	#0x2700, %sr
	move.l	%sp, .Lsystem_stack
	move.l	.Lprogram_stack(%pc), %d0
	bne.s	1f
	jmp	__m68k_rt_reset
1:	movea.l	%d0, %sp
	movem.l	(%sp)+, %d2-%d7/%a2-%a6
	move.l	.Lresult(%pc), %d0
	rts

| Takes d0 to d3, a function's offset, a0, a1 and a library. An offset of zero ends the program.
	.globl	__amiga_call
__amiga_call:
	move.l	4(%sp), .Lcall
	movem.l	%d2-%d7/%a2-%a6, -(%sp)
	move.l	%sp, .Lprogram_stack
	movea.l	.Lsystem_stack(%pc), %sp
	rte

| Only for a 68010 or later, which can move its vectors.
	.globl	__amiga_vector_base
__amiga_vector_base:
	.long	0x4E7A0801			| movec vbr, d0
	rts

| Those also push less for these two than m68k-rt expects.
	.globl	__amiga_later_bus_error, __amiga_later_address_error
__amiga_later_bus_error:
	subq.l	#8, %sp
	jmp	__m68k_rt_exceptions + 2 * 2
__amiga_later_address_error:
	subq.l	#8, %sp
	jmp	__m68k_rt_exceptions + 2 * 3

| Start-up would clear these if they were among the statics.
	.globl	__amiga_disk_request, __amiga_planes, __amiga_manifest
__amiga_disk_request:	.long	0
__amiga_planes:		.long	0
| The command fills this in.
__amiga_manifest:	.space	40
.Lsystem_stack:		.long	0
.Lprogram_stack:	.long	0
.Lcall:			.long	0
.Lresult:		.long	0

| Waits for a busy blitter, and keeps every register. Asking takes cycles from the blitter, unless it has them all.
	.section .text.__amiga_wait_for_blitter, "ax"
	.globl	__amiga_wait_for_blitter
__amiga_wait_for_blitter:
	move.w	#SET + BLITTER_FIRST, DMACON
1:	btst	#BLITTER_IS_BUSY, DMACONR
	bne.s	1b
	move.w	#BLITTER_FIRST, DMACON
	rts

| A profile's way into the handler of level 6, which notes where the program was.
	.section .text.__amiga_sample, "ax"
	.globl	__amiga_sample, __amiga_sampled
__amiga_sample:
	move.l	2(%sp), __amiga_sampled
	jmp	__m68k_rt_enter_level_6

	.section .bss.__amiga_sampled, "aw"
	.even
__amiga_sampled:
	.space	4
