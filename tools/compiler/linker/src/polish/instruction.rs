//! What one of GCC's instructions reads and writes. One that is not known here reads everything.

use super::parts::{Parts, Register, Size};
use crate::lower::OPERANDS_MARK;

const CONDITIONS: [&str; 14] = ["eq", "ne", "lt", "le", "gt", "ge", "cs", "cc", "ls", "hi", "mi", "pl", "vs", "vc"];

pub struct Instruction<'a> {
    /// Without its size.
    pub name: &'a str,
    pub size: Size,
    /// An instruction with one operand has it as its target.
    pub source: &'a str,
    pub target: &'a str,
    reads: Parts,
    /// What it may change, if it is [plain](Self::is_plain), and otherwise what it is sure to.
    pub writes: Parts,
    /// Whether it is an instruction of GCC's own that is known here, and no call.
    pub is_plain: bool,
}

impl<'a> Instruction<'a> {
    pub fn read(line: &'a str) -> Self {
        let (code, comment) = line.split_at(line.find('|').unwrap_or(line.len()));
        let (mnemonic, operands) = code.trim().split_once(' ').unwrap_or((code.trim(), ""));
        let (name, suffix) = mnemonic.split_once('.').unwrap_or((mnemonic, "l"));
        let (source, target) = split_operands(operands);
        let (size, reads, writes) = (Size::named(suffix), Parts::ALL, Parts::NONE);
        let unknown = Self { name, size, source, target, reads, writes, is_plain: false };
        if let Some((inputs, outputs)) = comment.strip_prefix(OPERANDS_MARK).and_then(|all| all.split_once("=>")) {
            return Self { reads: Parts::named_in(inputs), writes: Parts::named_in(outputs) | Parts::FLAGS, ..unknown };
        }
        match unknown.effect() {
            Some((reads, writes)) => Self { reads, writes, is_plain: name != "jsr", ..unknown },
            None => unknown,
        }
    }

    /// The number of an immediate source.
    pub fn constant(&self) -> Option<i64> {
        self.source.strip_prefix('#')?.parse().ok()
    }

    /// Its target, if that is a data register.
    pub fn data_target(&self) -> Option<Register> {
        Register::named(self.target).filter(|register| register.is_data())
    }

    pub fn is_conditional_jump(&self) -> bool {
        self.name == "dbra" || ["j", "db"].iter().any(|start| is_conditional(self.name, start))
    }

    /// The registers of a `movem` that saves them.
    pub fn saved(&self) -> Option<Parts> {
        let mask = self.constant().filter(|_| self.name == "movem" && self.target == "-(%sp)")?;
        Some(Register::all().filter(|register| mask & 0x8000 >> register.0 != 0).collect())
    }

    /// Those of one that restores them.
    pub fn restored(&self) -> Option<Parts> {
        let mask: u16 = self.target.strip_prefix('#').filter(|_| self.name == "movem")?.parse().ok()?;
        Some(Register::all().filter(|register| mask & 1 << register.0 != 0).collect())
    }

    /// What is wanted before it, if some parts are after it. GCC copies and swaps more of a register than it means to use.
    pub fn wanted_before(&self, after: Parts) -> Parts {
        let only_moves = self.is_plain && !after.meets(Parts::FLAGS);
        let reads = match (self.name, Register::named(self.source), self.data_target()) {
            ("move", Some(from), Some(to)) if only_moves => from.parts(Size(after.of(to).0 & self.size.0)),
            ("swap", _, Some(register)) if only_moves => {
                let Size(wanted) = after.of(register);
                register.parts(Size(
                    if wanted & 0b011 != 0 { 0b100 } else { 0 } | if wanted & 0b100 != 0 { 0b011 } else { 0 },
                ))
            }
            _ => self.reads,
        };
        (after - self.writes) | reads
    }

    fn effect(&self) -> Option<(Parts, Parts)> {
        let &Self { name, size, source, target, .. } = self;
        let read = |operand, size| Register::named(operand).map_or(Parts::named_in(operand), |it| it.parts(size));
        let written = |size| Register::named(target).map_or(Parts::NONE, |register| register.parts(size));
        // A write to memory reads the registers of its address.
        let address = if Register::named(target).is_some() { Parts::NONE } else { Parts::named_in(target) };
        let is_to_address = Register::named(target).is_some_and(|register| !register.is_data());
        let flags = if is_to_address { Parts::NONE } else { Parts::FLAGS };
        let both = read(source, size) | read(target, size);
        Some(match name {
            _ if [source, target].iter().any(|operand| ["%sr", "%ccr", "%usp"].contains(operand)) => return None,
            // Its target has no label of GCC's.
            _ if self.is_conditional_jump() && !target.starts_with(".L") => return None,
            "move" | "moveq" | "clr" | "lea" => (read(source, size) | address, written(size) | flags),
            "sub" if source == target && Register::named(target).is_some() => (Parts::NONE, written(size) | flags),
            "and" if let Some(mask) = self.constant() => {
                (read(target, Size(Size::of_bits(mask as u32).0 & size.0)), written(size) | flags)
            }
            "add" | "addq" | "sub" | "subq" | "and" | "or" | "eor" | "neg" | "not" | "swap" => {
                (both, written(size) | flags)
            }
            "lsl" | "lsr" | "asl" | "asr" | "rol" | "ror" => {
                (read(source, Size::BYTE) | read(target, size), written(size) | flags)
            }
            "subx" if source == target && self.data_target().is_some() => (Parts::FLAGS, written(size) | flags),
            "addx" | "subx" | "negx" => (both | Parts::FLAGS, written(size) | flags),
            "cmp" | "tst" => (both, Parts::FLAGS),
            "ext" => (read(target, Size(size.0 >> 1)), written(size) | flags),
            "mulu" | "muls" => (both, written(Size::LONG) | flags),
            "divu" | "divs" => (both | read(target, Size::LONG), written(Size::LONG) | flags),
            // These set only the zero flag, which is all that GCC then tests.
            "btst" if let Some(bit) = self.constant() => (read(target, Size::of_bits(1 << (bit & 31))), Parts::FLAGS),
            "btst" => (read(source, Size::BYTE) | read(target, size), Parts::FLAGS),
            "bset" | "bclr" | "bchg" => (read(source, Size::BYTE) | read(target, size), written(size) | flags),
            "st" | "sf" => (address, written(Size::BYTE)),
            _ if is_conditional(name, "s") => (address | Parts::FLAGS, written(Size::BYTE)),
            _ if is_conditional(name, "j") => (Parts::FLAGS, Parts::NONE),
            "dbra" => (read(source, Size::WORD), read(source, Size::WORD)),
            "pea" | "jra" | "jmp" | "nop" | "illegal" => (both, Parts::NONE),
            "rts" => (Parts::NONE, Parts::NONE),
            // The place for a large result is in an address register.
            "jsr" => (both | (Parts::SCRATCH - Parts::SCRATCH_DATA), Parts::SCRATCH | Parts::FLAGS),
            "link" | "unlk" => (Register::FRAME.whole(), Register::FRAME.whole()),
            "movem" if self.saved().is_some() => (Parts::NONE, Parts::NONE),
            "movem" => (Parts::named_in(source), self.restored()?),
            _ => return None,
        })
    }
}

fn is_conditional(name: &str, start: &str) -> bool {
    name.strip_prefix(start).is_some_and(|condition| CONDITIONS.contains(&condition))
}

/// At the comma that is in no brackets.
fn split_operands(operands: &str) -> (&str, &str) {
    let is_outside =
        |&(place, _): &(usize, _)| operands[..place].matches('(').count() == operands[..place].matches(')').count();
    let comma = operands.match_indices(',').find(is_outside);
    comma.map_or(("", operands), |(place, _)| (&operands[..place], operands[place + 1..].trim_start()))
}
