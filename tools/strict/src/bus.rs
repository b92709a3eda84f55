//! What the processor and the chips share: memory, the time, and what has been seen.

use std::fmt::Display;
use std::ops::Range;

use crate::rule::{self, Breach, Rule};

const PAGE_BITS: u32 = 16;
const PAGE_BYTES: usize = 1 << PAGE_BITS;

/// In place of the instruction that wrote a byte of RAM: none has.
pub const UNWRITTEN: u32 = u32::MAX;
/// The same for a byte that is not the game's.
pub const FOREIGN: u32 = u32::MAX - 1;
/// The same for code and constants.
pub const READ_ONLY: u32 = u32::MAX - 2;

/// Counts the processor's cycles.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The cycles so far.
    pub now: u64,
    /// Those of a line.
    pub line_cycles: u64,
    /// The lines of a video frame.
    pub lines: u64,
    /// The line on which the vertical blank's interrupt comes.
    pub blank_line: u64,
}

impl Clock {
    /// The line that the beam is on.
    pub fn line(self) -> u64 {
        self.now / self.line_cycles % self.lines
    }

    /// The video frames so far.
    pub fn frames(self) -> u64 {
        self.now / self.line_cycles / self.lines
    }

    /// When the next line starts.
    pub fn next_line(self) -> u64 {
        (self.now + 1).next_multiple_of(self.line_cycles)
    }

    /// When the next vertical blank does.
    pub fn next_blank(self) -> u64 {
        self.next_line() + (self.blank_line + self.lines - 1 - self.line()) % self.lines * self.line_cycles
    }
}

/// Memory, with a record of what wrote each byte of RAM.
#[derive(Clone)]
pub struct Bus {
    /// All of the RAM, and then the ROMs.
    bytes: Vec<u8>,
    writers: Vec<u32>,
    /// Where each 64 KiB of addresses is in `bytes`, unless the board answers for it.
    pub pages: [Option<usize>; 256],
    /// The time.
    pub clock: Clock,
    /// The instruction that is running.
    pub pc: u32,
    /// The processor's interrupt mask.
    pub mask: u8,
    /// A digest of all that has gone to the chips.
    pub(crate) output: u32,
    /// The last read of unwritten RAM: its address, and the instruction.
    pub(crate) unwritten_read: [u32; 2],
    pub(crate) breach: Option<Breach>,
    /// The game's reports, since they were last taken.
    pub text: String,
}

impl Bus {
    /// The RAM is full of garbage.
    pub fn new(ram_bytes: usize, clock: Clock) -> Self {
        Self {
            bytes: (0..ram_bytes as u32).map(|place| (place.wrapping_mul(0x9E37_79B9) >> 24) as u8).collect(),
            writers: vec![UNWRITTEN; ram_bytes],
            pages: [None; 256],
            clock,
            pc: 0,
            mask: 7,
            output: 0,
            unwritten_read: [0; 2],
            breach: None,
            text: String::new(),
        }
    }

    /// Makes a part of the RAM answer at `addresses`, as often as it fits.
    pub fn map_ram(&mut self, addresses: Range<u32>, part: Range<usize>) {
        let pages = &mut self.pages[(addresses.start >> PAGE_BITS) as usize..(addresses.end >> PAGE_BITS) as usize];
        pages.iter_mut().zip(part.step_by(PAGE_BYTES).cycle()).for_each(|(page, start)| *page = Some(start));
    }

    /// Makes a ROM answer from `address`.
    pub fn add_rom(&mut self, address: u32, rom: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend(rom);
        self.bytes.resize(self.bytes.len().next_multiple_of(PAGE_BYTES), 0xFF);
        self.map_ram(address..address + (self.bytes.len() - start) as u32, start..self.bytes.len());
    }

    /// Where an address is among all the bytes of memory.
    #[inline]
    pub fn place_of(&self, address: u32) -> Option<usize> {
        Some(self.pages[usize::from((address >> PAGE_BITS) as u8)]? + usize::from(address as u16))
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// A word of memory, which no rule sees.
    #[inline]
    pub fn peek(&self, address: u32) -> u16 {
        self.place_of(address & !1).map_or(0, |place| u16::from_be_bytes([self.bytes[place], self.bytes[place + 1]]))
    }

    /// The same for a long.
    pub fn peek_long(&self, address: u32) -> u32 {
        u32::from(self.peek(address)) << 16 | u32::from(self.peek(address.wrapping_add(2)))
    }

    /// The instruction that wrote a byte of RAM, or what is known in place of one.
    pub fn writer_of(&self, address: u32) -> u32 {
        *self.place_of(address).and_then(|place| self.writers.get(place)).unwrap_or(&READ_ONLY)
    }

    /// Says of some RAM that it is [`UNWRITTEN`], [`FOREIGN`] or [`READ_ONLY`].
    pub fn mark(&mut self, addresses: Range<u32>, mark: u32) {
        for address in addresses {
            if let Some(writer) = self.place_of(address).and_then(|place| self.writers.get_mut(place)) {
                *writer = mark;
            }
        }
    }

    /// Changes every bit of the RAM that the game has no business knowing.
    pub(crate) fn invert_garbage(&mut self) {
        self.bytes
            .iter_mut()
            .zip(&self.writers)
            .filter(|(_, writer)| **writer >= FOREIGN)
            .for_each(|(byte, _)| *byte ^= 0xFF);
    }

    /// `None` if the address is not memory's.
    #[inline]
    pub fn read(&mut self, address: u32) -> Option<u8> {
        let place = self.place_of(address)?;
        if self.writers.get(place).is_some_and(|&writer| writer >= FOREIGN) {
            self.unwritten_read = [address, self.pc];
        }
        Some(self.bytes[place])
    }

    /// Says whether the address is memory's.
    #[inline]
    pub fn write(&mut self, address: u32, byte: u8) -> bool {
        let Some(place) = self.place_of(address) else { return false };
        match self.writers.get(place) {
            None | Some(&READ_ONLY) => self.fail(rule::ROM_WRITE, format_args!("a write to {address:#08x}")),
            Some(&FOREIGN) => self.stray(address),
            Some(_) => (self.bytes[place], self.writers[place]) = (byte, self.pc),
        }
        true
    }

    /// Writes bytes to memory.
    pub fn write_all(&mut self, address: u32, bytes: &[u8]) {
        (address..).zip(bytes).for_each(|(address, &byte)| _ = self.write(address, byte));
    }

    /// Takes a word that has gone to a chip, where garbage would matter.
    #[inline]
    pub fn note_output(&mut self, word: u16) {
        self.output = self.output.wrapping_mul(31).wrapping_add(word.into());
    }

    /// Takes a write to a register that the cartridges' logs go through.
    pub fn note_log(&mut self, word: u16) {
        if let [0x9E, character] = word.to_be_bytes() {
            self.text.push(if character == 0 { '\n' } else { character.into() });
        }
    }

    /// Takes an access to an address at which nothing answers.
    #[cold]
    pub fn stray(&mut self, address: u32) {
        self.fail(rule::STRAY_ACCESS, format_args!("an access to {address:#08x}"));
    }

    /// Blames the instruction that is running.
    #[cold]
    pub fn fail(&mut self, rule: Rule, detail: impl Display) {
        self.blame(self.pc, rule, detail);
    }

    /// Only the first breach counts.
    #[cold]
    pub fn blame(&mut self, culprit: u32, rule: Rule, detail: impl Display) {
        self.breach.get_or_insert_with(|| Breach { rule, detail: detail.to_string(), culprit });
    }
}
