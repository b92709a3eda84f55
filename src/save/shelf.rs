//! The saves of a game with several slots or a large one. Each of the two copies is a shelf with every slot on it.
//!
//! A shelf starts with a label in the form of a small save, so a build that knows only those leaves it alone.

use alloc::vec::Vec;
use core::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc};

use super::copies::{self, Found, SHELF, Survey};
use super::saved::copy_of;
use super::{SaveError, Saved};
use crate::hal::{Store, save_buffer};

pub(super) const LABEL_BYTES: usize = 18;
pub(super) const ENTRY_HEAD_BYTES: usize = 8;
/// Added to the slot of a save that was made in format 1.
const NO_SHAPE: u8 = 0x80;
/// With a table, since there is far more to check than in a small save.
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Room for a label, and then an entry for each slot that has a save.
pub(super) struct Shelf(pub Vec<u8>);

/// The places that a copy of `length` bytes takes, each with its part of them.
fn parts(store: &dyn Store, copy: usize, length: usize) -> Option<Vec<(usize, Range<usize>)>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    while start < length {
        let place = copy + 2 * parts.len();
        let end = Some(length.min(start + store.room(place))).filter(|&end| end > start)?;
        parts.push((place, start..end));
        start = end;
    }
    Some(parts)
}

impl Shelf {
    /// The newest whole shelf, or else an empty one. None of over `most_bytes` is read. `spare` bytes can be added
    /// to it without a second block of the heap.
    pub fn find(
        store: &mut dyn Store,
        game: u32,
        most_bytes: usize,
        spare: usize,
    ) -> Result<(Survey, Self), SaveError> {
        let mut survey = Survey::of::<SHELF>(store, game)?;
        let of_length = |length: usize| save_buffer(length, spare).map(Self);
        while let Some(Found { saved, is_label, .. }) = survey.newer() {
            if !is_label {
                let mut shelf = Self(save_buffer(LABEL_BYTES, ENTRY_HEAD_BYTES + saved.bytes.len() + spare)?);
                shelf.add(0, saved);
                return Ok((survey, shelf));
            }
            let entry_bytes = saved.bytes.first_chunk().map_or(0, |&length| u16::from_be_bytes(length));
            let length = LABEL_BYTES + usize::from(entry_bytes);
            let Some(parts) = parts(store, survey.newer_place(), length).filter(|_| length <= most_bytes) else {
                survey.give_up_both();
                break;
            };
            let mut shelf = of_length(length)?;
            match shelf.read(store, &parts) {
                Ok(checksum) if Some(checksum) == saved.shape => return Ok((survey, shelf)),
                Ok(_) | Err(SaveError::Damaged) => survey.give_up_newer(),
                Err(error) => return Err(error),
            }
        }
        Ok((survey, of_length(LABEL_BYTES)?))
    }

    /// Returns the checksum of the entries.
    fn read(&mut self, store: &mut dyn Store, parts: &[(usize, Range<usize>)]) -> Result<u32, SaveError> {
        self.0.fill(0);
        parts.iter().try_for_each(|(place, part)| store.read(*place, &mut self.0[part.clone()]))?;
        Ok(CHECKSUM.checksum(&self.0[LABEL_BYTES..]))
    }

    /// Makes it the store's newest.
    pub fn write(mut self, survey: Survey, store: &mut dyn Store, game: u32) -> Result<(), SaveError> {
        let ((places, serial), entries) = (survey.into_next(), &self.0[LABEL_BYTES..]);
        let (checksum, length) = (CHECKSUM.checksum(entries), entries.len() as u16);
        let contents = Saved { version: 0, shape: Some(checksum), bytes: length.to_be_bytes().into() };
        let label = copies::encode::<SHELF>(game, serial, &contents);
        self.0[..LABEL_BYTES].copy_from_slice(&label);
        for copy in places {
            let parts = parts(store, copy, self.0.len()).ok_or(SaveError::Full)?;
            parts.iter().try_for_each(|(place, part)| store.write(*place, &self.0[part.clone()]))?;
            if self.read(store, &parts)? != checksum || !self.0.starts_with(&label) {
                return Err(SaveError::Damaged);
            }
        }
        Ok(())
    }

    /// Where a slot's entry is.
    fn entry(&self, slot: usize) -> Option<Range<usize>> {
        let mut start = LABEL_BYTES;
        loop {
            let &[own, _, high, low] = self.0.get(start..)?.first_chunk()?;
            let end = start + ENTRY_HEAD_BYTES + usize::from(u16::from_be_bytes([high, low]));
            if usize::from(own & !NO_SHAPE) == slot {
                return Some(start..end).filter(|_| end <= self.0.len());
            }
            start = end;
        }
    }

    pub fn has(&self, slot: usize) -> bool {
        self.entry(slot).is_some()
    }

    /// It is [`Blank`](SaveError::Blank) if the slot has none.
    pub fn get(&self, slot: usize) -> Result<Found, SaveError> {
        let entry = self.entry(slot).map_or(&[][..], |entry| &self.0[entry]);
        let (&[own, version, _, _, shape @ ..], bytes) =
            entry.split_first_chunk::<ENTRY_HEAD_BYTES>().ok_or(SaveError::Blank)?;
        let shape = (own & NO_SHAPE == 0).then_some(u32::from_be_bytes(shape));
        Ok(Found::new(Saved { version, shape, bytes: copy_of(bytes)? }, CHECKSUM.checksum(entry)))
    }

    pub fn remove(&mut self, slot: usize) {
        self.0.drain(self.entry(slot).unwrap_or(0..0));
    }

    /// Takes a slot that has no save. Returns the checksum that [`get`](Self::get) will give.
    pub fn add(&mut self, slot: usize, saved: &Saved) -> u32 {
        let (start, [high, low]) = (self.0.len(), (saved.bytes.len() as u16).to_be_bytes());
        let own = slot as u8 | if saved.shape.is_none() { NO_SHAPE } else { 0 };
        let head = [[own, saved.version, high, low], saved.shape.unwrap_or_default().to_be_bytes()];
        self.0.reserve_exact(ENTRY_HEAD_BYTES + saved.bytes.len());
        self.0.extend_from_slice(head.as_flattened());
        self.0.extend_from_slice(&saved.bytes);
        CHECKSUM.checksum(&self.0[start..])
    }
}

#[cfg(test)]
mod tests;
