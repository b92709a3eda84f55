//! Arguments in registers, for the functions that only this program's own code calls, and only by name.
//!
//! GCC knows no such convention for the 68000. So the call is an `asm`, and the function starts with one.

use super::Lowered;
use super::assembly::operands_comment;
use super::function::Writer;
use super::int::Int;
use super::symbols::Symbol;
use super::types::{Scalar, Signature, scalars};
use crate::llvm::Value;

/// Those that are not scratch cost a function the saving of them, which all but the smallest need anyway.
const ARGUMENTS: [&str; 9] = ["d0", "d1", "d2", "d3", "d4", "a0", "a1", "a2", "a3"];
/// What any call may change.
const SCRATCH: [&str; 4] = ["d0", "d1", "a0", "a1"];
const RESULTS: [&str; 2] = ["d0", "d1"];
/// Marks the place in a function's assembly where it takes its arguments. The registers follow.
pub const ARGUMENTS_MARK: &str = "| arguments";

/// The register for each word of a function's arguments, and its type, unless they go on the stack.
pub fn registers_of(function: Value) -> Lowered<Option<Vec<(&'static str, Scalar)>>> {
    if !function.has_own_convention() || result_words(&Signature::of_function(function)?).len() > RESULTS.len() {
        return Ok(None);
    }
    let (mut free, mut taken) = (ARGUMENTS.to_vec(), Vec::new());
    for parameter in function.parameters() {
        for word in scalars(parameter.ty())?.into_iter().flat_map(words) {
            let class = if word.is_pointer() { 'a' } else { 'd' };
            let fits = |register: &&str| register.starts_with('d') || word.bits > 8;
            let best = free.iter().position(|register| register.starts_with(class));
            let Some(place) = best.or_else(|| free.iter().position(fits)) else { return Ok(None) };
            taken.push((free.remove(place), word));
        }
    }
    Ok(Some(taken))
}

/// Declares a function in C. Told of arguments that are not on the stack, GCC might use their room.
pub fn prototype(function: Symbol) -> Lowered<String> {
    let mut signature = Signature::of_function(function.value)?;
    if registers_of(function.value)?.is_some() {
        signature.parameters.clear();
    }
    Ok(signature.prototype(&function.identifier()))
}

/// The parts of a scalar that each take a register, lowest first.
fn words(scalar: Scalar) -> Vec<Scalar> {
    if scalar.bits <= 32 { vec![scalar] } else { vec![Scalar::integer(32); scalar.bits.div_ceil(32) as usize] }
}

fn result_words(signature: &Signature) -> Vec<Scalar> {
    signature.outputs.iter().copied().flat_map(words).collect()
}

/// Puts scalars together again from their words.
fn joined(scalars: &[Scalar], mut all: impl Iterator<Item = Int>) -> Vec<Int> {
    let join = |&scalar: &Scalar| Int::from_words(scalar.bits, &Vec::from_iter(all.by_ref().take(words(scalar).len())));
    scalars.iter().map(join).collect()
}

impl Writer<'_> {
    /// The scalars of this function's arguments.
    pub fn receive_in_registers(&mut self, registers: &[(&str, Scalar)]) -> Vec<Int> {
        let variables = Vec::from_iter(registers.iter().map(|&(register, word)| self.bound_to(register, word)));
        let outputs = Vec::from_iter(variables.iter().map(|variable| format!("\"=r\"({variable})"))).join(", ");
        let names = Vec::from_iter(registers.iter().map(|(register, _)| *register)).join(" ");
        self.statement(format_args!("asm volatile(\"{ARGUMENTS_MARK} {names}\" : {outputs});"));
        let kept = registers.iter().zip(&variables).map(|(&(_, word), name)| self.keep_as(word, &word.read(name)));
        let kept = Vec::from_iter(kept);
        joined(&self.signature.parameters, kept.into_iter())
    }

    pub fn call_with_registers(
        &mut self,
        callee: Symbol,
        registers: &[(&str, Scalar)],
        signature: &Signature,
        arguments: &[Int],
    ) -> Vec<Int> {
        if callee.value.has_attribute("cold") || callee.value.has_attribute("noreturn") {
            // As GCC would know from an ordinary call.
            let label = self.declare("u8", "");
            self.statement(format_args!("rare_{label}: __attribute__((cold, unused));"));
        }
        let values =
            arguments.iter().flat_map(|value| if value.bits <= 32 { vec![value.clone()] } else { value.words() });
        let mut inputs = Vec::new();
        for (&(register, word), value) in registers.iter().zip(values) {
            let variable = self.bound_to(register, word);
            self.statement(format_args!("{variable} = {};", word.write(&value)));
            inputs.push(format!("\"r\"({variable})"));
        }

        let results = Vec::from_iter(RESULTS.into_iter().zip(result_words(signature)));
        let (mut outputs, mut clobbers, mut read) = (Vec::new(), vec!["\"memory\"".to_owned()], Vec::new());
        for register in SCRATCH {
            match results.iter().chain(registers).find(|(used, _)| *used == register) {
                Some(&(_, word)) => {
                    let variable = self.bound_to(register, word);
                    outputs.push(format!("\"=r\"({variable})"));
                    read.push((word, variable));
                }
                None => clobbers.push(format!("\"{register}\"")),
            }
        }
        let [outputs, inputs, clobbers] = [outputs, inputs, clobbers].map(|list| list.join(", "));
        let arguments = Vec::from_iter(registers.iter().map(|&(register, word)| (format!("%%{register}"), word)));
        let comment = operands_comment(&arguments, &SCRATCH.map(|register| format!("%%{register}")));
        let label = callee.label();
        self.statement(format_args!("asm volatile(\"jsr {label} {comment}\" : {outputs} : {inputs} : {clobbers});"));

        let mut kept =
            Vec::from_iter(read[..results.len()].iter().map(|(word, name)| self.keep_as(*word, &word.read(name))));
        if signature.outputs.len() == 1 {
            // One long number has its high half in d0.
            kept.reverse();
        }
        joined(&signature.outputs, kept.into_iter())
    }

    fn bound_to(&mut self, register: &str, word: Scalar) -> String {
        self.declare(&format!("register {}", word.c_type()), &format!(" asm(\"{register}\")"))
    }
}
