//! Follows 16-bit values into and out of wider ones.
//!
//! LLVM packs a struct of words, such as a point or a rectangle, into one integer and shifts its members out
//! again. A 68000 does better to move each word by itself.

use std::collections::HashMap;

use super::Lowered;
use super::function::Writer;
use super::int::Int;
use super::memory::Place;
use super::types::Scalar;
use crate::llvm::{Opcode, Value, ValueKind};

/// How far to look back through the instructions that made a value.
const DEPTH: u32 = 8;

/// Where 16 bits of an integer come from.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Constant(u16),
    /// Those of another value, counted from its lowest.
    Of(Value, usize),
}

/// The C variables that stand in for each load which is only ever taken apart, lowest half first.
pub type SplitLoads = HashMap<Value, Vec<String>>;

impl Writer<'_> {
    pub fn find_split_loads(&mut self, function: Value) {
        let instructions = || function.blocks().flat_map(|block| block.instructions());
        let mut is_only_split = HashMap::new();
        for user in instructions() {
            for operand in user.operands().filter(|operand| operand.opcode() == Some(Opcode::Load)) {
                *is_only_split.entry(operand).or_insert(true) &= takes_apart(user);
            }
        }
        for load in instructions().filter(|load| is_only_split.get(load) == Some(&true) && is_plain(*load)) {
            let names = (0..half_count(load).unwrap_or(0)).map(|_| self.declare("u16", "")).collect();
            self.split_loads.insert(load, names);
        }
    }

    /// GCC drops whichever of these reads, and of the whole one, turn out not to be used.
    pub fn load_halves(&mut self, load: Value, place: &Place) {
        for (name, index) in self.split_loads.get(&load).cloned().unwrap_or_default().iter().rev().zip(0..) {
            self.statement(format_args!("{name} = {};", place.after(2 * index).lvalue(2)));
        }
    }

    /// Stores a value that was only put together to be stored, and says whether it was one.
    pub fn store_halves(&mut self, store: Value, place: &Place) -> Lowered<bool> {
        let value = store.operand(0);
        let halves = halves_of(value, DEPTH).filter(|halves| {
            let is_narrow = |half: &Half| !matches!(*half, Half::Of(whole, _) if whole == value);
            is_plain(store) && value.opcode() == Some(Opcode::Or) && halves.iter().all(is_narrow)
        });
        for (&half, index) in halves.iter().flatten().rev().zip(0..) {
            let half = self.half(half)?;
            self.statement(format_args!("{} = {half};", place.after(2 * index).lvalue(2)));
        }
        Ok(halves.is_some())
    }

    /// The lowest 16 bits of `value`, if it is made of whole halves.
    pub fn lowest_half(&mut self, value: Value) -> Lowered<Option<Int>> {
        halves_of(value, DEPTH).map(|halves| self.half(halves[0])).transpose()
    }

    fn half(&mut self, half: Half) -> Lowered<Int> {
        Ok(match half {
            Half::Constant(number) => Int::constant(16, number.into()),
            Half::Of(whole, index) => match self.split_loads.get(&whole).and_then(|names| names.get(index)) {
                Some(name) => Int::new(16, name.clone()),
                None => {
                    let word = &self.int(whole)?.words()[index / 2];
                    if index % 2 == 0 { word.resize(16) } else { Int::new(16, format!("high_half({word})")) }
                }
            },
        })
    }
}

fn is_plain(access: Value) -> bool {
    access.alignment() > 1 && !access.is_volatile() && !access.is_atomic()
}

fn half_count(value: Value) -> Option<usize> {
    let bits = Scalar::of(value.ty()).ok()?.bits;
    matches!(bits, 16 | 32 | 48 | 64).then_some(bits as usize / 16)
}

/// How many halves a shift moves by, if that is a whole number.
fn halves_shifted(shift: Value) -> Option<usize> {
    shift.operand(1).unsigned().filter(|count| count % 16 == 0 && *count < 64).map(|count| count as usize / 16)
}

fn takes_apart(user: Value) -> bool {
    match user.opcode() {
        Some(Opcode::Trunc) => half_count(user) == Some(1),
        Some(Opcode::LShr) => halves_shifted(user).is_some(),
        _ => false,
    }
}

/// The halves of an integer, lowest first.
fn halves_of(value: Value, depth: u32) -> Option<Vec<Half>> {
    let count = half_count(value)?;
    let traced = match value.unsigned() {
        Some(number) => Some((0..count).map(|index| Half::Constant((number >> (16 * index)) as u16)).collect()),
        None if depth > 0 && value.kind() == ValueKind::Instruction => traced(value, count, depth - 1),
        None => None,
    };
    Some(traced.unwrap_or_else(|| (0..count).map(|index| Half::Of(value, index)).collect()))
}

fn traced(value: Value, count: usize, depth: u32) -> Option<Vec<Half>> {
    use Half::Constant;
    let operand = |index| halves_of(value.operand(index), depth);
    let combined = |pick: fn(Half, Half) -> Option<Half>| -> Option<Vec<Half>> {
        operand(0)?.into_iter().zip(operand(1)?).map(|(a, b)| pick(a, b).or_else(|| pick(b, a))).collect()
    };
    let mut halves = match value.opcode()? {
        Opcode::ZExt | Opcode::Trunc => operand(0)?,
        Opcode::Shl => [vec![Constant(0); halves_shifted(value)?], operand(0)?].concat(),
        Opcode::LShr => operand(0)?.get(halves_shifted(value)?..)?.to_vec(),
        Opcode::Or => combined(|a, b| (a == Constant(0)).then_some(b))?,
        Opcode::And => combined(|a, b| match a {
            Constant(0) => Some(a),
            Constant(u16::MAX) => Some(b),
            _ => None,
        })?,
        _ => return None,
    };
    halves.resize(count, Constant(0));
    Some(halves)
}
