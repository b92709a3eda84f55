//! The two copies of a save. A write replaces the older, so one is always whole. docs/saves.md has the format.

use alloc::vec::Vec;
use core::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::{SaveError, SaveRoom, Saved};
use crate::hal::{COPY_BYTES, Store, save_buffer};

/// What format 1 has in place of a shape.
const FIRST_MARK: [u8; 4] = *b"TSV\x01";
/// The format of one small save.
pub(super) const SMALL: u8 = 2;
/// That of a [shelf](super::shelf), of which only the label is here.
pub(super) const SHELF: u8 = 3;
const DATA_BYTES: usize = SaveRoom::SMALL.bytes;
const HEADER_BYTES: usize = 12;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// A whole copy of this game's save.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Found {
    pub saved: Saved,
    pub checksum: u32,
    pub is_label: bool,
    serial: u8,
}

impl Found {
    pub fn new(saved: Saved, checksum: u32) -> Self {
        Self { saved, checksum, ..Self::default() }
    }
}

/// What one of the store's first two places holds.
enum Copy {
    Whole(Found),
    Torn,
    Blank,
    /// Another game's save, or one in a later format.
    Anothers,
    Unknown,
}

impl Copy {
    /// `FORMAT` is the latest that the build knows.
    fn read<const FORMAT: u8>(store: &mut dyn Store, place: usize, game: u32) -> Result<Self, SaveError> {
        // On the heap, since the stack has to be large enough for it all the time.
        let mut buffer = save_buffer(COPY_BYTES, 0)?;
        match store.read(place, &mut buffer) {
            Err(SaveError::Damaged) => Ok(Self::Torn),
            outcome => outcome.map(|()| Self::decode::<FORMAT>(&buffer, game)),
        }
    }

    fn decode<const FORMAT: u8>(bytes: &[u8], game: u32) -> Self {
        let (&[first, owner, [serial, version, high, low]], _) = bytes[..HEADER_BYTES].as_chunks() else {
            return Self::Unknown;
        };
        let (format, length) = (high >> 4, usize::from(u16::from_be_bytes([high & 0xF, low])));
        let (checked, rest) = bytes.split_at(HEADER_BYTES + length.min(DATA_BYTES));
        let is_marked = length <= DATA_BYTES && (format != 0 || first == FIRST_MARK);
        let checksum = is_marked.then(|| CHECKSUM.checksum(checked)).filter(|sum| rest.starts_with(&sum.to_be_bytes()));
        match (checksum, owner == game.to_be_bytes()) {
            (Some(checksum), true) if format <= FORMAT => {
                let shape = (format >= SMALL).then_some(u32::from_be_bytes(first));
                let saved = Saved { version, shape, bytes: checked[HEADER_BYTES..].into() };
                Self::Whole(Found { saved, checksum, is_label: FORMAT == SHELF && format == SHELF, serial })
            }
            (Some(_), _) => Self::Anothers,
            (None, true) => Self::Torn,
            (None, false) if first == owner && matches!(first, [0, 0, 0, 0] | [0xFF, 0xFF, 0xFF, 0xFF]) => Self::Blank,
            (None, false) => Self::Unknown,
        }
    }

    fn whole(&self) -> Option<&Found> {
        if let Self::Whole(found) = self { Some(found) } else { None }
    }
}

pub(super) fn encode<const FORMAT: u8>(game: u32, serial: u8, saved: &Saved) -> Vec<u8> {
    let [high, low] = (saved.bytes.len() as u16).to_be_bytes();
    let shape = saved.shape.unwrap_or_default().to_be_bytes();
    let header = [shape, game.to_be_bytes(), [serial, saved.version, FORMAT << 4 | high, low]];
    let mut bytes = Vec::with_capacity(HEADER_BYTES + saved.bytes.len() + size_of::<u32>());
    bytes.extend_from_slice(header.as_flattened());
    bytes.extend_from_slice(&saved.bytes);
    bytes.extend_from_slice(&CHECKSUM.checksum(&bytes).to_be_bytes());
    bytes
}

/// What a store holds.
pub(super) struct Survey {
    copies: [Copy; 2],
    /// The place of the newer whole copy, if there is one.
    newer: usize,
}

impl Survey {
    pub fn of<const FORMAT: u8>(store: &mut dyn Store, game: u32) -> Result<Self, SaveError> {
        let copies = [Copy::read::<FORMAT>(store, 0, game)?, Copy::read::<FORMAT>(store, 1, game)?];
        let second_is_newer = match (copies[0].whole(), copies[1].whole()) {
            (Some(first), Some(second)) => second.serial.wrapping_sub(first.serial) as i8 > 0,
            (first, _) => first.is_none(),
        };
        Ok(Self { copies, newer: second_is_newer.into() })
    }

    pub fn newer(&self) -> Option<&Found> {
        self.copies[self.newer].whole()
    }

    pub fn newer_place(&self) -> usize {
        self.newer
    }

    /// Falls back on the older copy, since the rest of the newer is not as its label says.
    pub fn give_up_newer(&mut self) {
        self.copies[self.newer] = Copy::Torn;
        self.newer ^= 1;
    }

    /// For saves that a build with more room has made.
    pub fn give_up_both(&mut self) {
        self.copies = [Copy::Anothers, Copy::Anothers];
    }

    pub fn has_anothers(&self) -> bool {
        matches!(self.copies, [Copy::Anothers, _] | [_, Copy::Anothers])
    }

    pub fn into_save(mut self) -> Result<Found, SaveError> {
        if let Copy::Whole(found) = &mut self.copies[self.newer] {
            return Ok(core::mem::take(found));
        }
        Err(match self.copies {
            _ if self.has_anothers() => SaveError::Foreign,
            // A first save goes to both places, so this one never had one finished.
            [_, Copy::Blank] => SaveError::Blank,
            [_, Copy::Torn] => SaveError::Damaged,
            _ => SaveError::Foreign,
        })
    }

    /// The places that the next save goes to, and its serial number.
    pub fn into_next(self) -> (Range<usize>, u8) {
        match self.newer() {
            Some(newer) => (1 - self.newer..2 - self.newer, newer.serial.wrapping_add(1)),
            None => (0..2, 0),
        }
    }

    /// Makes `saved` the store's one small save, and returns its checksum.
    pub fn replace(self, store: &mut dyn Store, game: u32, saved: &Saved) -> Result<u32, SaveError> {
        let (places, serial) = self.into_next();
        let mut checksum = 0;
        for place in places {
            store.write(place, &encode::<SMALL>(game, serial, saved))?;
            let copy = Copy::read::<SMALL>(store, place, game)?;
            let found = copy.whole().filter(|found| found.serial == serial && found.saved == *saved);
            checksum = found.ok_or(SaveError::Damaged)?.checksum;
        }
        Ok(checksum)
    }
}

#[cfg(test)]
pub(super) mod tests;
