//! C expressions for integers of any width, with LLVM's wrapping arithmetic.
//!
//! Up to 64 bits they are C's own unsigned types. Wider ones are structs, handled by `wide.h`.

use std::fmt;

use super::types::{Scalar, container};
use crate::llvm::Predicate;

/// An expression without side effects that needs no brackets around it.
#[derive(Clone)]
pub struct Int {
    pub bits: u32,
    c: String,
}

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.c)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Unsigned,
    Signed,
}

/// Making and resizing.
impl Int {
    /// `c` must have the right C type already, with no stray bits.
    pub fn new(bits: u32, c: String) -> Self {
        Self { bits, c }
    }

    /// The low `bits` bits, at most 64, of any C integer expression.
    pub fn wrapping(bits: u32, c: impl fmt::Display) -> Self {
        let ty = Scalar::integer(bits).c_type();
        if bits == container(bits) {
            Self::new(bits, format!("(({ty})({c}))"))
        } else {
            Self::new(bits, format!("(({ty})(({c}) & {:#x}u))", u64::MAX >> (64 - bits)))
        }
    }

    pub fn constant(bits: u32, value: u32) -> Self {
        Self::from_constant_words(bits, &[value])
    }

    /// From 32-bit words, lowest first. Those left out are zero.
    pub fn from_constant_words(bits: u32, words: &[u32]) -> Self {
        let ty = Scalar::integer(bits).c_type();
        if bits > 64 {
            let words: Vec<_> = words.iter().map(|word| format!("{word:#x}u")).collect();
            return Self::new(bits, format!("(({ty}){{{{{}}}}})", words.join(", ")));
        }
        let value = words.iter().rev().fold(0, |value, &word| value << 32 | u64::from(word));
        Self::new(bits, format!("(({ty}){value:#x}u)"))
    }

    /// From one expression for each 32 bits, lowest first, with no stray bits in the last.
    pub fn from_words(bits: u32, words: &[Int]) -> Self {
        match words {
            [only] => only.resize(bits),
            [low, high] => Self::wrapping(bits, format!("(u64){high} << 32 | {low}")),
            _ => Self::new(bits, format!("((wide{}){{{{{}}}}})", words.len(), list(words))),
        }
    }

    /// The number with only its top bit set.
    pub fn sign_bit(bits: u32) -> Self {
        let mut words = vec![0; (bits as usize - 1) / 32];
        words.push(1 << ((bits - 1) % 32));
        Self::from_constant_words(bits, &words)
    }

    pub fn all_ones(bits: u32) -> Self {
        let words = (0..bits).step_by(32).map(|start| u32::MAX >> (start + 32).saturating_sub(bits));
        Self::from_constant_words(bits, &words.collect::<Vec<_>>())
    }

    /// Its 32-bit words, lowest first. Each repeats the expression.
    pub fn words(&self) -> Vec<Int> {
        let word = |index| match self.is_wide() {
            true => Self::new(32, format!("{self}.word[{index}]")),
            false => Self::wrapping(32, if index == 0 { self.to_string() } else { format!("{self} >> 32") }),
        };
        (0..self.bits.div_ceil(32)).map(word).collect()
    }

    /// Cuts it short, or extends it with zeros.
    pub fn resize(&self, bits: u32) -> Self {
        self.extend(Sign::Unsigned, bits)
    }

    /// The same C, for a value that is known to fit fewer bits of the same type.
    pub fn renamed(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    /// Cuts it short, or extends it according to `sign`.
    pub fn extend(&self, sign: Sign, bits: u32) -> Self {
        let is_signed = u8::from(sign == Sign::Signed);
        match (self.is_wide(), bits > 64) {
            _ if bits == self.bits => self.clone(),
            (false, false) => Self::wrapping(bits, self.as_c(sign)),
            (true, false) => Self::wrapping(bits, format!("wide_low({self}.word)")),
            (false, true) => Self::wide(bits, "resize", format!("wide_of({self}).word, {}, {is_signed}", self.bits)),
            (true, true) => Self::wide(bits, "resize", format!("{self}.word, {}, {is_signed}", self.bits)),
        }
    }

    /// A C expression of a signed or an unsigned type. It must have at most 64 bits.
    pub fn as_c(&self, sign: Sign) -> String {
        let width = container(self.bits);
        match width - self.bits {
            _ if sign == Sign::Unsigned => self.to_string(),
            0 => format!("((s{width}){self})"),
            _ if self.bits == 1 => format!("((s8)-{self})"),
            spare => format!("((s{width})((s{width})({self} << {spare}) >> {spare}))"),
        }
    }

    pub fn is_wide(&self) -> bool {
        self.bits > 64
    }

    fn wide(bits: u32, operation: &str, arguments: String) -> Self {
        Self::new(bits, format!("WIDE({}, {operation}, {bits}, {arguments})", Scalar::integer(bits).c_type()))
    }
}

/// Arithmetic. Both operands have the same width.
impl Int {
    pub fn add(&self, other: &Self) -> Self {
        self.binary("+", "add", other)
    }

    pub fn subtract(&self, other: &Self) -> Self {
        self.binary("-", "subtract", other)
    }

    pub fn multiply(&self, other: &Self) -> Self {
        self.binary("*", "multiply", other)
    }

    /// Conditions short-circuit: on a 68000 a branch is cheaper than making a value of a flag.
    pub fn and(&self, other: &Self) -> Self {
        self.binary(if self.bits == 1 { "&&" } else { "&" }, "and", other)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.binary(if self.bits == 1 { "||" } else { "|" }, "or", other)
    }

    pub fn xor(&self, other: &Self) -> Self {
        self.binary("^", "xor", other)
    }

    pub fn not(&self) -> Self {
        self.xor(&Self::all_ones(self.bits))
    }

    pub fn divide(&self, sign: Sign, other: &Self) -> Self {
        self.signed_binary(sign, "/", "divide", other)
    }

    pub fn remainder(&self, sign: Sign, other: &Self) -> Self {
        self.signed_binary(sign, "%", "remainder", other)
    }

    /// `count` may have any width, but must be less than that of the C type.
    pub fn shift_left(&self, count: &Self) -> Self {
        let count = count.resize(count.bits.min(32));
        match self.is_wide() {
            true => Self::wide(self.bits, "shift_left", format!("{self}.word, {count}")),
            false => Self::wrapping(self.bits, format!("{self} << {count}")),
        }
    }

    /// `count` may have any width, but must be less than that of the C type.
    pub fn shift_right(&self, sign: Sign, count: &Self) -> Self {
        let (count, is_signed) = (count.resize(count.bits.min(32)), u8::from(sign == Sign::Signed));
        match self.is_wide() {
            true => Self::wide(self.bits, "shift_right", format!("{self}.word, {count}, {is_signed}")),
            false => Self::wrapping(self.bits, format!("{} >> {count}", self.as_c(sign))),
        }
    }

    fn binary(&self, operator: &str, name: &str, other: &Self) -> Self {
        match self.is_wide() {
            true => Self::wide(self.bits, name, format!("{self}.word, {other}.word")),
            false => Self::wrapping(self.bits, format!("{self} {operator} {other}")),
        }
    }

    fn signed_binary(&self, sign: Sign, operator: &str, name: &str, other: &Self) -> Self {
        let is_signed = u8::from(sign == Sign::Signed);
        match self.is_wide() {
            true => Self::wide(self.bits, name, format!("{self}.word, {other}.word, {is_signed}")),
            false => Self::wrapping(self.bits, format!("{} {operator} {}", self.as_c(sign), other.as_c(sign))),
        }
    }
}

/// Conditions, which have one bit.
impl Int {
    pub fn compare(&self, predicate: Predicate, other: &Self) -> Self {
        use Sign::{Signed, Unsigned};
        let (sign, operator) = match predicate {
            Predicate::Eq => (Unsigned, "=="),
            Predicate::Ne => (Unsigned, "!="),
            Predicate::Ugt => (Unsigned, ">"),
            Predicate::Uge => (Unsigned, ">="),
            Predicate::Ult => (Unsigned, "<"),
            Predicate::Ule => (Unsigned, "<="),
            Predicate::Sgt => (Signed, ">"),
            Predicate::Sge => (Signed, ">="),
            Predicate::Slt => (Signed, "<"),
            Predicate::Sle => (Signed, "<="),
        };
        let (bits, is_signed) = (self.bits, u8::from(sign == Signed));
        let test = match self.is_wide() {
            true => format!("wide_compare({bits}, {self}.word, {other}.word, {is_signed}) {operator} 0"),
            false => format!("{} {operator} {}", self.as_c(sign), other.as_c(sign)),
        };
        Self::new(1, format!("({test})"))
    }

    pub fn is_less(&self, sign: Sign, other: &Self) -> Self {
        self.compare(if sign == Sign::Signed { Predicate::Slt } else { Predicate::Ult }, other)
    }

    pub fn is_negative(&self) -> Self {
        self.is_less(Sign::Signed, &Self::constant(self.bits, 0))
    }

    pub fn is_zero(&self) -> Self {
        self.compare(Predicate::Eq, &Self::constant(self.bits, 0))
    }

    pub fn select(&self, if_true: &Self, if_false: &Self) -> Self {
        let choice = format!("({self} ? {if_true} : {if_false})");
        if if_true.is_wide() { Self::new(if_true.bits, choice) } else { Self::wrapping(if_true.bits, choice) }
    }
}

/// The values with commas between them.
pub fn list(values: &[Int]) -> String {
    values.iter().map(Int::to_string).collect::<Vec<_>>().join(", ")
}
