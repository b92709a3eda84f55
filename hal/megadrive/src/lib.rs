//! Telson's Mega Drive HAL.
//!
//! [`launch!`] makes a program of a game and the tables that `tools/machines/megadrive` made of its art.
//! The crate also builds on the host, where the tools share its public modules.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

#[cfg(test)]
extern crate std;

mod accessories;
mod animations;
mod art;
pub mod boot;
pub mod colour;
mod console;
mod crash;
mod debug;
mod dma;
mod effects;
mod frame;
mod launch;
pub mod layout;
pub mod mapper;
pub mod music;
pub mod packing;
mod pads;
mod panels;
mod plane;
pub mod record;
mod screen;
mod scroll;
pub mod scroll_table;
mod sprites;
mod squares;
pub mod sram;
mod tile_cache;
pub mod vblank;
pub mod vdp;
mod window;
pub mod z80;

pub use art::{Art, Rooms, Workspace};
pub use console::Console;
pub use m68k_rt::{entry, interrupt};
pub use telson_hal_shared::program;
