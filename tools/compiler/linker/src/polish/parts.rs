//! Sets of parts of registers. A byte or a word that is written to a data register leaves the rest of it as it was.

use std::ops::{BitAnd, BitOr, Sub};

/// Three bits for each register, from `d0` to `a7`, and then one for the condition codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Parts(u64);

/// Parts of any one register: its lowest byte, the next byte, and its high word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size(pub u8);

impl Size {
    pub const BYTE: Self = Self(0b001);
    pub const WORD: Self = Self(0b011);
    pub const LONG: Self = Self(0b111);

    pub fn named(suffix: &str) -> Self {
        match suffix {
            "b" => Self::BYTE,
            "w" => Self::WORD,
            _ => Self::LONG,
        }
    }

    /// The parts in which a number has any bit set.
    pub fn of_bits(bits: u32) -> Self {
        Self(u8::from(bits & 0xFF != 0) | u8::from(bits & 0xFF00 != 0) << 1 | u8::from(bits >> 16 != 0) << 2)
    }
}

/// Numbered from `d0` to `a7`, as `movem` and DWARF do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register(pub u8);

impl Register {
    pub const FRAME: Self = Self(14);
    pub const STACK: Self = Self(15);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    pub fn named(operand: &str) -> Option<Self> {
        match operand.as_bytes() {
            b"%fp" => Some(Self::FRAME),
            b"%sp" => Some(Self::STACK),
            &[b'%', b'd', digit @ b'0'..=b'7'] => Some(Self(digit - b'0')),
            &[b'%', b'a', digit @ b'0'..=b'7'] => Some(Self(digit - b'0' + 8)),
            _ => None,
        }
    }

    pub fn is_data(self) -> bool {
        self.0 < 8
    }

    pub fn name(self) -> String {
        format!("%{}{}", if self.is_data() { 'd' } else { 'a' }, self.0 % 8)
    }

    /// An address register is only ever whole.
    pub fn parts(self, size: Size) -> Parts {
        Parts(u64::from(if self.is_data() { size.0 } else { Size::LONG.0 }) << (3 * self.0))
    }

    pub fn whole(self) -> Parts {
        self.parts(Size::LONG)
    }
}

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    /// Apart from the extend bit, which nothing here moves or changes.
    pub const FLAGS: Self = Self(1 << 48);
    /// `d0` and `d1`.
    pub const SCRATCH_DATA: Self = Self(0o77);
    /// What any call may change: those, `a0` and `a1`.
    pub const SCRATCH: Self = Self(0o77 | 0o77 << 24);

    /// Every register that some text names. It is whole, unless a size follows it.
    pub fn named_in(text: &str) -> Self {
        let named = |(start, _)| {
            let size = text.get(start + 3..start + 5).and_then(|suffix| suffix.strip_prefix(['.', ':']));
            Some(Register::named(text.get(start..start + 3)?)?.parts(size.map_or(Size::LONG, Size::named)))
        };
        text.match_indices('%').filter_map(named).fold(Self::NONE, Self::bitor)
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub fn of(self, register: Register) -> Size {
        Size((self.0 >> (3 * register.0)) as u8 & Size::LONG.0)
    }

    /// Those of which it has any part.
    pub fn registers(self) -> impl Iterator<Item = Register> {
        Register::all().filter(move |register| self.meets(register.whole()))
    }
}

impl FromIterator<Register> for Parts {
    fn from_iter<I: IntoIterator<Item = Register>>(registers: I) -> Self {
        registers.into_iter().fold(Self::NONE, |all, register| all | register.whole())
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Parts {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Parts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
