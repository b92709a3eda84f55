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
mod convention;
mod copy;
mod data;
mod float;
mod frame;
mod function;
mod halves;
mod heat;
mod instruction;
mod int;
mod intrinsic;
mod laziness;
mod memory;
mod places;
mod range;
mod symbols;
mod types;

use std::collections::BTreeSet;
use std::fmt::Display;

pub use assembly::{ASSEMBLY_MARK, OPERANDS_MARK};
pub use convention::ARGUMENTS_MARK;
pub use places::Places;
use symbols::Symbols;
pub use symbols::{FUNCTION_LABEL, quoted};
use types::Signature;

use crate::Error;
use crate::inputs::Inputs;
use crate::llvm::ValueKind;

const PRELUDE: &str = concat!(include_str!("prelude.h"), include_str!("wide.h"));

pub struct Program {
    /// The C that comes before the functions.
    header: String,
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
    /// The C of some functions, which declares the others.
    pub fn c(&self, is_wanted: impl Fn(&FunctionSummary) -> bool) -> String {
        let wanted = self.functions.iter().filter(|function| is_wanted(function));
        wanted.fold(self.header.clone(), |c, function| c + &function.c)
    }

    /// The readable name of the function that has `label` in the assembly.
    pub fn name_of<'a>(&'a self, label: &'a str) -> &'a str {
        self.functions.iter().find(|function| function.label == label).map_or(label, |function| &function.name)
    }
}

/// What the later steps need to know about a function.
#[derive(Default)]
pub struct FunctionSummary {
    pub label: String,
    pub name: String,
    pub public_names: Vec<String>,
    /// Where its C comes from, if the Rust was compiled with line tables.
    pub places: Option<Places>,
    pub never_returns: bool,
    c: String,
    is_marked_cold: bool,
    has_loop: bool,
    /// The labels of those that it calls by name.
    pub calls: BTreeSet<String>,
    /// Its signature, if its address is taken.
    as_pointer: Option<Signature>,
    calls_through_pointers: BTreeSet<Signature>,
}

impl FunctionSummary {
    #[cfg(test)]
    pub fn labelled(label: &str) -> Self {
        Self { label: label.into(), name: label.into(), ..Self::default() }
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
    let (mut declarations, mut assembly) = (String::new(), String::new());
    let (mut bodies, mut statics) = (Vec::new(), Vec::new());
    while let Some(symbol) = symbols.next_pending() {
        let blame = |Unsupported(what)| Error::Unsupported { symbol: symbol.name(), what };
        declarations += &symbol.declaration().map_err(blame)?;
        match symbol.value.kind() {
            _ if symbol.value.is_declaration() => {}
            ValueKind::Function => bodies.push((symbol, function::lower(&symbol, &mut symbols).map_err(blame)?)),
            _ => {
                assembly += &data::lower(&symbol, &mut symbols).map_err(blame)?;
                statics.extend(data::as_static(&symbol));
            }
        }
    }

    let structs: BTreeSet<_> = symbols.signatures().filter_map(Signature::output_struct).collect();
    let identifiers = Vec::from_iter(bodies.iter().map(|(symbol, _)| symbol.identifier()));
    let functions = Vec::from_iter(bodies.into_iter().map(|(symbol, body)| FunctionSummary {
        label: symbol.label(),
        name: symbol.name(),
        public_names: symbols.public_names(symbol.value).to_vec(),
        places: body.places,
        never_returns: symbol.value.has_attribute("noreturn"),
        c: body.c,
        is_marked_cold: symbol.value.has_attribute("cold"),
        has_loop: body.has_loop,
        calls: body.calls,
        as_pointer: symbols.is_address_taken(symbol.value).then_some(body.signature),
        calls_through_pointers: body.calls_through_pointers,
    }));
    for (name, _) in identifiers.iter().zip(heat::cold(&functions)).filter(|&(_, is_cold)| is_cold) {
        declarations += &format!("static __typeof__({name}) {name} __attribute__((cold));\n");
    }
    Ok(Program {
        header: [PRELUDE.into(), String::from_iter(structs), declarations].join("\n"),
        assembly: assembly + &symbols.names() + "\t.text\n" + &inputs.assembly(),
        functions,
        statics,
    })
}
