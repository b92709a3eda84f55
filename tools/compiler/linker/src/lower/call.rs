//! Calls: to functions, through pointers, and to `compiler_builtins`.

use super::convention::registers_of;
use super::function::Writer;
use super::int::{Int, list};
use super::types::{Scalar, Signature};
use super::{Lowered, unsupported};
use crate::llvm::{Value, ValueKind};

impl Writer<'_> {
    pub fn call(&mut self, call: Value) -> Lowered<Vec<Int>> {
        let callee = call.callee();
        if callee.kind() == ValueKind::Assembly {
            return self.inline_assembly(call);
        }
        if let Some(name) = callee.name().strip_prefix("llvm.") {
            return self.intrinsic(name, call);
        }
        let signature = Signature::new(call.callee_type(), call.arguments())?;
        let arguments = self.all_parts(call.arguments())?;
        self.call_value(callee, &signature, &arguments)
    }

    /// Calls a function of `compiler_builtins` that returns `bits` bits.
    pub fn call_library(&mut self, name: &str, arguments: &[Int], bits: u32) -> Lowered<Int> {
        let Some(function) = self.symbols.named(name) else { return unsupported("missing library routine", name) };
        let parameters = arguments.iter().map(|argument| Scalar::integer(argument.bits)).collect();
        let signature = Signature { parameters, outputs: vec![Scalar::integer(bits)] };
        Ok(self.call_value(function, &signature, arguments)?.remove(0))
    }

    fn call_value(&mut self, callee: Value, signature: &Signature, arguments: &[Int]) -> Lowered<Vec<Int>> {
        let address = match callee.kind() {
            ValueKind::Function | ValueKind::Alias => {
                let symbol = self.symbols.reach(callee)?;
                self.calls.insert(symbol.label());
                if let Some(registers) = registers_of(symbol.value)? {
                    return Ok(self.call_with_registers(symbol, &registers, signature, arguments));
                }
                symbol.identifier()
            }
            _ => {
                self.calls_through_pointers.insert(signature.clone());
                self.int(callee)?.to_string()
            }
        };
        self.symbols.note_signature(signature);
        let call = format!("(({}){address})({})", signature.prototype("(*)"), list(arguments));
        if signature.outputs.is_empty() {
            self.statement(format_args!("{call};"));
            return Ok(Vec::new());
        }

        let result = self.declare(&signature.output_type(), "");
        self.statement(format_args!("{result} = {call};"));
        Ok(match signature.outputs[..] {
            [only] => vec![only.read(&result)],
            ref several => (0..).zip(several).map(|(n, scalar)| scalar.read(&format!("{result}.m{n}"))).collect(),
        })
    }
}
