//! Sets of a tile's pixels.

use std::ops::{BitAnd, BitOr, Not};

use image::RgbaImage;

use crate::picture::CLEAR;

/// Some of a tile's 16x16 pixels: a word for each row, with the leftmost in its highest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask(pub [u16; 16]);

impl Mask {
    /// A picture's opaque pixels.
    pub fn opaque(picture: &RgbaImage) -> Self {
        let rows = picture.as_raw().as_chunks::<64>().0;
        let bits = |row: &[u8; 64]| row.as_chunks::<4>().0.iter().fold(0, |bits, it| bits << 1 | u16::from(it[3] != 0));
        Self(std::array::from_fn(|y| rows.get(y).map_or(0, bits)))
    }

    /// One of the four squares of 8x8, counted row by row.
    pub fn quarter(number: usize) -> Self {
        Self(std::array::from_fn(|y| if y / 8 == number / 2 { 0xFF00 >> (8 * (number % 2)) } else { 0 }))
    }

    /// Whether it has this pixel.
    pub fn has(self, x: u32, y: u32) -> bool {
        self.0[y as usize] << x & 0x8000 != 0
    }

    /// How many it has.
    pub fn count(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// These pixels of a picture, with the others clear.
    pub fn cut(self, picture: &RgbaImage) -> RgbaImage {
        RgbaImage::from_fn(16, 16, |x, y| if self.has(x, y) { picture[(x, y)] } else { CLEAR })
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
