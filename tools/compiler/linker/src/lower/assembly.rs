//! `asm!`, translated from LLVM's notation to GCC's.

use super::function::Writer;
use super::int::Int;
use super::symbols::quoted;
use super::types::{Scalar, scalars};
use super::{Lowered, unsupported};
use crate::llvm::Value;

/// The line before the text of an `asm!`.
pub const ASSEMBLY_MARK: &str = "| assembly";
/// Starts the comment that ends that text, or a call with arguments in registers: `| operands %d2.w %a0.l => %d0 %d1`.
pub const OPERANDS_MARK: &str = "| operands";

/// The template of such a comment. Each operand is a number or a register, as a template names it.
pub fn operands_comment(read: &[(String, Scalar)], written: &[String]) -> String {
    let sized = |(operand, scalar): &(String, Scalar)| match scalar.bits {
        ..=8 => format!(" {operand}.b"),
        9..=16 => format!(" {operand}.w"),
        _ => format!(" {operand}.l"),
    };
    format!("{OPERANDS_MARK}{} => {}", String::from_iter(read.iter().map(sized)), written.join(" "))
}

impl Writer<'_> {
    pub fn inline_assembly(&mut self, call: Value) -> Lowered<Vec<Int>> {
        let assembly = call.callee();
        let (mut outputs, mut inputs, mut clobbers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut output_types, mut arguments) = (scalars(call.ty())?.into_iter(), call.arguments().into_iter());
        let (mut results, mut read, mut written) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in assembly.constraints().split_terminator(',') {
            let class = constraint.trim_start_matches(['=', '&']);
            let modifiers = &constraint[..constraint.len() - class.len()];
            if let Some(clobbered) = constraint.strip_prefix('~') {
                clobbers.extend(braced(clobbered).filter(|&name| name != "ccr").map(quoted));
            } else if !modifiers.is_empty()
                && let Some(scalar) = output_types.next()
            {
                let (class, variable) = self.register_variable(class, scalar)?;
                written.push(format!("%{}", outputs.len()));
                outputs.push(format!("\"{modifiers}{class}\"({variable})"));
                results.push(scalar.read(&variable));
            } else if let Some(argument) = arguments.next() {
                if !is_constant(class) {
                    read.push((format!("%{}", outputs.len() + inputs.len()), Scalar::of(argument.ty())?));
                }
                inputs.push(self.assembly_input(class, argument)?);
            }
        }

        // Without side effects it may still read memory or trap, so it stays where it is.
        let template = gcc_template(&assembly.template());
        let template = quoted(format!("{ASSEMBLY_MARK}\n\t{template}\n\t{}", operands_comment(&read, &written)));
        let [outputs, inputs, clobbers] = [outputs, inputs, clobbers].map(|list| list.join(", "));
        self.statement(format_args!("asm volatile({template} : {outputs} : {inputs} : {clobbers});"));
        Ok(results)
    }

    fn assembly_input(&mut self, class: &str, argument: Value) -> Lowered<String> {
        let value = self.int(argument)?;
        if is_constant(class) {
            return Ok(format!("\"i\"({value})"));
        }
        let scalar = Scalar::of(argument.ty())?;
        let (class, variable) = self.register_variable(class, scalar)?;
        self.statement(format_args!("{variable} = {};", scalar.write(&value)));
        Ok(format!("\"{class}\"({variable})"))
    }

    /// A variable for one operand, and GCC's constraint for it.
    fn register_variable<'a>(&mut self, class: &'a str, scalar: Scalar) -> Lowered<(&'a str, String)> {
        let ty = scalar.c_type();
        match braced(class) {
            Some(register) => {
                Ok(("r", self.declare(&format!("register {ty}"), &format!(" asm({})", quoted(register)))))
            }
            None if ["r", "d", "a"].contains(&class) || class.parse::<u8>().is_ok() => {
                Ok((class, self.declare(&ty, "")))
            }
            None => unsupported("assembly constraint", class),
        }
    }
}

fn is_constant(class: &str) -> bool {
    class == "s" || class == "i"
}

fn braced(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}')
}

/// LLVM marks operands with `$` and leaves `%` alone. GCC does the opposite.
fn gcc_template(template: &str) -> String {
    let escaped = template.replace('%', "%%");
    let translate = |text: &str| {
        let mut pieces = text.split('$');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |done, piece| match piece.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            Some((operand, rest)) => {
                let (number, modifier) = operand.split_once(':').unwrap_or((operand, ""));
                format!("{done}%{modifier}{number}{rest}")
            }
            None => format!("{done}%{piece}"),
        })
    };
    escaped.split("$$").map(translate).collect::<Vec<_>>().join("$")
}

#[cfg(test)]
mod tests {
    #[test]
    fn templates_change_notation() {
        let template = "move.w %sr,${0}\nlea ${12:c},$1 | $$5";
        assert_eq!(super::gcc_template(template), "move.w %%sr,%0\nlea %c12,%1 | $5");
    }
}
