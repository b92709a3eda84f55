//! Lowers LLVM IR: functions to C, and variables straight to assembly.
//!
//! Every value becomes a list of unsigned integers: a float is its bits, and a struct is its
//! members. Only what the program's public symbols reach is lowered, in the order it is reached.

mod arithmetic;
mod assembly;
mod bits;
mod call;
mod constant;
mod control;
mod copy;
mod data;
mod float;
mod frame;
mod function;
mod halves;
mod instruction;
mod int;
mod intrinsic;
mod memory;
mod range;
mod symbols;
mod types;

use std::collections::BTreeSet;
use std::fmt::Display;

pub use symbols::FUNCTION_LABEL;
use symbols::Symbols;
use types::Signature;

use crate::Error;
use crate::inputs::Inputs;
use crate::llvm::ValueKind;

const PRELUDE: &str = concat!(include_str!("prelude.h"), include_str!("wide.h"));

pub struct Program {
    pub c: String,
    /// Goes after the assembly that GCC makes of the C: variables, symbol names and `global_asm!`.
    pub assembly: String,
    pub functions: Vec<FunctionSummary>,
    pub statics: Vec<Static>,
}

/// A variable in RAM.
pub struct Static {
    pub label: String,
    /// Its bytes, and the most that aligning it can add.
    pub room: u32,
}

impl Program {
    /// The readable name of the function that has `label` in the assembly.
    pub fn name_of<'a>(&'a self, label: &'a str) -> &'a str {
        self.functions.iter().find(|function| function.label == label).map_or(label, |function| &function.name)
    }
}

/// What the later steps need to know about a function.
pub struct FunctionSummary {
    pub label: String,
    pub name: String,
    pub public_names: Vec<String>,
    /// Its signature, if its address is taken.
    as_pointer: Option<Signature>,
    calls_through_pointers: BTreeSet<Signature>,
}

impl FunctionSummary {
    #[cfg(test)]
    pub fn labelled(label: &str) -> Self {
        let (label, name) = (label.into(), label.into());
        Self { label, name, public_names: Vec::new(), as_pointer: None, calls_through_pointers: BTreeSet::new() }
    }

    pub fn may_call_through_pointer(&self, callee: &Self) -> bool {
        callee.as_pointer.as_ref().is_some_and(|signature| self.calls_through_pointers.contains(signature))
    }
}

/// IR that cannot be lowered, described so that it can follow the word "uses".
struct Unsupported(String);

type Lowered<T> = Result<T, Unsupported>;

fn unsupported<T>(kind: &str, item: impl Display) -> Lowered<T> {
    Err(Unsupported(format!("the {kind} `{item}`")))
}

pub fn lower(inputs: &Inputs) -> Result<Program, Error> {
    let mut symbols = Symbols::new(inputs)?;
    let (mut declarations, mut definitions, mut assembly) = (String::new(), String::new(), String::new());
    let (mut bodies, mut statics) = (Vec::new(), Vec::new());
    while let Some(symbol) = symbols.next_pending() {
        let blame = |Unsupported(what)| Error::Unsupported { symbol: symbol.name(), what };
        declarations += &symbol.declaration().map_err(blame)?;
        match symbol.value.kind() {
            _ if symbol.value.is_declaration() => {}
            ValueKind::Function => {
                let body = function::lower(&symbol, &mut symbols).map_err(blame)?;
                definitions += &body.c;
                bodies.push((symbol, body));
            }
            _ => {
                assembly += &data::lower(&symbol, &mut symbols).map_err(blame)?;
                statics.extend(data::as_static(&symbol));
            }
        }
    }

    let structs: BTreeSet<_> = symbols.signatures().filter_map(Signature::output_struct).collect();
    let functions = bodies.into_iter().map(|(symbol, body)| FunctionSummary {
        label: symbol.label(),
        name: symbol.name(),
        public_names: symbols.public_names(symbol.value).to_vec(),
        as_pointer: symbols.is_address_taken(symbol.value).then_some(body.signature),
        calls_through_pointers: body.calls_through_pointers,
    });
    Ok(Program {
        c: [PRELUDE.into(), String::from_iter(structs), declarations, definitions].join("\n"),
        assembly: assembly + &symbols.names() + "\t.text\n" + &inputs.assembly(),
        functions: functions.collect(),
        statics,
    })
}
