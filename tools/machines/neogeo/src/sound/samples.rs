//! The V ROM.

use std::collections::HashMap;

/// The chip counts its addresses in these.
pub const PAGE: usize = 256;
/// An ADPCM-A channel does not carry into the next of these.
const MEBIBYTE: usize = 1 << 20;
const ROM_BYTES: usize = 16 * MEBIBYTE;

/// A sample's first and last page, each with its low byte first.
pub type Bounds = [u8; 4];

#[derive(Default)]
pub struct SampleRom {
    pub bytes: Vec<u8>,
    known: HashMap<Vec<u8>, Bounds>,
}

impl SampleRom {
    /// Takes whole pages. A sample that is there already is not added again.
    pub fn add(&mut self, sample: &[u8]) -> Result<Bounds, &'static str> {
        if let Some(&bounds) = self.known.get(sample) {
            return Ok(bounds);
        }
        let (start, end) = (self.bytes.len(), self.bytes.len() + sample.len());
        if end > ROM_BYTES {
            return Err("with this the samples are over the V ROM's 16 MiB: a stream takes 814 KiB a minute");
        }
        let [[start_low, start_high], [end_low, end_high]] =
            [start, end - 1].map(|address| ((address / PAGE) as u16).to_le_bytes());
        self.bytes.extend(sample);
        Ok(*self.known.entry(sample.into()).or_insert([start_low, start_high, end_low, end_high]))
    }

    /// The same for ADPCM-A.
    pub fn add_a(&mut self, sample: &[u8]) -> Result<Bounds, &'static str> {
        if sample.len() > MEBIBYTE {
            return Err("an ADPCM-A sample is over 1 MiB");
        }
        if self.bytes.len() % MEBIBYTE + sample.len() > MEBIBYTE && !self.known.contains_key(sample) {
            self.bytes.resize(self.bytes.len().next_multiple_of(MEBIBYTE), 0);
        }
        self.add(sample)
    }
}
