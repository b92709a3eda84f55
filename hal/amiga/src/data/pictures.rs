//! The actors' pictures. The data has each once: facing right, in its own colours, and with no mask.

use core::cell::Cell;

use super::{Record, records};
use crate::colour::Word;

/// Whether a picture can be hardware sprites.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Sprites {
    /// It is too large, or the game has said that it is a BOB.
    Never,
    /// If its level has the colours and the memory.
    WithRoom,
    /// If its level has the colours.
    Wanted,
}

records! {
    /// The start of a parcel with some pictures of one sheet. A list of them follows, and then their planes.
    pub struct Reel {
        /// What each value of a pixel stands for. Zero is transparent.
        pub colours: [Word; 1 << Reel::MOST_PLANES],
        /// How many planes the values take.
        pub planes: u16,
        /// One of [`Shade`](super::Shade).
        pub shade: u16,
        /// For each of the level's planes, a bit for each value that sets it.
        pub minterms: Cell<[[u8; 8]; 8]>,
        /// A bit for each value that the level's hardware sprites can show.
        pub sprite_values: Cell<u32>,
    }

    /// One of those.
    #[derive(Default)]
    pub struct Picture {
        /// As drawn, and mirrored.
        pub poses: [Pose; 2],
        /// Where the reel has its planes, one after another.
        pub planes: u32,
        /// A bit for each value in it. The lowest stands for any past 31.
        pub values: u32,
        /// Whether it is its own reflection, so that both poses are made at once.
        pub is_symmetric: u8,
        /// One of [`Sprites`].
        pub sprites: u8,
    }

    /// A picture, facing one way.
    #[derive(Default)]
    pub struct Pose {
        /// Its left, from its origin.
        pub x: i16,
        /// Its top, likewise.
        pub y: i16,
        /// In pixels.
        pub width: i16,
        /// In pixels.
        pub height: i16,
        /// Those of a line of one plane.
        pub line_bytes: u16,
        /// Its lines, as the blitter's size has them. Zero unless it has been made, and one blit can draw it.
        pub size: Cell<u16>,
        /// Where it has been made, or zero. Each line of each plane is followed by that line of the mask.
        pub bob: Cell<u32>,
        /// The same for its hardware sprites. For each 16 pixels across, there are the two of an attached pair.
        pub sprites: Cell<u32>,
        /// Where its reel has been loaded.
        pub reel: Cell<u32>,
        /// Twice its picture's place in that, and one more if it is mirrored.
        pub number: u16,
    }
}

impl Reel {
    /// A picture with more colours than these hold has some merged.
    pub const MOST_PLANES: usize = 6;

    /// Where the planes start, after this many pictures.
    pub const fn head_bytes(pictures: usize) -> usize {
        Self::BYTES + u32::BYTES + pictures * Picture::BYTES
    }

    /// The chip RAM that it takes to make a pose. The blitter combines three planes, and needs a spare for each other.
    pub const fn scratch_bytes(planes: u16, plane_bytes: u32) -> u32 {
        (planes + planes.saturating_sub(3)) as u32 * plane_bytes
    }
}

impl Pose {
    /// Before each one that has been made: the pose's address, and the size of it all.
    pub(crate) const TAG_BYTES: u32 = 8;

    /// The chip RAM that one takes in a level with this many planes.
    pub const fn made_bytes(plane_bytes: u32, planes: u16, has_sprites: bool) -> u32 {
        Self::TAG_BYTES + plane_bytes * (2 * planes as u32 + 4 * has_sprites as u32)
    }

    /// Whether it is worth keeping in place as a BOB.
    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        i32::from(self.width) * i32::from(self.height) >= 48 * 48
    }

    pub(crate) fn plane_bytes(&self) -> u32 {
        u32::from(self.line_bytes) * u32::from(self.height as u16)
    }
}
