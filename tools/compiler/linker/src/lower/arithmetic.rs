//! Multiplication and division, each by the narrowest instruction or routine that is exact, and the counts of shifts.

use super::Lowered;
use super::function::Writer;
use super::int::Int;
use super::int::Sign::{self, Signed, Unsigned};
use super::range::needed_bits;
use crate::llvm::{Opcode, Value};

/// Up to this many shifts and adds, GCC multiplies by a constant without a call.
const MOST_TERMS: u32 = 4;

/// A factor, with the bits that it needs as an unsigned and as a signed number.
pub struct Factor {
    value: Int,
    unsigned_bits: u32,
    signed_bits: u32,
    constant: Option<i64>,
}

impl Factor {
    pub fn constant(number: u32) -> Self {
        let unsigned_bits = u32::BITS - number.leading_zeros();
        let constant = Some(i64::from(number as i32));
        Self { value: Int::constant(32, number), unsigned_bits, signed_bits: unsigned_bits + 1, constant }
    }

    fn fits(&self, sign: Sign, bits: u32) -> bool {
        bits >= if sign == Signed { self.signed_bits } else { self.unsigned_bits }
    }

    pub fn times(&self, other: &Self) -> Int {
        let (a, b, bits) = (&self.value, &other.value, self.value.bits);
        let both_fit = |sign, bits| self.fits(sign, bits) && other.fits(sign, bits);
        let call = |helper, a: &Int, b: &Int| Int::wrapping(bits, format!("{helper}({a}, {b})"));
        let narrowed = |sign| a.resize(16).extend(sign, bits);
        match other.constant {
            _ if bits <= 16 || bits > 64 => a.multiply(b),
            // GCC weighs shifts and adds against one instruction, once it sees that one would do.
            Some(_) if bits == 32 && both_fit(Unsigned, 16) => narrowed(Unsigned).multiply(b),
            Some(_) if bits == 32 && both_fit(Signed, 16) => narrowed(Signed).multiply(b),
            Some(number) if terms(number) <= if bits > 32 { 1 } else { MOST_TERMS } => a.multiply(b),
            _ if both_fit(Unsigned, 16) => call("multiply_u16", a, b),
            _ if both_fit(Signed, 16) => call("(s32)multiply_s16", a, b),
            _ if bits <= 32 && other.fits(Unsigned, 16) => call("multiply_32_by_u16", a, b),
            _ if bits <= 32 && self.fits(Unsigned, 16) => call("multiply_32_by_u16", b, a),
            _ if bits <= 32 => call("multiply_32", a, b),
            _ if both_fit(Unsigned, 32) => call("multiply_u32", a, b),
            _ if both_fit(Signed, 32) => call("multiply_s32", a, b),
            _ => a.multiply(b),
        }
    }
}

/// The fewest powers of two that give `number` when added and subtracted.
fn terms(number: i64) -> u32 {
    let magnitude = u128::from(number.unsigned_abs());
    (magnitude ^ (3 * magnitude)).count_ones()
}

impl Writer<'_> {
    pub fn multiply(&mut self, a: Value, b: Value) -> Lowered<Int> {
        Ok(self.factor(a)?.times(&self.factor(b)?))
    }

    fn factor(&mut self, value: Value) -> Lowered<Factor> {
        let (unsigned_bits, signed_bits) = (needed_bits(value, Unsigned), needed_bits(value, Signed));
        Ok(Factor { value: self.int(value)?, unsigned_bits, signed_bits, constant: value.signed() })
    }

    /// `value` extended, or cut short, to `bits` bits.
    pub fn extended_factor(&mut self, value: Value, sign: Sign, bits: u32) -> Lowered<Factor> {
        let mut factor = self.factor(value)?;
        let width = factor.value.bits;
        match sign {
            Signed if factor.unsigned_bits == width => factor.unsigned_bits = bits,
            Unsigned => factor.signed_bits = factor.unsigned_bits + 1,
            Signed => {}
        }
        Ok(Factor { value: factor.value.extend(sign, bits), ..factor })
    }

    /// A count that C can shift by. Where one is too large, LLVM only leaves the result unspecified, and may shift before
    /// the test that guards against that. In C the whole program would be undefined.
    pub fn shift_count(&mut self, count: Value) -> Lowered<Int> {
        let c = self.int(count)?;
        // C shifts nothing narrower than 32 bits, and `wide.h` takes any count.
        let most: u32 = if c.bits <= 32 { 31 } else { 63 };
        let is_defined = c.is_wide() || needed_bits(count, Unsigned) <= most.count_ones();
        Ok(if is_defined { c } else { c.resize(c.bits.min(32)).and(&Int::constant(c.bits.min(32), most)) })
    }

    pub fn divide(&mut self, opcode: Opcode, dividend: Value, divisor: Value) -> Lowered<Int> {
        let sign = if matches!(opcode, Opcode::SDiv | Opcode::SRem) { Signed } else { Unsigned };
        let wants_quotient = matches!(opcode, Opcode::UDiv | Opcode::SDiv);
        let (a, b) = (self.int(dividend)?, self.int(divisor)?);
        let (bits, width) = (a.bits, division_width(sign, a.bits, dividend, divisor));
        let (a, b) = (a.extend(sign, width), b.extend(sign, width));
        let result = match width {
            16 if sign == Signed && divisor.signed().is_none() => {
                let half = if wants_quotient { "" } else { " >> 16" };
                Int::wrapping(16, format!("divide_s16({}, {b}){half}", a.as_c(Signed)))
            }
            64 if !divisor.signed().is_some_and(|number| number.unsigned_abs().is_power_of_two() && number > 0) => {
                let prefix = if sign == Signed { "" } else { "u" };
                let operation = if wants_quotient { "div" } else { "mod" };
                self.call_library(&format!("__{prefix}{operation}di3"), &[a, b], 64)?
            }
            _ if wants_quotient => a.divide(sign, &b),
            _ => a.remainder(sign, &b),
        };
        Ok(result.extend(sign, bits))
    }
}

/// The least of 16, 32 and 64 bits in which the division gives the same result, else `bits`.
fn division_width(sign: Sign, bits: u32, dividend: Value, divisor: Value) -> u32 {
    // The lowest number divided by -1 needs one bit more.
    let may_grow = sign == Signed && divisor.signed().is_none_or(|number| number == -1);
    let needed = (needed_bits(dividend, sign) + u32::from(may_grow)).max(needed_bits(divisor, sign)).min(bits);
    [16, 32, 64].into_iter().find(|&width| needed <= width).unwrap_or(bits)
}
