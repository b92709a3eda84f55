//! Addresses, loads and stores. A word or a long at an odd address stops a 68000.

use super::arithmetic::Factor;
use super::constant::Offset;
use super::function::Writer;
use super::int::Int;
use super::int::Sign::{Signed, Unsigned};
use super::range::needed_bits;
use super::types::{Scalar, layout};
use super::{Lowered, data};
use crate::llvm::{Opcode, Value, ValueKind};

/// Memory at a known offset from an address.
#[derive(Clone)]
pub struct Place {
    pub address: Int,
    pub is_even: bool,
    offset: u32,
    is_volatile: bool,
}

impl Place {
    pub fn after(&self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self.clone() }
    }

    /// Whether one instruction may access more than a byte here.
    pub fn holds_words(&self) -> bool {
        self.is_even && self.offset.is_multiple_of(2)
    }

    /// A C lvalue of 1, 2, 4 or 8 bytes.
    pub fn lvalue(&self, bytes: u32) -> Int {
        let qualifier = if self.is_volatile { "volatile " } else { "" };
        Int::new(8 * bytes, format!("(*({qualifier}u{} *)((pointer){} + {}))", 8 * bytes, self.address, self.offset))
    }

    /// Splits `bytes` bytes into the largest safe accesses of at most `largest` bytes: offset and size.
    pub fn pieces(&self, bytes: u32, largest: u32) -> Vec<(u32, u32)> {
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < bytes {
            let size = if self.after(offset).holds_words() { 1 << (bytes - offset).min(largest).ilog2() } else { 1 };
            pieces.push((offset, size));
            offset += size;
        }
        pieces
    }

    /// Where each 32-bit word of a big-endian integer is, lowest first, with its size in bytes.
    fn words(&self, bytes: u32) -> impl Iterator<Item = (Place, u32)> {
        (1..=bytes).rev().step_by(4).map(|end| (self.after(end.saturating_sub(4)), end.min(4)))
    }

    fn is_single_access(&self, bytes: u32) -> bool {
        self.pieces(bytes, 8).len() == 1
    }
}

impl Writer<'_> {
    pub fn element_pointer(&mut self, value: Value) -> Lowered<Int> {
        let offset = Offset::of(value);
        let mut c = format!("(pointer){}", self.int(value.operand(0))?);
        let is_near = offset.scaled.len() == 1 && (0..0x8000).contains(&offset.fixed) && stays_in_small_variable(value);
        for (index, size) in offset.scaled {
            let is_short = is_near || needed_bits(index, Signed) + size.next_power_of_two().ilog2() <= 16;
            let step = if is_short && is_widened(index) {
                let narrow = self.int(index.operand(0))?.resize(16);
                format!("word_offset({})", narrow.multiply(&Int::constant(16, size & 0xFFFF)))
            } else {
                self.extended_factor(index, Signed, 32)?.times(&Factor::constant(size)).to_string()
            };
            c += &format!(" + {step}");
        }
        Ok(Int::wrapping(32, format!("{c} + {}", offset.fixed)))
    }

    /// The memory at `pointer`, which an instruction says has `alignment`.
    pub fn place(&mut self, pointer: Value, alignment: u32) -> Lowered<Place> {
        Ok(Place {
            address: self.int(pointer)?,
            is_even: alignment > 1 || is_even(pointer),
            offset: 0,
            is_volatile: false,
        })
    }

    pub fn load(&mut self, load: Value) -> Lowered<Vec<Int>> {
        let place = self.accessed_place(load, load.operand(0))?;
        let parts = layout(load.ty())?.into_iter().map(|(offset, scalar)| {
            let value = read(&place.after(offset), scalar.bits);
            if self.lazy.contains(&load) { value } else { self.keep_as(scalar, &value) }
        });
        let parts = parts.collect();
        self.load_halves(load, &place);
        self.order(load);
        Ok(parts)
    }

    pub fn store(&mut self, store: Value) -> Lowered<()> {
        let (value, place) = (store.operand(0), self.accessed_place(store, store.operand(1))?);
        if value.kind() == ValueKind::Undefined && !place.is_volatile || self.store_halves(store, &place)? {
            return Ok(());
        }
        self.order(store);
        for ((offset, _), part) in layout(value.ty())?.into_iter().zip(self.parts(value)?) {
            self.write(&place.after(offset), &part);
        }
        Ok(())
    }

    fn accessed_place(&mut self, access: Value, pointer: Value) -> Lowered<Place> {
        Ok(Place {
            is_volatile: access.is_volatile() || access.is_atomic(),
            ..self.place(pointer, access.alignment())?
        })
    }

    /// An interrupt never splits an instruction, so an atomic access only has to stay in its place.
    fn order(&mut self, access: Value) {
        if access.is_atomic() {
            self.statement("BARRIER();");
        }
    }

    fn write(&mut self, place: &Place, value: &Int) {
        let bytes = value.bits.div_ceil(8);
        if place.is_single_access(bytes) {
            return self.statement(format_args!("{} = {value};", place.lvalue(bytes)));
        }
        for ((place, bytes), word) in place.words(bytes).zip(value.words()) {
            for (offset, size) in place.pieces(bytes, 4) {
                let piece = word.shift_right(Unsigned, &Int::constant(32, 8 * (bytes - offset - size)));
                self.statement(format_args!("{} = {piece};", place.after(offset).lvalue(size)));
            }
        }
    }
}

/// Whether an address, and the one that it is worked out from, are both in a variable of under 32 KiB.
fn stays_in_small_variable(element_pointer: Value) -> bool {
    let base = element_pointer.operand(0);
    element_pointer.is_in_bounds()
        && match base.opcode() {
            Some(Opcode::GetElementPtr) => stays_in_small_variable(base),
            _ => base.kind() == ValueKind::Variable && !base.is_declaration() && base.content_type().size() < 0x8000,
        }
}

fn is_widened(value: Value) -> bool {
    value.opcode() == Some(Opcode::ZExt) && Scalar::of(value.operand(0).ty()).is_ok_and(|scalar| scalar.bits <= 16)
}

fn read(place: &Place, bits: u32) -> Int {
    let bytes = bits.div_ceil(8);
    if place.is_single_access(bytes) {
        return place.lvalue(bytes).resize(bits);
    }
    let word = |(place, bytes): (Place, u32)| {
        let pieces = place.pieces(bytes, 4).into_iter().map(|(offset, size)| {
            place.after(offset).lvalue(size).resize(32).shift_left(&Int::constant(32, 8 * (bytes - offset - size)))
        });
        pieces.fold(Int::constant(32, 0), |word, piece| word.or(&piece))
    };
    Int::from_words(8 * bytes, &place.words(bytes).map(word).collect::<Vec<_>>()).resize(bits)
}

/// Whether `pointer` is even because of where this linker puts things, whatever its type says.
fn is_even(pointer: Value) -> bool {
    match pointer.opcode() {
        Some(Opcode::Alloca) => true,
        Some(Opcode::GetElementPtr) => {
            let Offset { fixed, scaled } = Offset::of(pointer);
            fixed % 2 == 0 && scaled.iter().all(|(_, size)| size % 2 == 0) && is_even(pointer.operand(0))
        }
        _ => pointer.kind() == ValueKind::Variable && !pointer.is_declaration() && data::alignment(pointer) > 1,
    }
}
