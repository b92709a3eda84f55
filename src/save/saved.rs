//! A save as bytes, and the types that can read it.

use alloc::vec::Vec;

use super::{Save, SaveError, shape};
use crate::hal::save_buffer;

/// A save that is not yet of any type. [`Save::carry_over`] is given one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    pub(super) version: u8,
    /// Format 1 has none.
    pub(super) shape: Option<u32>,
    pub(super) bytes: Vec<u8>,
}

impl Saved {
    /// The save as a `T`, if it was saved as one or `T` can carry it over.
    pub fn read<T: Save>(&self) -> Option<T> {
        let own = if self.version == T::VERSION { decode(&self.bytes) } else { None };
        own.filter(|data| self.shape.is_none() || self.shape == shape::of(data)).or_else(|| T::carry_over(self))
    }

    /// The same, with the reason if not.
    pub(super) fn load<T: Save>(&self) -> Result<T, SaveError> {
        self.read().ok_or_else(|| {
            if self.version != T::VERSION {
                return SaveError::Version(self.version);
            }
            crate::warn!("the save is of another type with the same `VERSION`");
            SaveError::Damaged
        })
    }

    pub(super) fn of<T: Save>(data: &T, most_bytes: usize) -> Result<Self, SaveError> {
        let mut bytes = save_buffer(most_bytes, 0)?;
        let length = postcard::to_slice(data, &mut bytes).map_err(|_| SaveError::Full)?.len();
        // A copy, so that the rest of the room goes back to the heap.
        let bytes = copy_of(&bytes[..length])?;
        // A load can only compare the shape of what it gets back.
        let shape = decode::<T>(&bytes).as_ref().and_then(shape::of).ok_or(SaveError::Damaged)?;
        Ok(Self { version: T::VERSION, shape: Some(shape), bytes })
    }
}

pub(super) fn copy_of(bytes: &[u8]) -> Result<Vec<u8>, SaveError> {
    let mut copy = save_buffer(bytes.len(), 0)?;
    copy.copy_from_slice(bytes);
    Ok(copy)
}

fn decode<T: Save>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(data, rest)| rest.is_empty().then_some(data))
}
