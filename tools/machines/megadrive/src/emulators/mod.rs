//! The Mega Drive's two emulators.

mod blastem;
mod mame;

use telson_emulators::mame::Mame;
use telson_emulators::{Live, Store};

pub use self::blastem::BlastEm;
pub use self::mame::MegaDrive;
use crate::cartridge::SAVE_BYTES;

/// BlastEm, with two six-button pads.
pub const BLASTEM: &BlastEm = &BlastEm { pads: [Pad::SixButton; 2] };
/// MAME, with two six-button pads.
pub const MAME: &Mame<MegaDrive> = &Mame(MegaDrive { pads: [Pad::SixButton; 2] });

const CARTRIDGE: &str = "game.bin";

/// What is in a control port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    /// A pad with A, B, C and Start.
    ThreeButton,
    /// A pad that adds X, Y, Z and Mode.
    SixButton,
    /// Nothing.
    Unplugged,
}

fn save_memory(in_sandbox: &str) -> Store {
    Store::new("megadrive.sram", SAVE_BYTES, Live::Reported, in_sandbox)
}
