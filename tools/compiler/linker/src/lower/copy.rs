//! Copying and filling memory: inline when that is short, else by the routines of `memory.s`.

use super::Lowered;
use super::function::Writer;
use super::int::Int;
use super::memory::Place;
use crate::llvm::Value;

/// Up to this many moves are written in C, where GCC can keep the values in registers.
const MOST_PLAIN_MOVES: usize = 4;
/// Up to this many are written inline at all. A call costs as much as eight.
const MOST_MOVES: usize = 24;

/// The size of a move, as an instruction spells it.
fn suffix(bytes: u32) -> char {
    match bytes {
        1 => 'b',
        2 => 'w',
        _ => 'l',
    }
}

/// The moves, as offset and size, that do a call's work inline, if it has a short, fixed length.
fn moves(call: Value, places: &[&Place]) -> Option<Vec<(u32, u32)>> {
    let is_volatile = call.operand(3).unsigned() != Some(0);
    let length = call.operand(2).unsigned().filter(|&length| length <= 4 * MOST_MOVES as u64 && !is_volatile)?;
    let worst = places.iter().min_by_key(|place| place.is_even)?;
    Some(worst.pieces(length as u32, 4)).filter(|moves| moves.len() <= MOST_MOVES)
}

impl Writer<'_> {
    pub fn copy(&mut self, call: Value) -> Lowered<()> {
        let (to, from) = (self.argument_place(call, 0)?, self.argument_place(call, 1)?);
        match moves(call, &[&to, &from]) {
            None => self.call_routine("copy_bytes", call)?,
            Some(moves) if moves.len() <= MOST_PLAIN_MOVES => {
                for (offset, size) in moves {
                    let (to, from) = (to.after(offset).lvalue(size), from.after(offset).lvalue(size));
                    self.statement(format_args!("{to} = {from};"));
                }
            }
            Some(moves) => self.run_of_moves(&moves, &to, "(%1)+", "+a", &from.address),
        }
        Ok(())
    }

    pub fn copy_overlapping(&mut self, call: Value) -> Lowered<()> {
        let (to, from) = (self.argument_place(call, 0)?, self.argument_place(call, 1)?);
        let Some(moves) = moves(call, &[&to, &from]).filter(|moves| moves.len() <= MOST_PLAIN_MOVES) else {
            return self.call_routine("move_bytes", call);
        };
        let values: Vec<_> = moves.iter().map(|&(offset, size)| self.keep(&from.after(offset).lvalue(size))).collect();
        for ((offset, size), value) in moves.into_iter().zip(values) {
            self.statement(format_args!("{} = {value};", to.after(offset).lvalue(size)));
        }
        Ok(())
    }

    pub fn fill(&mut self, call: Value) -> Lowered<()> {
        let to = self.argument_place(call, 0)?;
        let (Some(moves), Some(byte)) = (moves(call, &[&to]), call.operand(1).unsigned()) else {
            return self.call_routine("fill_bytes", call);
        };
        let pattern = Int::constant(32, u32::from_be_bytes([byte as u8; 4]));
        if moves.len() > MOST_PLAIN_MOVES {
            self.run_of_moves(&moves, &to, "%1", "+d", &pattern);
            return Ok(());
        }
        for (offset, size) in moves {
            self.statement(format_args!("{} = {pattern};", to.after(offset).lvalue(size)));
        }
        Ok(())
    }

    /// Moves with post-increment, which are shorter and faster than the offsets that GCC would use.
    fn run_of_moves(&mut self, moves: &[(u32, u32)], to: &Place, operand: &str, constraint: &str, source: &Int) {
        let code: String =
            moves.iter().map(|&(_, size)| format!("move.{} {operand},(%0)+\\n\\t", suffix(size))).collect();
        let (to, source) = (self.keep(&to.address), self.keep(source));
        self.statement(format_args!(r#"asm volatile("{code}" : "+a"({to}), "{constraint}"({source}) :: "memory");"#));
    }

    fn argument_place(&mut self, call: Value, index: u32) -> Lowered<Place> {
        self.place(call.operand(index), call.argument_alignment(index))
    }

    fn call_routine(&mut self, routine: &str, call: Value) -> Lowered<()> {
        let arguments = self.all_parts(call.operands().take(3))?;
        self.statement(format_args!("{routine}({});", super::int::list(&arguments)));
        Ok(())
    }
}
