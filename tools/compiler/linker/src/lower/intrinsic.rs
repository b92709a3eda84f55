//! LLVM's built-in functions.

use super::function::Writer;
use super::int::Int;
use super::int::Sign::{self, Signed, Unsigned};
use super::types::Scalar;
use super::{Lowered, bits, unsupported};
use crate::llvm::{Predicate, Value};

/// These only inform the optimiser.
const HINTS: &[&str] = &["assume", "dbg", "donothing", "experimental.noalias", "lifetime", "prefetch", "sideeffect"];

/// Intrinsics that are functions of `math.h`, with the name that they have there.
const MATHS: &[(&str, &str)] = &[
    ("ceil", "ceil"),
    ("floor", "floor"),
    ("fma", "fma"),
    ("maximum", "fmaximum"),
    ("maximumnum", "fmaximum_num"),
    ("maxnum", "fmax"),
    ("minimum", "fminimum"),
    ("minimumnum", "fminimum_num"),
    ("minnum", "fmin"),
    ("rint", "rint"),
    ("round", "round"),
    ("roundeven", "rint"),
    ("sqrt", "sqrt"),
    ("trunc", "trunc"),
];

pub fn is_hint(name: &str) -> bool {
    HINTS.iter().any(|hint| name.starts_with(hint))
}

impl Writer<'_> {
    /// `name` is what follows `llvm.`, such as `sadd.with.overflow.i16`.
    pub fn intrinsic(&mut self, name: &str, call: Value) -> Lowered<Vec<Int>> {
        let words: Vec<_> = name.split('.').collect();
        let sign = if name.starts_with('s') { Signed } else { Unsigned };
        match words[..] {
            _ if is_hint(name) => {}
            ["trap" | "debugtrap"] => self.statement("asm volatile(\"illegal\");"),
            ["memcpy", ..] => self.copy(call)?,
            ["memmove", ..] => self.copy_overlapping(call)?,
            ["memset", ..] => self.fill(call)?,
            ["sadd" | "uadd" | "ssub" | "usub", "with", "overflow", _] => {
                return Ok(self.add_or_subtract(sign, name.contains("add"), call)?.into());
            }
            ["smul" | "umul", "with", "overflow", _] => return Ok(self.multiply_with_overflow(sign, call)?.into()),
            ["sadd" | "uadd" | "ssub" | "usub", "sat", _] => {
                return Ok(vec![self.saturate(sign, name.contains("add"), call)?]);
            }
            _ => return Ok(vec![self.scalar_intrinsic(&words, sign, call)?]),
        }
        Ok(Vec::new())
    }

    fn scalar_intrinsic(&mut self, words: &[&str], sign: Sign, call: Value) -> Lowered<Int> {
        let unknown = || unsupported("intrinsic", call.callee().name());
        let (Ok(Scalar { bits, .. }), Ok(arguments)) = (Scalar::of(call.ty()), self.all_parts(call.arguments())) else {
            return unknown();
        };
        Ok(match (words[0], &arguments[..]) {
            ("expect", [value, ..]) => value.clone(),
            ("is", [_]) if words[1] == "constant" => Int::constant(1, 0),
            ("is", [float, _]) if let Some(classes) = call.operand(1).unsigned() => {
                super::float::is_class(float, classes)
            }
            ("ptrmask", [pointer, mask]) => pointer.and(mask),
            ("abs", [a, _]) => a.is_negative().select(&Int::constant(bits, 0).subtract(a), a),
            ("smin" | "umin", [a, b]) => a.is_less(sign, b).select(a, b),
            ("smax" | "umax", [a, b]) => a.is_less(sign, b).select(b, a),
            ("scmp" | "ucmp", [a, b]) => {
                let equal_or_greater =
                    a.compare(Predicate::Eq, b).select(&Int::constant(bits, 0), &Int::constant(bits, 1));
                a.is_less(sign, b).select(&Int::all_ones(bits), &equal_or_greater)
            }
            ("ctpop", [a]) => bits::count_ones(a),
            ("ctlz", [a, _]) => bits::leading_zeros(a),
            ("cttz", [a, _]) => bits::trailing_zeros(a),
            ("bswap", [a]) => bits::swap_bytes(a),
            ("bitreverse", [a]) => bits::reverse_bits(a),
            ("fshl", [high, low, count]) => bits::funnel_left(high, low, count),
            ("fshr", [high, low, count]) => bits::funnel_right(high, low, count),
            ("fabs", [a]) => a.and(&Int::sign_bit(bits).not()),
            ("copysign", [a, b]) => a.xor(&a.xor(b).and(&Int::sign_bit(bits))),
            ("fptosi", [a]) => self.float_to_int_saturating(Signed, a.clone(), bits)?,
            ("fptoui", [a]) => self.float_to_int_saturating(Unsigned, a.clone(), bits)?,
            ("powi", _) => self.call_library(if bits == 32 { "__powisf2" } else { "__powidf2" }, &arguments, bits)?,
            (name, _) if let Some((_, function)) = MATHS.iter().find(|(known, _)| *known == name) => {
                self.call_maths(function, &arguments)?
            }
            _ => return unknown(),
        })
    }

    /// The wrapped result, and whether it overflowed.
    fn add_or_subtract(&mut self, sign: Sign, is_addition: bool, call: Value) -> Lowered<[Int; 2]> {
        let (a, b) = (self.int(call.operand(0))?, self.int(call.operand(1))?);
        let result = self.keep(&if is_addition { a.add(&b) } else { a.subtract(&b) });
        let overflowed = match (sign, is_addition) {
            (Unsigned, true) => result.is_less(Unsigned, &a),
            (Unsigned, false) => a.is_less(Unsigned, &b),
            (Signed, true) => result.xor(&a).and(&result.xor(&b)).is_negative(),
            (Signed, false) => result.xor(&a).and(&a.xor(&b)).is_negative(),
        };
        Ok([result, overflowed])
    }

    fn saturate(&mut self, sign: Sign, is_addition: bool, call: Value) -> Lowered<Int> {
        let [result, overflowed] = self.add_or_subtract(sign, is_addition, call)?;
        let (lowest, highest) = limits(sign, result.bits);
        let limit = match sign {
            Signed => result.is_negative().select(&highest, &lowest),
            Unsigned if is_addition => highest,
            Unsigned => lowest,
        };
        Ok(overflowed.select(&limit, &result))
    }

    fn multiply_with_overflow(&mut self, sign: Sign, call: Value) -> Lowered<[Int; 2]> {
        let bits = Scalar::of(call.operand(0).ty())?.bits;
        if bits > 128 {
            return unsupported("intrinsic", call.callee().name());
        }
        let a = self.extended_factor(call.operand(0), sign, 2 * bits)?;
        let b = self.extended_factor(call.operand(1), sign, 2 * bits)?;
        let product = self.keep(&a.times(&b));
        let result = self.keep(&product.resize(bits));
        let overflowed = result.extend(sign, 2 * bits).compare(Predicate::Ne, &product);
        Ok([result, overflowed])
    }
}

/// The lowest and the highest integer of a width.
pub fn limits(sign: Sign, bits: u32) -> (Int, Int) {
    match sign {
        Signed => (Int::sign_bit(bits), Int::sign_bit(bits).not()),
        Unsigned => (Int::constant(bits, 0), Int::all_ones(bits)),
    }
}
