//! Telson's Mega Drive HAL.
//!
//! [`launch!`] makes a program of a game and the tables that `tools/machines/megadrive` made of its art.
//! The crate also builds on the host, where the tools share [`layout`], [`colour`], [`z80`] and [`sram`].

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

#[cfg(test)]
extern crate std;

pub mod boot;
pub mod colour;
mod console;
mod crash;
mod debug;
mod dma;
mod frame;
mod launch;
pub mod layout;
mod pads;
mod panels;
mod plane;
mod scroll;
mod sprites;
pub mod sram;
pub mod vblank;
pub mod vdp;
mod window;
pub mod z80;

pub use console::Console;
pub use m68k_rt::{entry, interrupt};
pub use telson_hal_shared::{include_words, program};

/// The tables that a game's art is converted to.
pub type Art = layout::Graphics<'static>;
