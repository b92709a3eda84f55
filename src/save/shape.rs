//! A hash of what a value's bytes mean, which the bytes themselves do not say.
//!
//! It covers the names of fields and variants and the kind of each number, but only as far as the value has them.
//! So a save still loads after a change that it cannot notice, such as a new last variant. Saves hold the hash,
//! so nothing here may ever give another one.

use core::fmt::{Display, Error};

use serde::ser::{self, Serialize, Serializer};

type Result<T> = core::result::Result<T, Error>;

/// The shape of a value, unless it refuses to be serialized.
pub(super) fn of(value: &impl Serialize) -> Option<u32> {
    value.serialize(Shaper).ok().map(|shape| shape.hash)
}

enum Kind {
    Bool = 1,
    I8,
    I16,
    I32,
    I64,
    I128,
    U8,
    U16,
    U32,
    U64,
    U128,
    F32,
    F64,
    Char,
    Str,
    Bytes,
    None,
    Some,
    Unit,
    Tuple,
    Struct,
    Variant,
    Sequence,
    Map,
}

#[derive(Clone, Copy)]
struct Shape {
    hash: u32,
    /// Not in the hash, since a game renames its old types when it keeps them.
    type_name: &'static str,
}

impl Shape {
    fn new(kind: Kind, type_name: &'static str) -> Self {
        Self { hash: kind as u32, type_name }
    }

    fn variant(type_name: &'static str, index: u32, name: &str) -> Self {
        Self::new(Kind::Variant, type_name).with(index).with_name(name)
    }

    #[inline(never)]
    fn with(self, word: u32) -> Self {
        let product = (self.hash.rotate_left(16) ^ word).wrapping_mul(0x9E37_79B1);
        Self { hash: product ^ product >> 16, ..self }
    }

    #[inline(never)]
    fn with_name(self, name: &str) -> Self {
        name.bytes().fold(self, |shape, byte| shape.with(byte.into()))
    }

    fn holding(self, value: &(impl Serialize + ?Sized)) -> Result<Self> {
        Ok(self.with(value.serialize(Shaper)?.hash))
    }
}

/// A value whose parts each have their place.
struct Fields {
    whole: Shape,
    last_type_name: &'static str,
}

impl Fields {
    fn of(whole: Shape) -> Result<Self> {
        Ok(Self { whole, last_type_name: "" })
    }

    /// Only the types' names tell `(Gold, Gems)` from `(Gems, Gold)`, so there they do count.
    fn add_unnamed(&mut self, field: Shape) {
        self.whole = self.whole.with(field.hash);
        if !field.type_name.is_empty() {
            let last = core::mem::replace(&mut self.last_type_name, field.type_name);
            if !last.is_empty() && last != field.type_name {
                self.whole = self.whole.with_name(last).with_name(field.type_name);
            }
        }
    }
}

/// A collection. Its items' shapes are summed, since a hash table gives them in any order.
struct Items {
    whole: Shape,
}

impl Items {
    fn add(&mut self, role: Kind, item: &(impl Serialize + ?Sized)) -> Result<()> {
        self.whole.hash = self.whole.hash.wrapping_add(Shape::new(role, "").holding(item)?.hash);
        Ok(())
    }
}

struct Shaper;

macro_rules! plain {
    ($($method:ident($type:ty) $kind:ident,)*) => {$(
        fn $method(self, _: $type) -> Result<Shape> {
            Ok(Shape::new(Kind::$kind, ""))
        }
    )*};
}

type Name = &'static str;

impl Serializer for Shaper {
    type Ok = Shape;
    type Error = Error;
    type SerializeSeq = Items;
    type SerializeMap = Items;
    type SerializeTuple = Fields;
    type SerializeTupleStruct = Fields;
    type SerializeTupleVariant = Fields;
    type SerializeStruct = Fields;
    type SerializeStructVariant = Fields;

    plain! {
        serialize_bool(bool) Bool,
        serialize_i8(i8) I8,
        serialize_i16(i16) I16,
        serialize_i32(i32) I32,
        serialize_i64(i64) I64,
        serialize_i128(i128) I128,
        serialize_u8(u8) U8,
        serialize_u16(u16) U16,
        serialize_u32(u32) U32,
        serialize_u64(u64) U64,
        serialize_u128(u128) U128,
        serialize_f32(f32) F32,
        serialize_f64(f64) F64,
        serialize_char(char) Char,
        serialize_str(&str) Str,
        serialize_bytes(&[u8]) Bytes,
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Result<Shape> {
        self.serialize_str("")
    }

    fn serialize_none(self) -> Result<Shape> {
        Ok(Shape::new(Kind::None, ""))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Shape> {
        let inner = value.serialize(self)?;
        Ok(Shape::new(Kind::Some, inner.type_name).with(inner.hash))
    }

    fn serialize_unit(self) -> Result<Shape> {
        self.serialize_unit_struct("")
    }

    fn serialize_unit_struct(self, name: Name) -> Result<Shape> {
        Ok(Shape::new(Kind::Unit, name))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<Shape> {
        Shape::new(Kind::Tuple, name).holding(value)
    }

    fn serialize_unit_variant(self, name: Name, index: u32, variant: Name) -> Result<Shape> {
        Ok(Shape::variant(name, index, variant))
    }

    fn serialize_newtype_variant<T>(self, name: Name, index: u32, variant: Name, value: &T) -> Result<Shape>
    where
        T: Serialize + ?Sized,
    {
        Shape::variant(name, index, variant).holding(value)
    }

    fn serialize_tuple_variant(self, name: Name, index: u32, variant: Name, _: usize) -> Result<Fields> {
        Fields::of(Shape::variant(name, index, variant))
    }

    fn serialize_struct_variant(self, name: Name, index: u32, variant: Name, _: usize) -> Result<Fields> {
        Fields::of(Shape::variant(name, index, variant))
    }

    fn serialize_tuple(self, length: usize) -> Result<Fields> {
        self.serialize_tuple_struct("", length)
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Result<Fields> {
        Fields::of(Shape::new(Kind::Tuple, name))
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Fields> {
        Fields::of(Shape::new(Kind::Struct, name))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items> {
        Ok(Items { whole: Shape::new(Kind::Sequence, "") })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items> {
        Ok(Items { whole: Shape::new(Kind::Map, "") })
    }

    /// As postcard is not.
    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements serde's traits for the parts of a value, which differ in little but their names.
macro_rules! parts {
    ($type:ty as $($trait:ident),+: $methods:tt) => {$(parts!(@ $type, $trait, $methods);)+};
    (@ $type:ty, $trait:ident, { $($method:item)+ }) => {
        impl ser::$trait for $type {
            type Ok = Shape;
            type Error = Error;

            $($method)+

            fn end(self) -> Result<Shape> {
                Ok(self.whole)
            }
        }
    };
}

parts!(Fields as SerializeStruct, SerializeStructVariant: {
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Result<()> {
        self.whole.with_name(name).holding(value).map(|whole| self.whole = whole)
    }
});

parts!(Fields as SerializeTupleStruct, SerializeTupleVariant: {
    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Shaper).map(|field| self.add_unnamed(field))
    }
});

parts!(Fields as SerializeTuple: {
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Shaper).map(|field| self.add_unnamed(field))
    }
});

parts!(Items as SerializeSeq: {
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add(Kind::Sequence, value)
    }
});

parts!(Items as SerializeMap: {
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.add(Kind::Map, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add(Kind::Sequence, value)
    }
});
