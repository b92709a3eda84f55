//! Samples and scores in the Z80's form, which can go at any block of a cartridge.

use serde::{Deserialize, Serialize};
use telson_sound::score::{JUMP, NEXT_BLOCK};

use super::opcodes::{CALL, RETURN, SAMPLES};
use super::packing::{BLOCK, LINK};
use super::phrases::{Item, Phrased};

/// The Z80 reads a score in these, so no opcode lies across two.
const HALF_BLOCK: usize = BLOCK / 2;

/// As it would be at address zero.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Image {
    bytes: Vec<u8>,
    /// Where it has the numbers of blocks.
    links: Vec<usize>,
    /// Where its score starts.
    start: usize,
}

/// An address as a score has it: the number of its block, and its place in that.
pub fn place(address: usize) -> [u8; 3] {
    let [low, high] = block_of(address).to_le_bytes();
    [low, high, (address % BLOCK) as u8]
}

/// Only in a cartridge that turns out to be too large do the numbers run out.
pub fn block_of(address: usize) -> u16 {
    (address / BLOCK) as u16
}

/// The block that ends a sample. Its voice goes on at another, or is freed for zero.
pub fn link(next: u16) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[0] = LINK;
    block[1..3].copy_from_slice(&next.to_le_bytes());
    block
}

impl Image {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Adds packed blocks, which may repeat from a byte of them, and returns the number of the first.
    pub fn add_sample(&mut self, packed: &[u8], repeat_from: Option<usize>) -> u16 {
        let start = self.size();
        self.bytes.extend(packed);
        self.links.extend(repeat_from.map(|_| self.size() + 1));
        self.bytes.extend(link(repeat_from.map_or(0, |byte| block_of(start + byte))));
        block_of(start)
    }

    /// Its score comes after all its samples.
    pub fn with_score(mut self, score: &Phrased) -> Self {
        let mut phrases = Vec::new();
        for phrase in &score.phrases {
            let start = self.add_items(phrase, &phrases);
            phrases.push(start);
            self.add_opcode(&[RETURN]);
        }
        self.start = self.add_items(&score.parts[0], &phrases);
        let repeat = self.add_items(&score.parts[1], &phrases);
        self.add_opcode(&[&[JUMP], &place(repeat)[..]].concat());
        self
    }

    /// Its bytes and the place of its score, for the Z80 to find at the start of some block.
    pub fn at(&self, address: usize) -> (Vec<u8>, [u8; 3]) {
        let mut bytes = self.bytes.clone();
        for &link in &self.links {
            let block = bytes[link..].first_chunk_mut().expect("a block's number has two bytes");
            *block = u16::from_le_bytes(*block).wrapping_add(block_of(address)).to_le_bytes();
        }
        (bytes, place(address + self.start))
    }

    fn add_items(&mut self, items: &[Item], phrases: &[usize]) -> usize {
        let start = self.size();
        for item in items {
            match item {
                Item::Opcode(opcode) => self.add_opcode(opcode),
                Item::Phrase(phrase) => self.add_opcode(&[&[CALL], &place(phrases[*phrase])[..]].concat()),
            }
        }
        start
    }

    fn add_opcode(&mut self, opcode: &[u8]) {
        let room = HALF_BLOCK - self.size() % HALF_BLOCK;
        if opcode.len() >= room {
            self.bytes.resize(self.size() + room, NEXT_BLOCK);
        }
        match opcode[0] {
            JUMP | CALL => self.links.push(self.size() + 1),
            code if SAMPLES.contains(&code) => self.links.push(self.size() + 2),
            _ => {}
        }
        self.bytes.extend(opcode);
    }
}
