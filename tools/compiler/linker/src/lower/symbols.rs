//! Finds the definition behind each global, and gives it its names.
//!
//! A definition has a C identifier, a private label in the assembly, and names in the ELF file.
//! Those last are set to the label afterwards, so they can hold any character.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::types::Signature;
use super::{Lowered, Unsupported, convention, unsupported};
use crate::inputs::Inputs;
use crate::llvm::{Module, Value, ValueKind};
use crate::{Error, runtime};

/// How the label of every function starts.
pub const FUNCTION_LABEL: &str = ".Lfunction";
const VARIABLE_LABEL: &str = ".Lvariable";

/// A function or a variable that the program reaches.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub value: Value,
    number: usize,
}

impl Symbol {
    pub fn identifier(self) -> String {
        format!("g{}", self.number)
    }

    pub fn label(self) -> String {
        match self.value.kind() {
            _ if self.value.is_declaration() => self.value.name(),
            ValueKind::Function => format!("{FUNCTION_LABEL}{}", self.number),
            _ => format!("{VARIABLE_LABEL}{}", self.number),
        }
    }

    /// The name in Rust, without the hash.
    pub fn name(self) -> String {
        format!("{:#}", rustc_demangle::demangle(&self.value.name()))
    }

    /// Declares it in C.
    pub fn declaration(self) -> Lowered<String> {
        let (identifier, label) = (self.identifier(), quoted(self.label()));
        if self.value.kind() != ValueKind::Function {
            let constness = if self.value.is_read_only() { "const " } else { "" };
            return Ok(format!("extern {constness}u8 {identifier}[] asm({label});\n"));
        }
        let kept = ["noreturn", "cold"].into_iter().filter(|name| self.value.has_attribute(name));
        let mut attributes: Vec<_> = kept.map(String::from).collect();
        attributes.extend(self.value.section().map(|name| format!("section({})", quoted(name))));
        let storage = if self.value.is_declaration() { "extern" } else { "static __attribute__((used))" };
        let prototype = convention::prototype(self)?;
        Ok(format!("{storage} {prototype} asm({label}) __attribute__(({}));\n", attributes.join(", ")))
    }
}

#[derive(Default)]
pub struct Symbols {
    /// Public definitions, by name.
    definitions: HashMap<String, Value>,
    reached: Vec<Symbol>,
    numbers: HashMap<Value, usize>,
    /// How many of those reached have been handed out to be lowered.
    lowered: usize,
    public_names: HashMap<Value, Vec<String>>,
    /// Those marked `#[used]`.
    retained: HashSet<Value>,
    address_taken: HashSet<Value>,
    signatures: BTreeSet<Signature>,
}

impl Symbols {
    /// Starts from what the program exports, marks `#[used]` or names in `global_asm!`.
    pub fn new(inputs: &Inputs) -> Result<Self, Error> {
        let mut symbols = Self::default();
        symbols.definitions.extend(exports(&inputs.libraries));
        runtime::routines().for_each(|name| _ = symbols.definitions.remove(name));
        symbols.definitions.extend(exports(&inputs.program));

        let used = used(&inputs.program);
        let mut roots: Vec<_> =
            exports(&inputs.program).chain(used.iter().map(|&value| (value.name(), value))).collect();
        roots.sort_by(|(left, _), (right, _)| left.cmp(right));
        roots.dedup();
        let assembly = inputs.assembly();
        for (name, value) in roots {
            let blame = |Unsupported(what)| Error::Unsupported { symbol: name.clone(), what };
            let definition = symbols.reach(value).map_err(blame)?.value;
            if used.contains(&value) {
                symbols.retained.insert(definition);
            }
            if !definition.is_declaration() && (value.is_public() || assembly.contains(&name)) {
                symbols.public_names.entry(definition).or_default().push(name);
            }
        }
        Ok(symbols)
    }

    /// Follows a global to its definition, if any input has one, and has that lowered.
    pub fn reach(&mut self, global: Value) -> Lowered<Symbol> {
        match global.kind() {
            ValueKind::Alias => return self.reach(global.operand(0)),
            ValueKind::Function | ValueKind::Variable => {}
            _ => return unsupported("alias of", global),
        }
        if let Some(definition) = self.named(&global.name()).filter(|_| global.is_declaration()) {
            return self.reach(definition);
        }
        let number = *self.numbers.entry(global).or_insert(self.reached.len());
        if number == self.reached.len() {
            self.reached.push(Symbol { value: global, number });
            if global.kind() == ValueKind::Function {
                self.note_signature(&Signature::of_function(global)?);
            }
        }
        Ok(self.reached[number])
    }

    /// Like [`reach`](Self::reach), for any use but a direct call.
    pub fn take_address(&mut self, global: Value) -> Lowered<Symbol> {
        self.reach(global).inspect(|symbol| _ = self.address_taken.insert(symbol.value))
    }

    pub fn named(&self, name: &str) -> Option<Value> {
        self.definitions.get(name).copied()
    }

    pub fn next_pending(&mut self) -> Option<Symbol> {
        self.reached.get(self.lowered).copied().inspect(|_| self.lowered += 1)
    }

    pub fn note_signature(&mut self, signature: &Signature) {
        self.signatures.insert(signature.clone());
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.signatures.iter()
    }

    pub fn public_names(&self, definition: Value) -> &[String] {
        self.public_names.get(&definition).map_or(&[], Vec::as_slice)
    }

    pub fn is_retained(&self, definition: Value) -> bool {
        self.retained.contains(&definition)
    }

    pub fn is_address_taken(&self, definition: Value) -> bool {
        self.address_taken.contains(&definition)
    }

    /// Assembly that gives each definition its names in the ELF file.
    pub fn names(&self) -> String {
        let mut taken: HashMap<_, _> = self.public_names.values().flatten().map(|name| (name.clone(), 1)).collect();
        let mut assembly = String::new();
        for &symbol in self.reached.iter().filter(|symbol| !symbol.value.is_declaration()) {
            let public_names = self.public_names(symbol.value);
            for name in public_names {
                assembly += &define(name, symbol);
                // GNU ld would read an `@` in a global name, such as defmt's, as a version.
                if !name.contains('@') {
                    assembly += &format!("\t.globl {}\n", quoted_name(name));
                }
            }
            let name = symbol.name();
            let is_anonymous = symbol.value.kind() == ValueKind::Variable && name == symbol.value.name();
            if public_names.is_empty() && !is_anonymous {
                // Instances of one generic function differ only in their hashes.
                let count = taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                assembly += &define(&if *count == 1 { name } else { format!("{name} #{count}") }, symbol);
            }
        }
        assembly
    }
}

fn exports(modules: &[Module]) -> impl Iterator<Item = (String, Value)> {
    let globals = modules.iter().flat_map(|module| module.globals());
    globals.filter(|global| global.is_public() && !global.is_declaration()).map(|global| (global.name(), global))
}

fn used(modules: &[Module]) -> Vec<Value> {
    let globals = modules.iter().flat_map(|module| module.globals());
    let lists = globals.filter(|global| ["llvm.used", "llvm.compiler.used"].contains(&&*global.name()));
    lists.flat_map(|list| list.operand(0).elements()).collect()
}

fn define(name: &str, symbol: Symbol) -> String {
    format!("\t.set {}, {}\n", quoted_name(name), symbol.label())
}

/// The assembler knows only two escapes in the name of a symbol.
fn quoted_name(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A string that C and the assembler both read as `bytes`.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::from('"');
    for &byte in bytes.as_ref() {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => text.push(byte.into()),
            _ => text.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)].map(char::from)),
        }
    }
    text + "\""
}
