//! Finds places in a cartridge for all that follows the program.

use std::collections::HashMap;

use telson_machine::rom::PADDING;
use telson_megadrive::mapper::{BANK_BYTES, FAR_WINDOW};
use telson_megadrive::record::{List, Record};

/// The Z80 reads blocks of this size.
const FAR_ALIGNMENT: usize = 64;

/// Some records, as the ROM has them.
pub fn bytes_of(records: &[impl Record]) -> Vec<u8> {
    let mut bytes = Vec::new();
    records.iter().for_each(|record| record.put(&mut bytes));
    bytes
}

/// Bytes that the 68000 sees all at once.
#[derive(Default)]
pub struct Region {
    start: usize,
    bytes: Vec<u8>,
    known: HashMap<Vec<u8>, u32>,
}

impl Region {
    fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    /// The address of its first byte.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The address after its last.
    pub fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    /// Its contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the address of room for `size` bytes.
    pub fn reserve(&mut self, size: usize, alignment: usize) -> usize {
        let address = self.end().next_multiple_of(alignment);
        self.bytes.resize(address + size - self.start, 0);
        address
    }

    /// Fills such room.
    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        self.bytes[address - self.start..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Adds records, unless it has their like.
    pub fn list<T: Record>(&mut self, records: &[T]) -> List<T> {
        if records.is_empty() {
            return List::default();
        }
        let bytes = bytes_of(records);
        let address = self.known.get(&bytes).copied().unwrap_or_else(|| {
            let address = self.reserve(bytes.len(), 2);
            self.write(address, &bytes);
            *self.known.entry(bytes).or_insert(address as u32)
        });
        List::new(address, records.len() as u32)
    }
}

/// A cartridge that is being filled. Without a mapper, all of it is fixed.
pub struct Space {
    /// What is always in the 68000's sight.
    pub fixed: Region,
    banks: Option<Banks>,
}

/// Those that take turns in the mapper's windows.
struct Banks {
    all: Region,
    /// The bytes that are taken at the start of each.
    taken: Vec<usize>,
}

impl Space {
    /// One with no mapper, whose program ends at `start`.
    pub fn plain(start: usize) -> Self {
        Self { fixed: Region::at(start), banks: None }
    }

    /// One whose fixed part may fill this many banks.
    pub fn with_mapper(start: usize, fixed_banks: usize) -> Self {
        let banks = Banks { all: Region::at(fixed_banks * BANK_BYTES), taken: Vec::new() };
        Self { banks: Some(banks), ..Self::plain(start) }
    }

    /// All the banks but the fixed ones, if it has a mapper.
    pub fn banks(&self) -> Option<&Region> {
        self.banks.as_ref().map(|banks| &banks.all)
    }

    /// The bytes that have been added, without the gaps in banks.
    pub fn used(&self) -> usize {
        self.fixed.bytes.len() + self.banks.iter().flat_map(|banks| &banks.taken).sum::<usize>()
    }

    /// Returns where in the cartridge there is room for `size` bytes. They are in as few banks as can be.
    pub fn reserve_far(&mut self, size: usize) -> usize {
        let Some(Banks { all, taken }) = &mut self.banks else { return self.fixed.reserve(size, FAR_ALIGNMENT) };
        let size = size.next_multiple_of(FAR_ALIGNMENT);
        if let Some(bank) = taken.iter().position(|taken| taken + size <= BANK_BYTES) {
            taken[bank] += size;
            return all.start + bank * BANK_BYTES + taken[bank] - size;
        }
        let address = all.end();
        taken.extend((0..size.max(1)).step_by(BANK_BYTES).map(|done| (size - done).min(BANK_BYTES)));
        all.bytes.resize(taken.len() * BANK_BYTES, PADDING);
        address
    }

    /// Fills such room.
    pub fn write_far(&mut self, address: usize, bytes: &[u8]) {
        self.banks.as_mut().map_or(&mut self.fixed, |banks| &mut banks.all).write(address, bytes);
    }

    /// Adds words, unless it has their like, and returns their far address.
    pub fn far(&mut self, words: &[u16]) -> u32 {
        let Some(banks) = &self.banks else { return self.fixed.list(words).address / 2 };
        let bytes = bytes_of(words);
        if let Some(address) = banks.all.known.get(&bytes) {
            return address / 2;
        }
        let address = self.reserve_far(bytes.len());
        self.write_far(address, &bytes);
        if let Some(banks) = &mut self.banks {
            banks.all.known.insert(bytes, address as u32);
        }
        address as u32 / 2
    }

    /// Has `fill` add what the 68000 must see throughout a level. Returns its result, and the bank for each of the
    /// level's windows.
    ///
    /// # Errors
    /// With the size of that, and the room that the windows have.
    pub fn for_level<T>(&mut self, fill: impl Fn(&mut Region) -> T) -> Result<(T, [u8; FAR_WINDOW - 1]), [usize; 2]> {
        let mut shown = std::array::from_fn(|window| 1 + window as u8);
        let Some(start) = self.banks().map(Region::start) else { return Ok((fill(&mut self.fixed), shown)) };
        let (mut trial, room) = (Region::at(start), FAR_WINDOW * BANK_BYTES - start);
        fill(&mut trial);
        if trial.bytes.len() > room {
            return Err([trial.bytes.len(), room]);
        }
        let address = self.reserve_far(trial.bytes.len());
        let mut region = Region::at(start + address % BANK_BYTES);
        let filled = fill(&mut region);
        self.write_far(address, &region.bytes);
        let banks = (address / BANK_BYTES..).take(region.bytes.len().div_ceil(BANK_BYTES));
        shown[start / BANK_BYTES - 1..].iter_mut().zip(banks).for_each(|(shown, bank)| *shown = bank as u8);
        Ok((filled, shown))
    }
}
