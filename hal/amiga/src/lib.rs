//! Telson's Amiga HAL.
//!
//! [`launch!`] makes a program of a game and the tables that `tools/machines/amiga` made of its art.
//! The crate also builds on the host, where the converters share [`layout`], [`data`], [`floppy`], [`colour`] and [`sound::score`].
//!
//! There are two pages. One shows while the other is drawn, and each has its own bitmap, strips, sprites and
//! copper list. A third bitmap has only the level's tiles, and is what the pages are restored from.
//!
//! The blitter and the copper's lists are reached by address, so every buffer is sized from the game's [`Art`]. What comes
//! from the engine is checked on its way in: a level's size, a panel's height, the camera and an actor's place.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod actors;
mod aga;
mod bands;
mod blitter;
mod boot;
mod chip;
mod cia;
pub mod colour;
mod console;
mod copper;
mod custom;
pub mod data;
mod figures;
pub mod floppy;
mod frame;
mod input;
mod keyboard;
mod launch;
pub mod layout;
mod notice;
mod overload;
mod overtime;
mod pacing;
mod panels;
mod playfield;
mod profile;
mod restore;
mod side;
pub mod sound;
mod stock;
mod sway;
mod system;
pub mod vblank;

pub use console::Console;
pub use custom::Window;
pub use m68k_rt::{entry, interrupt};
pub use telson_hal_shared::{include_words, program};

/// What a program has of its game's art.
pub type Art = layout::Graphics;

/// The numbers below `count`, for a loop that the compiler would otherwise spell out in kilobytes of code.
#[inline(always)]
fn rolled(count: u16) -> core::ops::Range<u16> {
    0..m68k_rt::in_word(count) as u16
}
