//! The C types of values and functions.

use super::int::Int;
use super::{Lowered, unsupported};
use crate::llvm::{Type, TypeKind, Value};

/// `u128::carrying_mul` is the source of the widest integers.
const WIDEST: u32 = 256;

/// A part of a value that is one C variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scalar {
    pub bits: u32,
    /// GCC makes better loops, and picks address registers, when it knows.
    is_pointer: bool,
}

impl Scalar {
    pub fn integer(bits: u32) -> Self {
        Self { bits, is_pointer: false }
    }

    pub fn of(ty: Type) -> Lowered<Self> {
        match ty.kind() {
            TypeKind::Integer(bits @ ..=WIDEST) | TypeKind::Float(bits) => Ok(Self::integer(bits)),
            TypeKind::Pointer => Ok(Self { bits: 32, is_pointer: true }),
            _ => unsupported("type", ty),
        }
    }

    pub fn is_pointer(self) -> bool {
        self.is_pointer
    }

    /// The smallest C type that holds it. Bits to spare are always zero.
    pub fn c_type(self) -> String {
        match self.bits {
            _ if self.is_pointer => "pointer".into(),
            1 => "_Bool".into(),
            bits @ ..=64 => format!("u{}", container(bits)),
            bits => format!("wide{}", bits.div_ceil(32)),
        }
    }

    /// The value of a C expression of [this type](Self::c_type).
    pub fn read(self, c: &str) -> Int {
        Int::new(self.bits, if self.is_pointer { format!("((u32){c})") } else { c.into() })
    }

    /// `value` as a C expression of [this type](Self::c_type).
    pub fn write(self, value: &Int) -> String {
        if self.is_pointer { format!("(pointer){value}") } else { value.to_string() }
    }
}

/// The width of the C integer that holds `bits` bits, up to 64.
pub fn container(bits: u32) -> u32 {
    bits.next_power_of_two().max(8)
}

/// The scalars that make up a value of type `ty`, each with its offset in memory.
pub fn layout(ty: Type) -> Lowered<Vec<(u32, Scalar)>> {
    match ty.kind() {
        TypeKind::Void => Ok(Vec::new()),
        TypeKind::Struct | TypeKind::Array => {
            let mut parts = Vec::new();
            for (start, member) in ty.members() {
                parts.extend(layout(member)?.into_iter().map(|(offset, scalar)| (start + offset, scalar)));
            }
            Ok(parts)
        }
        _ => Ok(vec![(0, Scalar::of(ty)?)]),
    }
}

pub fn scalars(ty: Type) -> Lowered<Vec<Scalar>> {
    Ok(layout(ty)?.into_iter().map(|(_, scalar)| scalar).collect())
}

/// How a function is called.
///
/// It knows no pointers: LLVM merges functions that differ only in pointers and integers, while
/// GCC would return the two in different registers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub parameters: Vec<Scalar>,
    pub outputs: Vec<Scalar>,
}

impl Signature {
    pub fn new(ty: Type, parameters: impl IntoIterator<Item = Value>) -> Lowered<Self> {
        if ty.is_variadic() {
            return unsupported("variadic function type", ty);
        }
        let integers = |ty| Ok(scalars(ty)?.into_iter().map(|scalar| Scalar::integer(scalar.bits)).collect());
        let parameters: Vec<Vec<_>> =
            parameters.into_iter().map(|value| integers(value.ty())).collect::<Lowered<_>>()?;
        Ok(Self { parameters: parameters.concat(), outputs: integers(ty.output())? })
    }

    pub fn of_function(function: Value) -> Lowered<Self> {
        Self::new(function.content_type(), function.parameters())
    }

    /// Declares `name`, with parameters `p0`, `p1` and so on.
    pub fn prototype(&self, name: &str) -> String {
        let parameters: Vec<_> =
            self.parameters.iter().enumerate().map(|(index, scalar)| format!("{} p{index}", scalar.c_type())).collect();
        let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
        format!("{} {name}({parameters})", self.output_type())
    }

    pub fn output_type(&self) -> String {
        match self.outputs[..] {
            [] => "void".into(),
            [only] => only.c_type(),
            _ => format!("struct returns_{}", self.output_fields().join("_")),
        }
    }

    /// Defines the struct, with members `m0`, `m1` and so on, that several outputs are returned in.
    pub fn output_struct(&self) -> Option<String> {
        let members = self.output_fields().into_iter().enumerate().map(|(index, ty)| format!("{ty} m{index}; "));
        (self.outputs.len() > 1).then(|| format!("{} {{ {}}};\n", self.output_type(), String::from_iter(members)))
    }

    /// Each is at least a long, so that a pair comes back in d0 and d1 with nothing to unpack.
    fn output_fields(&self) -> Vec<String> {
        self.outputs.iter().map(|scalar| Scalar::integer(scalar.bits.max(32)).c_type()).collect()
    }
}
