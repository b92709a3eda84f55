| Collects the processor's state for src/crash/handler.rs.

| Offsets in `Registers` and `Exception`.
	.set	SAVED_SP, 60
	.set	SAVED_PC, 64
	.set	SAVED_SR, 68
	.set	VECTOR, 0
	.set	ACCESS, 2
	.set	ADDRESS, 4

	.set	ADDRESS_ERROR, 3
	.set	STACK_OVERFLOW, 63

	.section .bss.__m68k_rt_crash, "aw", @nobits
	.balign	4
	.globl	__m68k_rt_registers, __m68k_rt_exception
__m68k_rt_registers:
	.space	72
__m68k_rt_exception:
	.space	8

| Vector N points 2 * N bytes in. The 68000 does not say which vector it took, but the return
| address of the branch does.
	.section .text.__m68k_rt_exceptions, "ax"
	.globl	__m68k_rt_exceptions
	.type	__m68k_rt_exceptions, @function
__m68k_rt_exceptions:
	nop				| Vectors 0 and 1 belong to reset.
	nop
	.rept	62
	bsr.s	1f
	.endr
	nop				| A short branch cannot go to the next instruction.
1:	move.w	#0x2700, %sr
	movem.l	%d0-%d7/%a0-%a6, __m68k_rt_registers
	lea	__m68k_rt_registers, %a0
	lea	__m68k_rt_exception, %a1
	move.l	(%sp)+, %d0
	subi.l	#__m68k_rt_exceptions + 2, %d0
	lsr.w	#1, %d0
	move.w	%d0, VECTOR(%a1)

	cmpi.w	#ADDRESS_ERROR, %d0	| Bus and address errors push eight more bytes.
	bhi.s	2f
	move.w	(%sp)+, ACCESS(%a1)
	move.l	(%sp)+, ADDRESS(%a1)
	addq.l	#2, %sp
2:	move.w	(%sp)+, %d0
	move.l	%d0, SAVED_SR(%a0)
	move.l	(%sp)+, SAVED_PC(%a0)
	move.l	%sp, SAVED_SP(%a0)

	lea	__stack_top, %sp	| The old stack may be the cause.
	jmp	__m68k_rt_handle_exception
	.size	__m68k_rt_exceptions, . - __m68k_rt_exceptions

| The linker has a recursive function call this if the stack has no room for it. It is reported
| through a vector that the processor never takes.
	.section .text.__m68k_rt_stack_overflow, "ax"
	.globl	__m68k_rt_stack_overflow
	.type	__m68k_rt_stack_overflow, @function
__m68k_rt_stack_overflow:
	move.w	%sr, -(%sp)
	jmp	__m68k_rt_exceptions + 2 * STACK_OVERFLOW
	.size	__m68k_rt_stack_overflow, . - __m68k_rt_stack_overflow

| Saves the caller's registers for a panic, and masks interrupts.
	.section .text.__m68k_rt_save_registers, "ax"
	.globl	__m68k_rt_save_registers
	.type	__m68k_rt_save_registers, @function
__m68k_rt_save_registers:
	move.w	%sr, -(%sp)
	move.w	#0x2700, %sr
	movem.l	%d0-%d7/%a0-%a6, __m68k_rt_registers
	lea	__m68k_rt_registers, %a0
	moveq	#0, %d0
	move.w	(%sp)+, %d0
	move.l	%d0, SAVED_SR(%a0)
	move.l	(%sp), SAVED_PC(%a0)
	lea	4(%sp), %a1
	move.l	%a1, SAVED_SP(%a0)
	rts
	.size	__m68k_rt_save_registers, . - __m68k_rt_save_registers
