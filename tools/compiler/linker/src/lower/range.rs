//! How many bits of an integer can matter. LLVM widens freely, but the 68000 multiplies 16 by 16.

use super::int::Sign::{self, Signed, Unsigned};
use super::types::Scalar;
use crate::llvm::{Opcode, Value, ValueKind};

/// How far to look back through the instructions that made a value.
const DEPTH: u32 = 5;

/// A number of low bits from which `value` can be restored by extending them according to `sign`.
pub fn needed_bits(value: Value, sign: Sign) -> u32 {
    search(value, sign, DEPTH)
}

fn search(value: Value, sign: Sign, depth: u32) -> u32 {
    let width = Scalar::of(value.ty()).map_or(u32::MAX, |scalar| scalar.bits);
    let found = match (sign, value.unsigned(), value.signed()) {
        (Unsigned, Some(number), _) => u64::BITS - number.leading_zeros(),
        (Signed, _, Some(number)) => i64::BITS + 1 - (number ^ number >> 63).leading_zeros(),
        _ if depth == 0 || value.kind() != ValueKind::Instruction => width,
        (Unsigned, ..) => from_operands(value, sign, depth - 1).unwrap_or(width),
        (Signed, ..) => from_operands(value, sign, depth - 1).unwrap_or(width).min(search(value, Unsigned, depth) + 1),
    };
    found.min(width)
}

fn from_operands(value: Value, sign: Sign, depth: u32) -> Option<u32> {
    let operand = |index| search(value.operand(index), sign, depth);
    let count = || Some(u32::from(u8::try_from(value.operand(1).unsigned()?).ok()?));
    Some(match (value.opcode()?, sign) {
        (Opcode::ZExt, Signed) if value.extends_non_negative() => operand(0),
        (Opcode::ZExt, Unsigned) | (Opcode::SExt, Signed) | (Opcode::Trunc, _) => operand(0),
        (Opcode::And, Unsigned) => operand(0).min(operand(1)),
        (Opcode::And | Opcode::Or | Opcode::Xor, _) => operand(0).max(operand(1)),
        (Opcode::Add, _) | (Opcode::Sub, Signed) => operand(0).max(operand(1)) + 1,
        (Opcode::Mul, _) => operand(0) + operand(1),
        (Opcode::Shl, _) => operand(0) + count()?,
        (Opcode::LShr, Unsigned) | (Opcode::AShr, Signed) => operand(0).saturating_sub(count().unwrap_or(0)).max(1),
        (Opcode::UDiv, Unsigned) => operand(0),
        (Opcode::URem, Unsigned) | (Opcode::SRem, Signed) => operand(1),
        (Opcode::Select, _) => operand(1).max(operand(2)),
        (Opcode::Phi, _) => value.operands().map(|incoming| search(incoming, sign, depth / 2)).max()?,
        _ => return None,
    })
}
