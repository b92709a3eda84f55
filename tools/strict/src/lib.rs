//! Runs a Telson game on a model of its machine that forgives nothing.
//!
//! The model has a 68000, its memory, and as much of each chip as a program can notice or a [`Rule`] needs. It makes
//! no picture and no sound. The 68000 and the memory are here, and each machine's own folder has its [`Board`].

pub mod board;
pub mod bus;
mod layout;
mod opcodes;
mod replica;
mod rule;
mod trial;

pub use board::Board;
pub use layout::Placement;
pub use m68k::CpuCore;
pub use replica::Replica;
pub use rule::Rule;
use telson_emulators::{Crash, Video};
use telson_toolchain::Program;
pub use trial::{Trial, Verdict};

/// A cartridge or a disk whose machine has a model.
pub trait Modelled: Sync {
    /// That machine, with this in it. `program` is what this was made from.
    fn replica(&self, program: &Program, video: Video) -> Result<Replica, Error>;
}

/// Why a game did not pass.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It broke a rule.
    #[error("{rule}\n{detail}, in `{function}`")]
    Breach {
        /// Which.
        rule: Rule,
        /// How.
        detail: String,
        /// The function that is to blame, or else an address.
        function: String,
    },
    /// It panicked.
    #[error(transparent)]
    Crashed(#[from] Crash),
    /// It did not finish.
    #[error("the game had not finished after {video_frames} video frames, and was in `{function}`")]
    Hung {
        /// How long it was given.
        video_frames: u64,
        /// Where it was.
        function: String,
    },
    /// Its reports made no sense, or the stand-in BIOS could not be made.
    #[error(transparent)]
    Emulator(#[from] telson_emulators::Error),
    /// Its ELF file lacks something.
    #[error(transparent)]
    Program(#[from] telson_toolchain::Error),
}
