//! Describes a machine to the `telson` command, and builds and runs games by that description.
//!
//! Each machine's crate has one [`Machine`]. The commands know a machine only through that, and through the [`Image`]
//! and the emulators that it leads to. What runs on this computer instead is a [`Target`] of its own.

mod budget;
mod build;
mod cache;
mod compiler;
mod description;
pub mod files;
pub mod game;
mod image;
pub mod rom;
pub mod rust;
pub mod strict;
mod target;
mod tool;

use std::fmt::Display;
use std::io::Write;

pub use self::budget::Budget;
pub use self::build::{Build, patience};
pub use self::cache::Cache;
pub use self::compiler::{Compiler, Product};
pub use self::description::{Clock, Firmware, Flashing, Machine, Opener, Profiling, Writer};
pub use self::game::{Game, Purpose, Tracing};
pub use self::image::{Chips, Image, TooLarge, sequel_of};
pub use self::target::{Ending, Options, Playable, Recording, Request, Target};
pub use self::tool::Tool;

/// Prints a line. Unlike `println!`, it does not panic when the reader of a pipe has gone.
pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
