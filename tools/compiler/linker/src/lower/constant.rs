//! Constants that depend on an address, worked out as far as they can be before the final link.

use super::symbols::{Symbol, Symbols};
use super::types::Scalar;
use super::{Lowered, unsupported};
use crate::llvm::{Opcode, TypeKind, Value, ValueKind};

/// A 32-bit constant: an offset from a symbol, or from zero.
pub struct Address {
    pub symbol: Option<Symbol>,
    pub offset: i32,
}

pub fn address(value: Value, symbols: &mut Symbols) -> Lowered<Address> {
    let absolute = |offset| Ok(Address { symbol: None, offset });
    let shifted = |base: Address, by: i32| Ok(Address { offset: base.offset.wrapping_add(by), ..base });
    match (value.kind(), value.opcode()) {
        _ if Scalar::of(value.ty())?.bits != 32 => unsupported("constant", value),
        (ValueKind::Function | ValueKind::Variable | ValueKind::Alias, _) => {
            Ok(Address { symbol: Some(symbols.take_address(value)?), offset: 0 })
        }
        (ValueKind::Null | ValueKind::Undefined, _) => absolute(0),
        _ if let Some(number) = value.signed() => absolute(number as i32),
        (_, Some(Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr)) => address(value.operand(0), symbols),
        (_, Some(Opcode::Add)) if let Some(number) = value.operand(1).signed() => {
            shifted(address(value.operand(0), symbols)?, number as i32)
        }
        (_, Some(Opcode::GetElementPtr)) if let Some(offset) = Offset::of(value).constant() => {
            shifted(address(value.operand(0), symbols)?, offset)
        }
        _ => unsupported("constant", value),
    }
}

/// What a `getelementptr` adds to its base.
pub struct Offset {
    pub fixed: i32,
    /// Each index that is not a number, with the size of what it steps over.
    pub scaled: Vec<(Value, u32)>,
}

impl Offset {
    pub fn of(element_pointer: Value) -> Self {
        let mut offset = Self { fixed: 0, scaled: Vec::new() };
        let mut ty = element_pointer.indexed_type();
        for (position, index) in element_pointer.operands().skip(1).enumerate() {
            let number = index.signed().map(|number| number as i32);
            if position > 0 && ty.kind() == TypeKind::Struct {
                let (start, member) = ty.member(number.unwrap_or_default() as u32);
                (offset.fixed, ty) = (offset.fixed.wrapping_add(start as i32), member);
                continue;
            }
            if position > 0 {
                ty = ty.member(0).1;
            }
            match number {
                Some(number) => offset.fixed = offset.fixed.wrapping_add(number.wrapping_mul(ty.size() as i32)),
                None => offset.scaled.push((index, ty.size())),
            }
        }
        offset
    }

    fn constant(&self) -> Option<i32> {
        self.scaled.is_empty().then_some(self.fixed)
    }
}
