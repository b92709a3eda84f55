//! One function: its variables, and the state that the other modules add statements to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Display;

use super::convention::{prototype, registers_of};
use super::halves::SplitLoads;
use super::int::Int;
use super::laziness::lazy_values;
use super::symbols::{Symbol, Symbols};
use super::types::{Scalar, Signature, scalars};
use super::{Lowered, Places, unsupported};
use crate::llvm::{Block, Value, ValueKind};

pub struct Body {
    pub c: String,
    pub places: Option<Places>,
    /// Whether it jumps backwards anywhere.
    pub has_loop: bool,
    pub signature: Signature,
    pub calls: BTreeSet<String>,
    pub calls_through_pointers: BTreeSet<Signature>,
}

pub struct Writer<'a> {
    pub symbols: &'a mut Symbols,
    pub signature: Signature,
    pub calls: BTreeSet<String>,
    pub calls_through_pointers: BTreeSet<Signature>,
    pub split_loads: SplitLoads,
    /// These have no variable, and are written out where they are used.
    pub lazy: HashSet<Value>,
    labels: HashMap<Block, usize>,
    /// The C variables of each argument and instruction.
    variables: HashMap<Value, Vec<(Scalar, String)>>,
    declarations: Vec<String>,
    statements: String,
    places: Option<Places>,
}

pub fn lower(symbol: &Symbol, symbols: &mut Symbols) -> Lowered<Body> {
    let function = symbol.value;
    let mut writer = Writer {
        symbols,
        signature: Signature::of_function(function)?,
        calls: BTreeSet::new(),
        calls_through_pointers: BTreeSet::new(),
        split_loads: SplitLoads::new(),
        lazy: lazy_values(function),
        labels: function.blocks().zip(0..).collect(),
        variables: HashMap::new(),
        declarations: Vec::new(),
        statements: String::new(),
        places: Places::of(function),
    };
    let nowhere = writer.line_directive();
    writer.receive_arguments(function)?;
    writer.lay_out_frame(function)?;
    writer.find_split_loads(function);
    for block in function.blocks() {
        writer.statements += &format!("{nowhere}{}:;\n", writer.label(block));
        for instruction in block.instructions() {
            writer.places.iter_mut().for_each(|places| places.enter(instruction));
            writer.instruction(instruction, block)?;
        }
    }

    let Writer { signature, calls, calls_through_pointers, labels, declarations, statements, places, .. } = writer;
    let (name, prototype) = (symbol.name().escape_default().to_string(), prototype(*symbol)?);
    let declarations = String::from_iter(declarations.iter().flat_map(|declaration| [&*nowhere, declaration]));
    let c = format!("\n// {name}.\n{nowhere}static {prototype} {{\n{declarations}{statements}{nowhere}}}\n");
    let has_loop = function.blocks().any(|from| from.successors().iter().any(|to| labels[to] <= labels[&from]));
    Ok(Body { c, places, has_loop, signature, calls, calls_through_pointers })
}

impl Writer<'_> {
    pub fn statement(&mut self, c: impl Display) {
        self.statements += &format!("{}    {c}\n", self.line_directive());
    }

    fn line_directive(&self) -> String {
        self.places.as_ref().map(Places::directive).unwrap_or_default()
    }

    pub fn label(&self, block: Block) -> String {
        format!("block{}", self.labels[&block])
    }

    /// Declares a C variable with a new name. `suffix` follows the name.
    pub fn declare(&mut self, ty: &str, suffix: &str) -> String {
        let name = format!("v{}", self.declarations.len());
        self.declarations.push(format!("    {ty} {name}{suffix};\n"));
        name
    }

    /// Works `value` out now, so that it can be used many times, or after its inputs have changed.
    pub fn keep(&mut self, value: &Int) -> Int {
        self.keep_as(Scalar::integer(value.bits), value)
    }

    pub fn keep_as(&mut self, scalar: Scalar, value: &Int) -> Int {
        let name = self.declare(&scalar.c_type(), "");
        self.statement(format_args!("{name} = {};", scalar.write(value)));
        scalar.read(&name)
    }

    /// Sets the variables of an argument or an instruction.
    pub fn assign(&mut self, target: Value, parts: &[Int]) -> Lowered<()> {
        for ((scalar, name), part) in self.variables(target)?.into_iter().zip(parts) {
            self.statement(format_args!("{name} = {};", scalar.write(part)));
        }
        Ok(())
    }

    /// The scalars of any operand.
    pub fn parts(&mut self, value: Value) -> Lowered<Vec<Int>> {
        let zero = |scalar: Scalar| Int::constant(scalar.bits, 0);
        Ok(match value.kind() {
            ValueKind::Instruction if self.lazy.contains(&value) => self.expression(value)?,
            ValueKind::Argument | ValueKind::Instruction => {
                self.variables(value)?.iter().map(|(scalar, name)| scalar.read(name)).collect()
            }
            ValueKind::Undefined | ValueKind::Null => scalars(value.ty())?.into_iter().map(zero).collect(),
            ValueKind::Integer | ValueKind::Float => {
                let bits = Scalar::of(value.ty())?.bits;
                vec![Int::from_constant_words(bits, &value.words(bits))]
            }
            ValueKind::Aggregate => self.all_parts(value.elements())?,
            ValueKind::Expression => self.expression(value)?,
            ValueKind::Function | ValueKind::Variable | ValueKind::Alias => {
                vec![Int::wrapping(32, self.symbols.take_address(value)?.identifier())]
            }
            ValueKind::Assembly | ValueKind::Other => return unsupported("operand", value),
        })
    }

    pub fn all_parts(&mut self, values: impl IntoIterator<Item = Value>) -> Lowered<Vec<Int>> {
        Ok(values.into_iter().map(|value| self.parts(value)).collect::<Lowered<Vec<_>>>()?.concat())
    }

    /// An operand that is a single scalar.
    pub fn int(&mut self, value: Value) -> Lowered<Int> {
        Scalar::of(value.ty())?;
        Ok(self.parts(value)?.remove(0))
    }

    fn variables(&mut self, value: Value) -> Lowered<Vec<(Scalar, String)>> {
        if !self.variables.contains_key(&value) {
            let named = scalars(value.ty())?.into_iter().map(|scalar| (scalar, self.declare(&scalar.c_type(), "")));
            let named = named.collect();
            self.variables.insert(value, named);
        }
        Ok(self.variables[&value].clone())
    }

    fn receive_arguments(&mut self, function: Value) -> Lowered<()> {
        let received = match registers_of(function)? {
            Some(registers) => self.receive_in_registers(&registers),
            None => (0..).zip(&self.signature.parameters).map(|(n, scalar)| scalar.read(&format!("p{n}"))).collect(),
        };
        let mut received = received.into_iter();
        for (parameter, index) in function.parameters().zip(0..) {
            let mut parts: Vec<_> = received.by_ref().take(scalars(parameter.ty())?.len()).collect();
            if let Some(ty) = function.copied_parameter(index) {
                let copy = self.stack_slot(ty.size(), super::frame::LARGEST_NATURAL_ALIGNMENT);
                self.statement(format_args!("copy_bytes({copy}, {}, {});", parts[0], ty.size()));
                parts = vec![copy];
            }
            self.assign(parameter, &parts)?;
        }
        Ok(())
    }
}
