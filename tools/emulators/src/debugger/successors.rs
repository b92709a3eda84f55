//! Finds where an instruction can lead.
//!
//! A step is a run to breakpoints there. The emulators' own steps would go into interrupt handlers, and BlastEm's loses
//! the game at a `dbra`, or at a branch beyond the first 64 KiB.

use super::probe::{PC, Registers};

/// `code` and `stack` are the words that the program counter and the stack pointer are at.
pub fn of(registers: &Registers, code: [u16; 3], stack: [u16; 3]) -> Vec<u32> {
    let ([opcode, extension, low_half], pc) = (code, registers[PC]);
    let long = |high: u16, low: u16| u32::from(high) << 16 | u32::from(low);
    let relative = |base: u32, offset: i16| base.wrapping_add_signed(offset.into());
    let indexed = |base: u32| {
        let index = registers[usize::from(extension >> 12)];
        let index = if extension & 0x0800 == 0 { index as i16 as u32 } else { index };
        relative(base, (extension as i8).into()).wrapping_add(index)
    };
    let (next, base) = (pc + 2 + 2 * extra_words(opcode), registers[8 + usize::from(opcode & 7)]);
    let branch = relative(pc + 2, if opcode as u8 == 0 { extension as i16 } else { (opcode as i8).into() });
    let places = match opcode {
        // `rts`, then `rte` and `rtr`.
        0x4E75 => vec![long(stack[0], stack[1])],
        0x4E73 | 0x4E77 => vec![long(stack[1], stack[2])],
        // `jsr` and `jmp`, by their addressing modes.
        0x4E80..=0x4EFF => vec![match opcode & 0o77 {
            0o20..=0o27 => base,
            0o50..=0o57 => relative(base, extension as i16),
            0o60..=0o67 => indexed(base),
            0o70 => relative(0, extension as i16),
            0o71 => long(extension, low_half),
            0o72 => relative(pc + 2, extension as i16),
            _ => indexed(pc + 2),
        }],
        // `bra` and `bsr`, then the conditional branches.
        0x6000..=0x61FF => vec![branch],
        0x6200..=0x6FFF => vec![branch, next],
        _ if is_dbcc(opcode) => vec![relative(pc + 2, extension as i16), next],
        _ => vec![next],
    };
    places.into_iter().map(|place| place & super::ADDRESS_MASK).collect()
}

fn is_dbcc(opcode: u16) -> bool {
    opcode & 0xF0F8 == 0x50C8
}

/// How many words of an instruction follow its first.
fn extra_words(opcode: u16) -> u32 {
    let operand = |mode: u16, is_long: bool| match mode & 0o77 {
        0o71 => 2,
        0o74 => 1 + u32::from(is_long),
        0o50..=0o73 => 1,
        _ => 0,
    };
    let (group, size, mode) = (opcode >> 12, opcode >> 6 & 3, opcode >> 3 & 7);
    match group {
        // `movep`, a bit that a register names, a bit by its number, the status register, and other immediates.
        0 if opcode & 0x0138 == 0x0108 => 1,
        0 if opcode & 0x0100 != 0 => operand(opcode, false),
        0 if opcode >> 9 == 4 => 1 + operand(opcode, false),
        0 if opcode & 0o77 == 0o74 => 1,
        0 => operand(0o74, size == 2) + operand(opcode, false),
        // A move's destination has its mode and its register the other way round.
        1..=3 => operand(opcode, group == 2) + operand(opcode >> 3 & 0o70 | opcode >> 9 & 7, false),
        // Of these, only `link` and `stop` have a word. Then `movem`.
        4 if opcode & 0xFFC0 == 0x4E40 => u32::from(matches!(opcode, 0x4E50..=0x4E57 | 0x4E72)),
        4 if opcode & 0xFB80 == 0x4880 && mode >= 2 => 1 + operand(opcode, false),
        4 | 5 => u32::from(is_dbcc(opcode)) + operand(opcode, false),
        6 => u32::from(opcode as u8 == 0),
        // `divs` and `muls` take words, where the others take a long for an address register.
        8 | 0xC => operand(opcode, size == 2),
        9 | 0xB | 0xD => operand(opcode, size == 2 || opcode >> 6 & 7 == 7),
        0xE if size == 3 => operand(opcode, false),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use telson_toolchain::Processor;

    use super::*;

    const ORIGIN: u32 = 0x2_0000;

    /// Where an instruction leads, and where it ends.
    fn run(instruction: &str) -> (Vec<u32>, u32) {
        let mut bytes = Processor::M68000.assemble(&format!("{instruction}\n.byte 0xAB"), ORIGIN).unwrap();
        let end = ORIGIN + bytes.iter().rposition(|&byte| byte == 0xAB).unwrap() as u32;
        bytes.resize(16, 0);
        let word = |place: usize| u16::from_be_bytes([bytes[2 * place], bytes[2 * place + 1]]);
        let mut registers = [0; 18];
        (registers[1], registers[10], registers[PC]) = (0x1_FFFC, 0x3000, ORIGIN);
        (of(&registers, [0, 1, 2].map(word), [1, 2, 4]), end)
    }

    #[test]
    fn plain_instructions_lead_to_their_ends_as_the_assembler_lays_them_out() {
        let all = "movep.w 2(%a0),%d0; btst %d0,#1; bset #1,0x123456; ori.w #1,%sr; addi.l #99,4(%a0); cmpi.b #1,(%a0); \
                   move.l #0x12345,0x123456; move.w #300,2(%a0,%d0); move.b (%a0)+,0x100; link %a6,#-4; stop #0; nop; \
                   movem.l %d2-%d4,8(%sp); ext.l %d0; pea 0x123456; move.w #1,%sr; addq.l #1,2(%a0); seq 0x123456; \
                   moveq #-4,%d0; muls.w #3,%d0; adda.l #0x12345,%a0; cmpa.w #3,%a0; lsl.w 2(%a0); roxr.l #6,%d4";
        for instruction in all.split("; ") {
            let (places, end) = run(instruction);
            assert_eq!(places, [end], "{instruction}");
        }
    }

    #[test]
    fn jumps_lead_to_their_targets() {
        let expected: [(_, &[_]); 9] = [
            ("rts", &[0x1_0002]),
            ("rte", &[0x2_0004]),
            ("jsr (%a2)", &[0x3000]),
            ("jsr 0x123456", &[0x12_3456]),
            ("jmp 8(%a2,%d1.w)", &[0x3004]),
            ("jmp %pc@(2,%d1:l)", &[0x4_0000]),
            ("bsr.w .+400", &[ORIGIN + 400]),
            ("bne.s .-8", &[ORIGIN - 8, ORIGIN + 2]),
            ("dbra %d0,.-8", &[ORIGIN - 8, ORIGIN + 4]),
        ];
        expected.into_iter().for_each(|(instruction, places)| assert_eq!(run(instruction).0, places, "{instruction}"));
    }
}
