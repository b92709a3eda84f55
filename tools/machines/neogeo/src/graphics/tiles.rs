//! The sprite tiles of the C ROMs, each kept once however it is mirrored or flipped.

use std::collections::HashMap;

use telson_assets::Result;
use telson_neogeo::layout::{Cell, attribute};

use super::palettes::Palettes;
use super::patch::Patch;

pub const SIDE: i16 = 16;

pub struct SpriteTiles {
    pub rom: Vec<u8>,
    numbers: HashMap<Vec<u8>, u16>,
}

impl Default for SpriteTiles {
    fn default() -> Self {
        let blank = vec![0; 256];
        Self { rom: encoded(&blank).collect(), numbers: HashMap::from([(blank, 0)]) }
    }
}

impl SpriteTiles {
    /// The cell that shows `patch`.
    pub fn cell(&mut self, patch: &Patch<'_>, palettes: &Palettes) -> Result<Cell> {
        let (palette, pixels) = palettes.index(patch);
        let known = (0..4).find_map(|bits| Some([*self.numbers.get(&reflected(&pixels, bits))?, bits]));
        let [number, reflection] = match known {
            Some(known) => known,
            None => {
                let too_many =
                    |_| patch.place().error("the game has over 65,536 different tiles of 16x16. Use less art");
                let number = u16::try_from(self.numbers.len()).map_err(too_many)?;
                self.rom.extend(encoded(&pixels));
                self.numbers.insert(pixels, number);
                [number, 0]
            }
        };
        Ok([number, (palette * attribute::PALETTE) | reflection])
    }
}

fn reflected(pixels: &[u8], bits: u16) -> Vec<u8> {
    let mask =
        if bits & attribute::MIRRORED == 0 { 0 } else { 0x0F } | if bits & attribute::FLIPPED == 0 { 0 } else { 0xF0 };
    (0..pixels.len()).map(|index| pixels[index ^ mask]).collect()
}

/// The right half and then the left, row by row. A row is a byte of each plane, with its leftmost pixel lowest.
/// Planes 0 and 1 are in the first ROM, and its bytes alternate with the second's.
fn encoded(pixels: &[u8]) -> impl Iterator<Item = u8> {
    let rows = [8, 0].into_iter().flat_map(|left| pixels.chunks(16).map(move |row| &row[left..left + 8]));
    rows.flat_map(|row| {
        [0, 2, 1, 3].map(|plane| row.iter().rev().fold(0, |byte, pixel| byte << 1 | (pixel >> plane & 1)))
    })
}
