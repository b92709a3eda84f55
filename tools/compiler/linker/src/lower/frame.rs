//! A function's memory on the stack. Locals whose lifetimes never overlap share a slot.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::function::Writer;
use super::int::Int;
use super::{Lowered, unsupported};
use crate::llvm::{Block, Opcode, Value};

/// All that the stack pointer promises.
pub const STACK_ALIGNMENT: u32 = 2;
/// That of `f64`.
pub const LARGEST_NATURAL_ALIGNMENT: u32 = 8;

struct Local {
    alloca: Value,
    size: u32,
}

impl Writer<'_> {
    /// Gives each `alloca` its address.
    pub fn lay_out_frame(&mut self, function: Value) -> Lowered<()> {
        let mut locals = locals(function)?;
        locals.sort_by_key(|local| Reverse(local.size));
        let overlaps = Overlaps::of(function);

        let mut slots: Vec<Vec<Local>> = Vec::new();
        for local in locals {
            let is_free =
                |slot: &&mut Vec<Local>| !slot.iter().any(|other| overlaps.contains(local.alloca, other.alloca));
            match slots.iter_mut().find(is_free) {
                Some(slot) => slot.push(local),
                None => slots.push(vec![local]),
            }
        }
        for slot in slots {
            let alignment = slot.iter().map(|local| local.alloca.alignment()).max().unwrap_or(1);
            let address = [self.stack_slot(slot[0].size, alignment)];
            slot.iter().try_for_each(|local| self.assign(local.alloca, &address))?;
        }
        Ok(())
    }

    /// The address of new memory in the frame.
    pub fn stack_slot(&mut self, size: u32, alignment: u32) -> Int {
        let slack = alignment.saturating_sub(STACK_ALIGNMENT);
        let name =
            self.declare("u8", &format!("[{}] __attribute__((aligned({STACK_ALIGNMENT})))", size.max(1) + slack));
        Int::wrapping(32, if slack == 0 { name } else { format!("{name} + (-(u32){name} & {})", alignment - 1) })
    }
}

fn locals(function: Value) -> Lowered<Vec<Local>> {
    let instructions = function.blocks().flat_map(Block::instructions);
    let local = |alloca: Value| match alloca.operand(0).unsigned() {
        Some(count) => Ok(Local { alloca, size: alloca.allocated_type().size() * count as u32 }),
        None => unsupported("local of unknown size", alloca),
    };
    instructions.filter(|instruction| instruction.opcode() == Some(Opcode::Alloca)).map(local).collect()
}

/// Which locals may be alive at the same time, going by LLVM's lifetime markers.
#[derive(Default)]
struct Overlaps {
    /// A local that is never started lives for the whole call.
    started: HashSet<Value>,
    pairs: HashSet<(Value, Value)>,
}

impl Overlaps {
    fn of(function: Value) -> Self {
        let mut overlaps = Self::default();
        let mut pending: Vec<_> = function.blocks().collect();
        pending.reverse();
        let mut alive_on_entry = HashMap::<Block, HashSet<Value>>::new();
        while let Some(block) = pending.pop() {
            let mut alive = alive_on_entry.get(&block).cloned().unwrap_or_default();
            block.instructions().for_each(|instruction| overlaps.step(instruction, &mut alive));
            for successor in block.successors() {
                let known = alive_on_entry.entry(successor).or_default();
                if !alive.is_subset(known) {
                    known.extend(&alive);
                    pending.push(successor);
                }
            }
        }
        overlaps
    }

    fn step(&mut self, instruction: Value, alive: &mut HashSet<Value>) {
        if instruction.opcode() != Some(Opcode::Call) {
            return;
        }
        let callee = instruction.callee().name();
        if callee.starts_with("llvm.lifetime.start") {
            let local = instruction.operand(0);
            self.pairs.extend(alive.iter().map(|&other| (local, other)));
            self.started.insert(local);
            alive.insert(local);
        } else if callee.starts_with("llvm.lifetime.end") {
            alive.remove(&instruction.operand(0));
        }
    }

    fn contains(&self, a: Value, b: Value) -> bool {
        let both_are_marked = self.started.contains(&a) && self.started.contains(&b);
        !both_are_marked || self.pairs.contains(&(a, b)) || self.pairs.contains(&(b, a))
    }
}
