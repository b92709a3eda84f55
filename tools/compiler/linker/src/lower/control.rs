//! The instructions that end a block.

use super::Lowered;
use super::function::Writer;
use super::int::list;
use super::types::scalars;
use crate::llvm::{Block, Opcode, Predicate, Value};

impl Writer<'_> {
    pub fn return_from(&mut self, instruction: Value) -> Lowered<()> {
        let parts = self.all_parts(instruction.operands())?;
        let output = match parts.len() {
            0 | 1 => list(&parts),
            _ => format!("({}){{{}}}", self.signature.output_type(), list(&parts)),
        };
        self.statement(format_args!("return {output};"));
        Ok(())
    }

    pub fn branch(&mut self, instruction: Value, block: Block) -> Lowered<()> {
        let targets = block.successors();
        if let [if_true, _] = targets[..] {
            let condition = self.int(instruction.operand(0))?;
            let guard = match instruction.usual_condition() {
                Some(usual) => format!("if (__builtin_expect(({condition}) != 0, {}))", u8::from(usual)),
                None => format!("if ({condition})"),
            };
            self.guarded_jump(&guard, block, if_true)?;
        }
        self.jump(block, targets[targets.len() - 1])
    }

    pub fn switch(&mut self, instruction: Value, block: Block) -> Lowered<()> {
        let (value, targets) = (self.int(instruction.operand(0))?, block.successors());
        // C cannot switch on a struct.
        self.statement(if value.is_wide() { "{".into() } else { format!("switch ({value}) {{") });
        for (index, &target) in (0..).zip(&targets).skip(1) {
            let case = self.int(instruction.case(index))?;
            if value.is_wide() {
                self.guarded_jump(&format!("if ({})", value.compare(Predicate::Eq, &case)), block, target)?;
            } else if targets.get(index as usize + 1) == Some(&target) {
                self.statement(format_args!("case {case}:"));
            } else {
                self.guarded_jump(&format!("case {case}:"), block, target)?;
            }
        }
        self.statement("}");
        self.jump(block, targets[0])
    }

    fn guarded_jump(&mut self, guard: &str, from: Block, to: Block) -> Lowered<()> {
        self.statement(format_args!("{guard} {{"));
        self.jump(from, to)?;
        self.statement("}");
        Ok(())
    }

    /// Sets the target's phis and goes there. One phi may read another, so all are read first.
    fn jump(&mut self, from: Block, to: Block) -> Lowered<()> {
        let mut copies = Vec::new();
        for phi in to.instructions().take_while(|instruction| instruction.opcode() == Some(Opcode::Phi)) {
            let parts = self.all_parts(phi.incoming(from))?;
            let kept = scalars(phi.ty())?.into_iter().zip(&parts).map(|(scalar, part)| self.keep_as(scalar, part));
            copies.push((phi, kept.collect::<Vec<_>>()));
        }
        copies.iter().try_for_each(|(phi, parts)| self.assign(*phi, parts))?;
        self.statement(format_args!("goto {};", self.label(to)));
        Ok(())
    }
}
