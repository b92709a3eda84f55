//! Where a machine keeps a save.

use alloc::vec::Vec;

use crate::SaveError;

/// The bytes of a place that one small save takes. Two fit on the smallest NeoGeo memory card.
pub const COPY_BYTES: usize = 768;

/// So many zeros, with room for `spare` more. A large save must fail, and not crash, if the heap has no such block.
#[inline(never)]
pub fn save_buffer(length: usize, spare: usize) -> Result<Vec<u8>, SaveError> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length + spare).map_err(|_| SaveError::Full)?;
    bytes.resize(length, 0);
    Ok(bytes)
}

/// Numbered places that outlast the power. A write that is cut short may leave anything in its own place, but nothing
/// changes in another.
///
/// The saves' first copy starts in place 0, and goes on in the even places. The second has the odd ones. Where each
/// place is and what it holds are the same in every build, so a game can be given more room and keep its saves.
pub trait Store {
    /// How many bytes a place holds: none if there is no such place, and at least [`COPY_BYTES`] for the first two.
    fn room(&self, place: usize) -> usize;

    /// Fills `bytes` from the start of a place. They come zeroed, and may be left so where nothing is stored.
    fn read(&mut self, place: usize, bytes: &mut [u8]) -> Result<(), SaveError>;

    /// Replaces what a place holds.
    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError>;
}

/// Plain memory.
impl<const BYTES: usize, const PLACES: usize> Store for [[u8; BYTES]; PLACES] {
    fn room(&self, place: usize) -> usize {
        if place < PLACES { BYTES } else { 0 }
    }

    fn read(&mut self, place: usize, bytes: &mut [u8]) -> Result<(), SaveError> {
        bytes.copy_from_slice(self.get(place).and_then(|room| room.get(..bytes.len())).ok_or(SaveError::Full)?);
        Ok(())
    }

    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError> {
        let room = self.get_mut(place).and_then(|room| room.get_mut(..bytes.len()));
        room.map(|room| room.copy_from_slice(bytes)).ok_or(SaveError::Full)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_that_the_heap_cannot_hold_is_an_error() {
        assert_eq!(save_buffer(isize::MAX as usize, 1), Err(SaveError::Full));
        assert_eq!(save_buffer(3, 5).map(|bytes| (bytes.capacity(), bytes)), Ok((8, alloc::vec![0; 3])));
    }
}
