//! Start-up and runtime for the 68000.
//!
//! This crate knows the processor and no machine. A machine's HAL implements [`Machine`], names it
//! with [`machine!`], and brings a memory map that includes `linker/sections.ld`. A program then
//! marks its [`entry`] and its [interrupt handlers](macro@interrupt), and gets:
//!
//! - statics set up anew on every reset,
//! - `critical-section`, a [`heap`] and a `defmt` logger,
//! - a [`crash`] screen for panics and CPU exceptions,
//! - a way to [`report`] to the program that runs the emulator.
//!
//! Everything runs in supervisor mode. The crate also builds on the host, for [`wire`] and tests.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(alloc_error_handler, asm_experimental_arch))]

#[cfg(target_arch = "m68k")]
extern crate alloc;

mod cpu;
pub mod crash;
pub mod font;
pub mod heap;
pub mod interrupt;
#[cfg(target_arch = "m68k")]
mod logger;
mod machine;
pub mod report;
pub mod wire;

pub use cpu::{anew, in_register, in_word};
pub use machine::Machine;

/// Where this crate is, for a tool that builds programs with it.
#[cfg(not(target_arch = "m68k"))]
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// Marks the function that runs after start-up, with interrupts masked.
///
/// ```
/// #[m68k_rt::entry]
/// fn start() -> ! {
///     loop {}
/// }
/// # fn main() {}
/// ```
///
/// It has nowhere to return to:
///
/// ```compile_fail
/// #[m68k_rt::entry]
/// fn start() {}
/// # fn main() {}
/// ```
pub use m68k_rt_macros::entry;

/// Marks the handler of an autovector level from 1 to 6. A level without one is a crash.
///
/// ```
/// #[m68k_rt::interrupt(level = 4)]
/// fn line() {}
///
/// #[m68k_rt::interrupt(level = 6)]
/// fn vblank() {}
/// # fn main() {}
/// ```
///
/// A handler takes and returns nothing:
///
/// ```compile_fail
/// #[m68k_rt::interrupt(level = 6)]
/// fn vblank(frame: u32) {}
/// # fn main() {}
/// ```
///
/// A level has one handler:
///
/// ```compile_fail
/// #[m68k_rt::interrupt(level = 6)]
/// fn line() {}
///
/// #[m68k_rt::interrupt(level = 6)]
/// fn vblank() {}
/// # fn main() {}
/// ```
///
/// Level 7 has none, since no critical section could keep it out:
///
/// ```compile_fail
/// #[m68k_rt::interrupt(level = 7)]
/// fn unmaskable() {}
/// # fn main() {}
/// ```
pub use m68k_rt_macros::interrupt;
