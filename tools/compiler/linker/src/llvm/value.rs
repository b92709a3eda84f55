//! Values: what all have in common, then constants, globals and inline assembly.

use std::fmt;

use super::api::{self, Handle, llvm};
use super::{Block, Type, TypeKind, attribute_kind, list, present};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(super) Handle);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Argument,
    Instruction,
    Function,
    Variable,
    Alias,
    /// A constant that only the final link can work out, such as an address with an offset.
    Expression,
    /// A constant struct or array.
    Aggregate,
    Integer,
    Float,
    Null,
    Undefined,
    Assembly,
    Other,
}

impl Value {
    pub fn kind(self) -> ValueKind {
        match llvm!(LLVMGetValueKind(self.0)) {
            0 => ValueKind::Argument,
            5 => ValueKind::Function,
            6 => ValueKind::Alias,
            8 => ValueKind::Variable,
            10 => ValueKind::Expression,
            11 | 12 | 15 | 16 => ValueKind::Aggregate,
            14 | 25 => ValueKind::Undefined,
            18 => ValueKind::Integer,
            19 => ValueKind::Float,
            20 => ValueKind::Null,
            23 => ValueKind::Assembly,
            24 => ValueKind::Instruction,
            _ => ValueKind::Other,
        }
    }

    pub fn ty(self) -> Type {
        Type(llvm!(LLVMTypeOf(self.0)))
    }

    pub fn name(self) -> String {
        api::text(|length| llvm!(LLVMGetValueName2(self.0, length)))
    }

    /// Of an instruction, an expression, an alias or a defined variable.
    pub fn operand(self, index: u32) -> Value {
        Self(llvm!(LLVMGetOperand(self.0, index)))
    }

    /// Every [operand](Self::operand).
    pub fn operands(self) -> impl Iterator<Item = Value> {
        (0..llvm!(LLVMGetNumOperands(self.0)) as u32).map(move |index| self.operand(index))
    }

    /// Of a global, an `alloca`, a `load` or a `store`. Zero if none is stated.
    pub fn alignment(self) -> u32 {
        llvm!(LLVMGetAlignment(self.0))
    }
}

/// Constants.
impl Value {
    /// Whether every bit of a constant is zero or may be.
    pub fn is_blank(self) -> bool {
        match self.kind() {
            ValueKind::Undefined => true,
            _ if llvm!(LLVMIsNull(self.0)) != 0 => true,
            ValueKind::Aggregate => self.string().is_none() && self.elements().all(Value::is_blank),
            _ => false,
        }
    }

    /// The value, if this is an integer constant of at most 64 bits.
    pub fn unsigned(self) -> Option<u64> {
        self.is_small_integer().then(|| llvm!(LLVMConstIntGetZExtValue(self.0)))
    }

    /// Like [`unsigned`](Self::unsigned), with the top bit read as a sign.
    pub fn signed(self) -> Option<i64> {
        self.is_small_integer().then(|| llvm!(LLVMConstIntGetSExtValue(self.0)))
    }

    fn is_small_integer(self) -> bool {
        self.kind() == ValueKind::Integer && matches!(self.ty().kind(), TypeKind::Integer(..=64))
    }

    /// The `bits` bits of an integer or float constant, in 32-bit words, lowest first.
    pub fn words(self, bits: u32) -> Vec<u32> {
        let integer_type = llvm!(LLVMIntTypeInContext(llvm_context(self.ty()), bits));
        let integer = Self(llvm!(LLVMConstBitCast(self.0, integer_type)));
        match integer.unsigned() {
            Some(value) => [value as u32, (value >> 32) as u32][..bits.div_ceil(32) as usize].to_vec(),
            // The C API gives wider values only as text.
            None => decimal_words(integer.to_string().rsplit(' ').next().unwrap_or_default(), bits),
        }
    }

    /// The members of a constant struct or array.
    pub fn elements(self) -> impl Iterator<Item = Value> {
        (0..).map_while(move |index| present(llvm!(LLVMGetAggregateElement(self.0, index)))).map(Self)
    }

    /// The bytes, if this is an array of plain bytes.
    pub fn string(self) -> Option<&'static [u8]> {
        const DATA_ARRAY: u32 = 16;
        let is_string = llvm!(LLVMGetValueKind(self.0)) == DATA_ARRAY && llvm!(LLVMIsConstantString(self.0)) != 0;
        is_string.then(|| api::bytes(|length| llvm!(LLVMGetAsString(self.0, length))))
    }
}

/// Functions, variables and aliases.
impl Value {
    pub fn is_declaration(self) -> bool {
        llvm!(LLVMIsDeclaration(self.0)) != 0
    }

    /// Whether other objects can refer to it by name.
    pub fn is_public(self) -> bool {
        const APPENDING: u32 = 7;
        const PRIVATE: u32 = 9;
        !matches!(llvm!(LLVMGetLinkage(self.0)), APPENDING..=PRIVATE)
    }

    /// Whether LLVM has found that a function is only ever called by name, and only from its own module.
    pub fn has_own_convention(self) -> bool {
        const FAST: u32 = 8;
        !self.is_declaration() && !self.is_public() && llvm!(LLVMGetFunctionCallConv(self.0)) == FAST
    }

    pub fn section(self) -> Option<String> {
        Some(api::c_text(llvm!(LLVMGetSection(self.0)))).filter(|name| !name.is_empty())
    }

    /// The type of what is at its address.
    pub fn content_type(self) -> Type {
        Type(llvm!(LLVMGlobalGetValueType(self.0)))
    }

    /// Whether a variable never changes.
    pub fn is_read_only(self) -> bool {
        llvm!(LLVMIsGlobalConstant(self.0)) != 0
    }

    pub fn parameters(self) -> impl Iterator<Item = Value> {
        list(llvm!(LLVMGetFirstParam(self.0)), |item| llvm!(LLVMGetNextParam(item))).map(Self)
    }

    /// If a function's parameter points to something that it must treat as its own copy, that thing's type.
    pub fn copied_parameter(self, index: u32) -> Option<Type> {
        present(llvm!(LLVMGetEnumAttributeAtIndex(self.0, index + 1, attribute_kind("byval"))))
            .map(|attribute| Type(llvm!(LLVMGetTypeAttributeValue(attribute))))
    }

    /// Whether a function has the attribute called `name`.
    pub fn has_attribute(self, name: &str) -> bool {
        const WHOLE_FUNCTION: u32 = u32::MAX;
        !llvm!(LLVMGetEnumAttributeAtIndex(self.0, WHOLE_FUNCTION, attribute_kind(name))).is_null()
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        list(llvm!(LLVMGetFirstBasicBlock(self.0)), |item| llvm!(LLVMGetNextBasicBlock(item))).map(Block)
    }
}

/// Inline assembly.
impl Value {
    pub fn template(self) -> String {
        api::text(|length| llvm!(LLVMGetInlineAsmAsmString(self.0, length)))
    }

    pub fn constraints(self) -> String {
        api::text(|length| llvm!(LLVMGetInlineAsmConstraintString(self.0, length)))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(api::c_text(llvm!(LLVMPrintValueToString(self.0))).trim())
    }
}

fn llvm_context(ty: Type) -> Handle {
    llvm!(LLVMGetTypeContext(ty.0))
}

/// Reads a signed decimal number as two's complement.
fn decimal_words(text: &str, bits: u32) -> Vec<u32> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let mut words = vec![0; bits.div_ceil(32) as usize];
    for digit in text.chars().filter_map(|character| character.to_digit(10)) {
        let mut carry = sign * i64::from(digit);
        for word in &mut words {
            carry += 10 * i64::from(*word);
            *word = carry as u32;
            carry >>= 32;
        }
    }
    words[(bits as usize - 1) / 32] &= u32::MAX >> (bits.wrapping_neg() % 32);
    words
}

#[cfg(test)]
mod tests {
    use super::decimal_words;

    #[test]
    fn wide_decimals_become_words() {
        assert_eq!(decimal_words("18446744073709551617", 128), [1, 0, 1, 0]);
        assert_eq!(decimal_words("-2", 72), [u32::MAX - 1, u32::MAX, 0xFF]);
        assert_eq!(decimal_words(&i128::MIN.to_string(), 128), [0, 0, 0, 1 << 31]);
    }
}
