| A stand-in for the NeoGeo's BIOS, for both the AES and the MVS. It asks of a cartridge all that the
| documentation of the real one does, and stops on the first thing that is wrong.

	.set	PAD_1, 0x300000
	.set	WATCHDOG, 0x300001
	.set	SOUND, 0x320000
	.set	COINS, 0x320001
	.set	PAD_2, 0x340000
	.set	STARTS, 0x380000		| Bit 7 is set on an MVS.
	.set	OPEN_COIN_SLOTS, 0x380065	| And two bytes on.
	.set	LOCK_BACKUP, 0x3A000D
	.set	CARTRIDGE_VECTORS, 0x3A0013
	.set	CARTRIDGE_FIX_AND_SOUND, 0x3A001B
	.set	UNLOCK_BACKUP, 0x3A001D
	.set	LOG, 0x3C0008
	.set	IRQ_ACKNOWLEDGE, 0x3C000C

| The cartridge's header.
	.set	NUMBER, 0x108
	.set	BACKUP_START, 0x10E
	.set	BACKUP_BYTES, 0x112
	.set	EYE_CATCHER, 0x114
	.set	DIP_TABLES, 0x116
	.set	USER, 0x122
	.set	PLAYER_START, 0x128
	.set	DEMO_END, 0x12E
	.set	COIN_SOUND, 0x134
	.set	RECOGNITION_CODE, 0x182

	.set	RAM, 0x100000
	.set	BIOS_RAM, 0x10F300
	.set	CANARY, BIOS_RAM		| These three are the stand-in's own.
	.set	HAS_SEEN_VBLANK, BIOS_RAM + 4
	.set	LAST_COINS, BIOS_RAM + 5
	.set	SYSTEM_MODE, 0x10FD80
	.set	MVS_FLAG, 0x10FD82
	.set	SOFT_DIPS, 0x10FD84
	.set	PAD_1_STATUS, 0x10FD94
	.set	PAD_2_STATUS, 0x10FD9A
	.set	STARTS_HELD, 0x10FDAC
	.set	STARTS_PRESSED, 0x10FDAD
	.set	USER_REQUEST, 0x10FDAE
	.set	USER_MODE, 0x10FDAF
	.set	START_FLAG, 0x10FDB4
	.set	PLAYER_MODES, 0x10FDB6

| An MVS's battery keeps these.
	.set	CREDITS, 0xD00034
	.set	KEPT_NUMBER, 0xD00124
	.set	KEPT_BLOCK, 0xD00320

| Goes on if the condition holds, and otherwise stops with the message.
	.macro	expect condition, message
	b\condition	.Lfine\@
	bsr	breach
	.asciz	"BREACH: \message"
	.balign	2
.Lfine\@:
	.endm

	.long	BIOS_RAM, reset
	.fill	62, 4, 0

	.macro	entry offset, routine
	.org	\offset
	jmp	\routine:l
	.endm
	entry	0x402, reset
	entry	0x438, vblank
	entry	0x43E, timer
	entry	0x444, system_return
	entry	0x44A, system_io
	entry	0x468, card

reset:
	move.w	#0x2700, %sr
	lea	RAM, %a0
1:	move.b	%d0, WATCHDOG
	move.l	#0xA55AC33D, (%a0)+		| A game must not count on what RAM holds.
	cmpa.l	#BIOS_RAM, %a0
	bcs.s	1b
2:	clr.l	(%a0)+
	cmpa.l	#RAM + 0x10000, %a0
	bcs.s	2b
	lea	BIOS_RAM, %sp
	move.l	#RAM, CANARY
	move.b	STARTS, %d0
	andi.b	#0x80, %d0
	move.b	%d0, MVS_FLAG
	move.b	%d0, OPEN_COIN_SLOTS
	move.b	%d0, OPEN_COIN_SLOTS + 2

	move.b	%d0, CARTRIDGE_VECTORS
	bsr	check_header
	bsr	check_vblank_comes_back
	bsr	restart_sound
	bsr	restart_sound			| Now it is the cartridge's own program that answers.

	movea.l	DIP_TABLES + 8, %a0		| Europe's.
	lea	16(%a0), %a0
	lea	SOFT_DIPS, %a1
	moveq	#5, %d0
3:	move.b	(%a0)+, (%a1)+
	dbra	%d0, 3b

| An MVS makes request 0 only of a game that is new to it.
	moveq	#0, %d0
	tst.b	MVS_FLAG
	beq.s	request
	move.w	KEPT_NUMBER, %d1
	cmp.w	NUMBER, %d1
	bne.s	request
	lea	KEPT_BLOCK, %a0
	movea.l	BACKUP_START, %a1
	bsr	copy_block
	moveq	#2, %d0
request:
	move.w	#0x2700, %sr
	lea	BIOS_RAM, %sp
	move.b	%d0, USER_REQUEST
	clr.b	USER_MODE
	move.b	#0x80, SYSTEM_MODE
	move.w	#7, IRQ_ACKNOWLEDGE
	jmp	USER

system_return:
	move.w	#0x2700, %sr
	clr.b	SYSTEM_MODE
	tst.b	MVS_FLAG
	bne.s	1f
	moveq	#1, %d0				| The eye-catcher follows an AES's request 0.
	tst.b	USER_REQUEST
	beq.s	request
	moveq	#2, %d0
	bra.s	request
1:	move.b	%d0, UNLOCK_BACKUP
	move.w	NUMBER, KEPT_NUMBER
	movea.l	BACKUP_START, %a0
	lea	KEPT_BLOCK, %a1
	bsr	copy_block
	move.b	%d0, LOCK_BACKUP
	moveq	#2, %d0
	tst.b	CREDITS
	beq.s	request
	moveq	#3, %d0
	bra.s	request

copy_block:
	move.w	BACKUP_BYTES, %d0
	bra.s	2f
1:	move.b	(%a0)+, (%a1)+
2:	dbra	%d0, 1b
	rts

check_header:
	cmpi.l	#0x4E454F2D, 0x100
	expect	eq, "its header does not start with NEO-GEO"
	cmpi.l	#0x47454F00, 0x104
	expect	eq, "its header does not start with NEO-GEO"
	tst.w	NUMBER
	expect	ne, "its number is zero"
	cmpi.b	#2, EYE_CATCHER
	expect	ls, "its eye-catcher setting is over 2"
	moveq	#0, %d0
	move.w	BACKUP_BYTES, %d0
	cmpi.w	#0x1000, %d0
	expect	ls, "its backup block is over 4 KiB"
	add.l	BACKUP_START, %d0
	subi.l	#RAM, %d0
	cmpi.l	#BIOS_RAM - RAM, %d0
	expect	ls, "its backup block is outside its RAM"
	lea	DIP_TABLES, %a0
	moveq	#2, %d1
1:	cmpi.l	#RAM, (%a0)+
	expect	cs, "a table of soft DIPs is outside its ROM"
	dbra	%d1, 1b
	moveq	#3, %d1
2:	cmpi.w	#0x4EF9, (%a0)
	expect	eq, "an entry in its header is not a long jump"
	addq.l	#6, %a0
	dbra	%d1, 2b

	movea.l	RECOGNITION_CODE, %a0
	moveq	#0, %d0
	moveq	#60, %d1
3:	rol.l	#1, %d0
	move.w	(%a0)+, %d2
	eor.w	%d2, %d0
	dbra	%d1, 3b
	cmpi.l	#0x65B9EDBC, %d0
	expect	eq, "its recognition code is wrong"
	rts

check_vblank_comes_back:
	move.w	#7, IRQ_ACKNOWLEDGE
	move.w	#0x2000, %sr
	moveq	#-1, %d1
1:	move.b	%d0, WATCHDOG
	tst.b	HAS_SEEN_VBLANK
	dbne	%d1, 1b
	expect	ne, "it keeps the vertical blank while the BIOS has control"
	move.w	#0x2700, %sr
	rts

| Command 1 asks the sound processor to leave its ROM, and command 3 to start again.
restart_sound:
	bsr	pause
	move.b	#1, SOUND
	bsr	pause
	cmpi.b	#1, SOUND
	expect	eq, "its sound program does not answer command 1"
	move.b	%d0, CARTRIDGE_FIX_AND_SOUND
	move.b	#3, SOUND
	bsr	pause
	cmpi.b	#1, SOUND
	expect	ne, "its sound program does not restart on command 3"
	rts

pause:
	move.w	#4000, %d1
1:	move.b	%d0, WATCHDOG
	dbra	%d1, 1b
	rts

vblank:
	st	HAS_SEEN_VBLANK
	move.b	%d0, WATCHDOG
timer:
	move.w	#7, IRQ_ACKNOWLEDGE
	rte

system_io:
	move.w	%sr, %d0
	andi.w	#0x0700, %d0
	expect	ne, "it reads the controls outside the vertical blank"
	tst.b	USER_REQUEST
	expect	ne, "it does not return from request 0"
	tst.b	USER_MODE
	expect	ne, "it runs without setting its mode"
	cmpi.l	#RAM, CANARY
	expect	eq, "it has written to the BIOS's RAM"

	move.b	PAD_1, %d0
	lea	PAD_1_STATUS, %a0
	bsr	note_pad
	move.b	PAD_2, %d0
	lea	PAD_2_STATUS, %a0
	bsr	note_pad
	move.b	STARTS, %d0
	not.b	%d0
	andi.b	#0x0F, %d0
	move.b	STARTS_HELD, %d1
	move.b	%d0, STARTS_HELD
	not.b	%d1
	and.b	%d0, %d1
	move.b	%d1, STARTS_PRESSED

	moveq	#0, %d7
	bsr	offer_start
	moveq	#1, %d7
	bsr	offer_start
	tst.b	MVS_FLAG
	beq.s	1f
	bsr	take_coins
1:	movem.l	reset(%pc), %d0-%d7/%a0-%a6	| The real one keeps no register either.
	rts

note_pad:
	not.b	%d0
	move.b	#1, (%a0)+
	move.b	1(%a0), %d1
	move.b	%d1, (%a0)+
	move.b	%d0, (%a0)+
	not.b	%d1
	and.b	%d0, %d1
	move.b	%d1, (%a0)
	rts

| For the player in d7.
offer_start:
	move.b	%d7, %d0
	add.b	%d0, %d0
	btst	%d0, STARTS_PRESSED
	beq	2f
	tst.b	MVS_FLAG
	beq.s	1f
	tst.b	CREDITS
	beq	2f
1:	clr.b	START_FLAG
	bset	%d7, START_FLAG
	move.l	%d7, -(%sp)
	jsr	PLAYER_START
	move.l	(%sp)+, %d7
	btst	%d7, START_FLAG
	beq	2f
	cmpi.b	#2, USER_MODE
	expect	eq, "it takes a credit without starting a game"
	lea	PLAYER_MODES, %a0
	cmpi.b	#1, (%a0, %d7.w)
	expect	eq, "it takes a credit from a player who is not playing"
	tst.b	MVS_FLAG
	beq.s	2f
	move.b	#0x99, %d0			| Less one, in decimal.
	bra.s	add_credits
2:	rts

add_credits:
	move.b	CREDITS, %d1
	andi.b	#0, %ccr
	abcd	%d0, %d1
	move.b	%d0, UNLOCK_BACKUP
	move.b	%d1, CREDITS
	move.b	%d0, LOCK_BACKUP
	rts

take_coins:
	move.b	COINS, %d0
	move.b	LAST_COINS, %d1
	move.b	%d0, LAST_COINS
	not.b	%d0
	and.b	%d1, %d0
	andi.b	#3, %d0
	beq.s	1f
	cmpi.b	#0x99, CREDITS
	beq.s	1f
	moveq	#1, %d0
	bsr.s	add_credits
	jsr	COIN_SOUND
	cmpi.w	#0x0201, USER_REQUEST		| In the demo, a coin leads to the title.
	bne.s	1f
	jsr	DEMO_END
	bra	system_return
1:	rts

| The message follows the call.
breach:
	move.w	#0x2700, %sr
	movea.l	(%sp)+, %a0
	move.w	#0x9E00, %d0
	move.w	%d0, LOG
1:	move.b	(%a0)+, %d0
	move.w	%d0, LOG
	tst.b	%d0
	bne.s	1b
2:	move.b	%d0, WATCHDOG
	bra.s	2b
