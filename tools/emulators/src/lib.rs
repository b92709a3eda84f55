//! Runs Telson games in emulators and decodes what they report.
//!
//! A [`Console`] is a game in an [`Emulator`]. It can [play](Console::play) in a window, [run](Console::run) headless to
//! its end, or [start](Console::start) a [`Session`] that is stepped a video frame at a time. Each machine's own folder
//! has its emulators, which are made of the parts here.

mod console;
mod debugger;
pub mod display;
mod emulator;
mod error;
mod instructions;
pub mod keys;
mod link;
pub mod mame;
mod records;
mod sandbox;
mod saves;
mod session;
pub mod sound;
/// What steering an emulator needs of Unix.
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(windows, path = "system/windows.rs")]
mod system;

pub use console::{Bootable, Console, Headless, Model, Run, Video};
pub use debugger::{Debugger, probe};
pub use emulator::{Control, Emulator, Mode};
pub use error::{Error, Result};
pub use instructions::Instruction;
pub use link::{Link, Message};
pub use log::Level;
pub use m68k_rt::wire::{Finished, Trace};
pub use records::{Crash, Decoder, Event, Log};
pub use sandbox::{Sandbox, find as find_program};
pub use saves::{Live, Saves, Store};
pub use session::{Access, Session};
pub use system::symlink;
