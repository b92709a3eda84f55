//! Floats are their bits, and `compiler_builtins` does the arithmetic. GCC never sees one.

use super::function::Writer;
use super::int::{Int, Sign};
use super::{Lowered, unsupported};
use crate::llvm::{Opcode, Predicate};

impl Writer<'_> {
    pub fn float_arithmetic(&mut self, opcode: Opcode, a: Int, b: Int) -> Lowered<Int> {
        let operation = match opcode {
            Opcode::FAdd => "add",
            Opcode::FSub => "sub",
            Opcode::FMul => "mul",
            Opcode::FDiv => "div",
            Opcode::FRem => return self.call_maths("fmod", &[a, b]),
            _ => return Ok(a.xor(&Int::sign_bit(a.bits))),
        };
        let bits = a.bits;
        self.call_library(&format!("__{operation}{}3", float_mode(bits)), &[a, b], bits)
    }

    /// Calls the function that C's `math.h` has for `double`, or its twin for `float`.
    pub fn call_maths(&mut self, name: &str, arguments: &[Int]) -> Lowered<Int> {
        let bits = arguments[0].bits;
        self.call_library(&format!("{name}{}", if bits == 32 { "f" } else { "" }), arguments, bits)
    }

    /// `outcomes` has a bit for each of equal, greater, less and unordered that makes it true.
    pub fn compare_floats(&mut self, outcomes: u32, a: Int, b: Int) -> Lowered<Int> {
        const UNORDERED: u32 = 8;
        if outcomes & UNORDERED != 0 {
            return Ok(self.compare_floats(outcomes ^ 0xF, a, b)?.not());
        }
        // Each routine's result compares with zero as its name says, and never so for a NaN.
        let (routine, predicate) = match outcomes {
            0 => return Ok(Int::constant(1, 0)),
            1 => ("eq", Predicate::Eq),
            2 => ("gt", Predicate::Sgt),
            3 => ("ge", Predicate::Sge),
            4 => ("lt", Predicate::Slt),
            5 => ("le", Predicate::Sle),
            6 => return Ok(self.compare_floats(2, a.clone(), b.clone())?.or(&self.compare_floats(4, a, b)?)),
            _ => ("unord", Predicate::Eq),
        };
        let result = self.call_library(&format!("__{routine}{}2", float_mode(a.bits)), &[a, b], 32)?;
        Ok(result.compare(predicate, &Int::constant(32, 0)))
    }

    /// The result is only defined if it fits.
    pub fn float_to_int(&mut self, sign: Sign, float: Int, bits: u32) -> Lowered<Int> {
        let (width, mode) = integer_mode(bits)?;
        let name = format!("__fix{}{}{mode}", if sign == Sign::Signed { "" } else { "uns" }, float_mode(float.bits));
        Ok(self.call_library(&name, &[float], width)?.resize(bits))
    }

    /// As Rust's `as` does it: the nearest integer that fits, and zero for a NaN.
    pub fn float_to_int_saturating(&mut self, sign: Sign, float: Int, bits: u32) -> Lowered<Int> {
        // The library saturates, to its own width.
        let result = self.float_to_int(sign, float, integer_mode(bits)?.0)?;
        if result.bits == bits {
            return Ok(result);
        }
        let (lowest, highest) = super::intrinsic::limits(sign, bits);
        let too_low = result.is_less(sign, &lowest.extend(sign, result.bits));
        let too_high = highest.extend(sign, result.bits).is_less(sign, &result);
        Ok(too_low.select(&lowest, &too_high.select(&highest, &result.resize(bits))))
    }

    pub fn int_to_float(&mut self, sign: Sign, integer: &Int, bits: u32) -> Lowered<Int> {
        let (width, mode) = integer_mode(integer.bits)?;
        let name = format!("__float{}{mode}{}", if sign == Sign::Signed { "" } else { "un" }, float_mode(bits));
        self.call_library(&name, &[integer.extend(sign, width)], bits)
    }
}

/// How the library's names spell a float of this width.
fn float_mode(bits: u32) -> &'static str {
    if bits == 32 { "sf" } else { "df" }
}

/// The library's narrowest integer that holds `bits` bits, and how its names spell that.
fn integer_mode(bits: u32) -> Lowered<(u32, &'static str)> {
    match bits {
        ..=32 => Ok((32, "si")),
        33..=64 => Ok((64, "di")),
        65..=128 => Ok((128, "ti")),
        _ => unsupported("conversion between a float and", format_args!("i{bits}")),
    }
}

/// Whether `float` is in one of `classes`, the mask of `llvm.is.fpclass`.
pub fn is_class(float: &Int, classes: u64) -> Int {
    let bits = float.bits;
    let fraction_bits = if bits == 32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS } - 1;
    let (least_normal, sign) = (1 << fraction_bits, 1 << (bits - 1));
    let infinity: u64 = sign - least_normal;
    let quiet_nan = infinity + least_normal / 2;
    let constant = |value: u64| Int::from_constant_words(bits, &[value as u32, (value >> 32) as u32]);

    // Each class is a run of bit patterns: a NaN's of either sign, any other's of one.
    let nans = [(infinity + 1, quiet_nan), (quiet_nan, sign)];
    let positive = [(0, 1), (1, least_normal), (least_normal, infinity), (infinity, infinity + 1)];
    let magnitude = float.and(&constant(sign - 1));
    let negated = float.xor(&constant(sign));
    let runs = nans.map(|run| (&magnitude, run)).into_iter();
    let runs =
        runs.chain(positive.into_iter().rev().map(|run| (&negated, run))).chain(positive.map(|run| (float, run)));
    let chosen = runs.enumerate().filter(|(class, _)| classes >> class & 1 != 0);
    chosen.fold(Int::constant(1, 0), |found, (_, (pattern, (start, end)))| {
        found.or(&pattern.subtract(&constant(start)).is_less(Sign::Unsigned, &constant(end - start)))
    })
}
