//! Sends each instruction to the code that lowers it.

use std::ops::Range;

use super::function::Writer;
use super::int::Int;
use super::int::Sign::{Signed, Unsigned};
use super::types::{Scalar, scalars};
use super::{Lowered, unsupported};
use crate::llvm::{Block, Opcode, Value, ValueKind};

impl Writer<'_> {
    pub fn instruction(&mut self, instruction: Value, block: Block) -> Lowered<()> {
        match instruction.opcode() {
            // The frame's layout and the jumps to this block have set these.
            Some(Opcode::Alloca | Opcode::Phi) => {}
            _ if self.lazy.contains(&instruction) => {}
            Some(Opcode::Ret) => self.return_from(instruction)?,
            Some(Opcode::Br) => self.branch(instruction, block)?,
            Some(Opcode::Switch) => self.switch(instruction, block)?,
            Some(Opcode::Unreachable) => self.statement("__builtin_unreachable();"),
            Some(Opcode::Store) => self.store(instruction)?,
            Some(Opcode::Fence) => self.statement("BARRIER();"),
            _ => {
                let parts = self.expression(instruction)?;
                self.assign(instruction, &parts)?;
            }
        }
        Ok(())
    }

    /// The scalars that an instruction or a constant expression gives.
    pub fn expression(&mut self, value: Value) -> Lowered<Vec<Int>> {
        match value.opcode() {
            Some(Opcode::Call) => self.call(value),
            Some(Opcode::Load) => self.load(value),
            Some(Opcode::Freeze) => self.parts(value.operand(0)),
            Some(Opcode::Select) => {
                let condition = self.int(value.operand(0))?;
                let (if_true, if_false) = (self.parts(value.operand(1))?, self.parts(value.operand(2))?);
                Ok(if_true
                    .iter()
                    .zip(&if_false)
                    .map(|(if_true, if_false)| condition.select(if_true, if_false))
                    .collect())
            }
            Some(Opcode::ExtractValue) => Ok(self.parts(value.operand(0))?[member_range(value)?].to_vec()),
            Some(Opcode::InsertValue) => {
                let mut parts = self.parts(value.operand(0))?;
                parts.splice(member_range(value)?, self.parts(value.operand(1))?);
                Ok(parts)
            }
            Some(opcode) => Ok(vec![self.scalar_expression(opcode, value)?]),
            None => unsupported("instruction", value),
        }
    }

    fn scalar_expression(&mut self, opcode: Opcode, value: Value) -> Lowered<Int> {
        use Opcode::*;
        let bits = Scalar::of(value.ty())?.bits;
        let (first, last) = (value.operand(0), value.operands().last().unwrap_or(value));
        let (a, b) = (self.int(first)?, self.int(last)?);
        Ok(match opcode {
            Add => a.add(&b),
            Sub => a.subtract(&b),
            And => a.and(&b),
            Or => a.or(&b),
            Xor => a.xor(&b),
            Shl => a.shift_left(&self.shift_count(last)?),
            LShr => a.shift_right(Unsigned, &self.shift_count(last)?),
            AShr => a.shift_right(Signed, &self.shift_count(last)?),
            ICmp => a.compare(value.predicate(), &b),
            Mul => self.multiply(first, last)?,
            UDiv | SDiv | URem | SRem => self.divide(opcode, first, last)?,
            Trunc if bits == 16 => self.lowest_half(first)?.unwrap_or(a.resize(bits)),
            // Every `bool` that is loaded comes this way, and needs no mask.
            Trunc if bits == 1 && a.bits == 8 && value.kind() == ValueKind::Instruction && value.drops_only_zeros() => {
                a.renamed(1)
            }
            // Copying the sign takes 4 cycles or none, and clearing the high word takes 16.
            ZExt if (a.bits, bits) == (16, 32)
                && value.kind() == ValueKind::Instruction
                && value.extends_non_negative() =>
            {
                a.extend(Signed, bits)
            }
            Trunc | ZExt | PtrToInt | PtrToAddr | IntToPtr | BitCast => a.resize(bits),
            SExt => a.extend(Signed, bits),
            GetElementPtr => self.element_pointer(value)?,
            FAdd | FSub | FMul | FDiv | FRem | FNeg => self.float_arithmetic(opcode, a, b)?,
            FCmp => self.compare_floats(value.float_outcomes(), a, b)?,
            FpToUi => self.float_to_int(Unsigned, a, bits)?,
            FpToSi => self.float_to_int(Signed, a, bits)?,
            UiToFp => self.int_to_float(Unsigned, &a, bits)?,
            SiToFp => self.int_to_float(Signed, &a, bits)?,
            FpExt => self.call_library("__extendsfdf2", &[a], bits)?,
            FpTrunc => self.call_library("__truncdfsf2", &[a], bits)?,
            _ => return unsupported("instruction", value),
        })
    }
}

/// Which of an aggregate's scalars an `extractvalue` or an `insertvalue` names.
fn member_range(instruction: Value) -> Lowered<Range<usize>> {
    let (mut ty, mut start) = (instruction.operand(0).ty(), 0);
    for &index in instruction.member_path() {
        for (_, earlier) in ty.members().take(index as usize) {
            start += scalars(earlier)?.len();
        }
        ty = ty.member(index).1;
    }
    Ok(start..start + scalars(ty)?.len())
}
