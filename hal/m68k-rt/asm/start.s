| Reset, the vector table, and the way into interrupt handlers.

| The first code to run. RAM holds anything: the reset button does not clear it.
	.section .text.__m68k_rt_reset, "ax"
	.globl	__m68k_rt_reset
	.type	__m68k_rt_reset, @function
__m68k_rt_reset:
	move.w	#0x2700, %sr
	lea	__stack_top, %sp

	lea	__data_image, %a0
	lea	__data_start, %a1
	lea	__data_end, %a2
	bra.s	2f
1:	move.l	(%a0)+, (%a1)+
2:	cmpa.l	%a2, %a1
	bcs.s	1b

	moveq	#0, %d0
	lea	__bss_start, %a1
	lea	__bss_end, %a2
	bra.s	2f
1:	move.l	%d0, (%a1)+
2:	cmpa.l	%a2, %a1
	bcs.s	1b

| Each patch is an address, a length less one, and the bytes that go there.
	lea	__patches_start, %a0
	bra.s	3f
1:	movea.l	(%a0)+, %a1
	move.w	(%a0)+, %d0
2:	move.b	(%a0)+, (%a1)+
	dbra	%d0, 2b
	move.w	%a0, %d0
	andi.w	#1, %d0
	adda.w	%d0, %a0
3:	cmpa.l	#__patches_end, %a0
	bcs.s	1b

	jsr	__m68k_rt_start_machine
	jmp	__m68k_rt_main
	.size	__m68k_rt_reset, . - __m68k_rt_reset

| The last code to run. A debugger can stop at its first instruction, which runs once. `stop` would
| change the interrupt mask.
	.section .text.__m68k_rt_halt, "ax"
	.globl	__m68k_rt_halt
	.type	__m68k_rt_halt, @function
__m68k_rt_halt:
	nop
1:	bra.s	1b
	.size	__m68k_rt_halt, . - __m68k_rt_halt

| A handler is a C function, so only the registers that one may change need saving. sections.ld
| points a level's vector here if the program has a handler for it.
	.irp	level, 1, 2, 3, 4, 5, 6
	.section .text.__m68k_rt_enter_level_\level, "ax"
	.weak	__m68k_rt_level_\level
	.globl	__m68k_rt_enter_level_\level
	.type	__m68k_rt_enter_level_\level, @function
__m68k_rt_enter_level_\level:
	movem.l	%d0-%d1/%a0-%a1, -(%sp)
	jsr	__m68k_rt_level_\level
	movem.l	(%sp)+, %d0-%d1/%a0-%a1
	rte
	.size	__m68k_rt_enter_level_\level, . - __m68k_rt_enter_level_\level
	.endr

| A memory map that wants this table keeps the section; others fill in the vectors themselves.
	.section .vectors, "a"
	.long	__stack_top
	.long	__m68k_rt_reset
	.set	vector, 2
	.rept	23
	.long	__m68k_rt_exceptions + 2 * vector
	.set	vector, vector + 1
	.endr
	.irp	level, 1, 2, 3, 4, 5, 6
	.long	__m68k_rt_vector_level_\level
	.endr
	.set	vector, 31
	.rept	33
	.long	__m68k_rt_exceptions + 2 * vector
	.set	vector, vector + 1
	.endr
