//! Recording what a machine plays.

use std::fs;

use crate::{Emulator, Result, Sandbox};

/// Where any emulator writes its sound in the sandbox.
pub const FILE: &str = "sound.raw";
/// A recording's samples a second, in each of its two channels.
pub const RATE: u32 = 48_000;

/// Left and right, so far.
pub(crate) fn read(emulator: &dyn Emulator, sandbox: &Sandbox) -> Result<Vec<[i16; 2]>> {
    let bytes = fs::read(sandbox.path(FILE))?;
    let samples = bytes.get(emulator.sound_header_bytes()..).unwrap_or_default();
    Ok(samples.as_chunks().0.as_chunks().0.iter().map(|pair: &[_; 2]| pair.map(i16::from_le_bytes)).collect())
}
