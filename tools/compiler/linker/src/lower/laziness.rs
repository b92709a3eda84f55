//! Finds the values that are only wanted by one part of a condition such as `a && b`.
//!
//! LLVM works all the parts out first. Written in place, each is skipped once the answer is known, and takes no register.

use std::collections::{HashMap, HashSet};

use super::intrinsic::is_hint;
use super::types::Scalar;
use crate::llvm::{Block, Opcode, Value};

pub fn lazy_values(function: Value) -> HashSet<Value> {
    let mut uses = HashMap::<Value, u32>::new();
    for operand in function.blocks().flat_map(Block::instructions).flat_map(Value::operands) {
        *uses.entry(operand).or_default() += 1;
    }
    let mut lazy = HashSet::new();
    for block in function.blocks() {
        // The operands of later conditions, with nothing before those that could change what a load finds.
        let mut waiting = HashSet::new();
        for instruction in Vec::from_iter(block.instructions()).into_iter().rev() {
            let is_lazy = waiting.contains(&instruction) && uses[&instruction] == 1 && can_wait(instruction);
            if is_lazy {
                lazy.insert(instruction);
            }
            if has_effects(instruction) {
                waiting.clear();
            } else if short_circuits(instruction) || is_lazy && instruction.opcode() != Some(Opcode::Load) {
                waiting.extend(instruction.operands());
            }
        }
    }
    lazy
}

fn bits(value: Value) -> u32 {
    Scalar::of(value.ty()).map_or(u32::MAX, |scalar| scalar.bits)
}

fn short_circuits(instruction: Value) -> bool {
    matches!(instruction.opcode(), Some(Opcode::And | Opcode::Or | Opcode::Select)) && bits(instruction) == 1
}

/// Whether its C is one expression, which names each operand once.
fn can_wait(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::ICmp) => bits(instruction.operand(0)) <= 32,
        Some(Opcode::Add | Opcode::Sub | Opcode::Load) => bits(instruction) <= 32 && !has_effects(instruction),
        _ => short_circuits(instruction),
    }
}

fn has_effects(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::Load) => instruction.is_volatile() || instruction.is_atomic(),
        Some(Opcode::Call) => !instruction.callee().name().strip_prefix("llvm.").is_some_and(is_hint),
        opcode => matches!(opcode, Some(Opcode::Store | Opcode::Fence)),
    }
}
