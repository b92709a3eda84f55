//! Compares a Rust program's result on the host and on a 68000.
//!
//! The program is one `no_std` file with `pub fn check() -> u32`. Its 68000 is emulated, with
//! nothing but memory around it, and stops at a word or a long on an odd address.

mod bus;
mod error;
mod host;
mod machine;
mod package;
/// The bare machine's devices. The harness includes this file too.
pub mod ports;

use std::fmt;
use std::path::Path;

pub use error::Error;
pub use host::HostProgram;
pub use machine::{CYCLE_LIMIT, Machine, Run};
pub use package::{Package, Profile};
use telson_toolchain::Toolchain;

/// What a check returned on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The result on the host.
    pub host: u32,
    /// The result on the 68000.
    pub m68000: u32,
    /// The 68000's clock cycles from the call to the result.
    pub cycles: u64,
}

impl Report {
    /// Whether the two sides agree.
    pub fn matches(&self) -> bool {
        self.host == self.m68000
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "host={:#010x} m68000={:#010x} cycles={}", self.host, self.m68000, self.cycles)
    }
}

/// Builds `file` for both sides, as a game is built, and runs its `check` on each.
pub fn verify(toolchain: &Toolchain, file: &Path) -> Result<Report, Error> {
    let package = Package::new(file, &["check"], Profile::Game)?;
    let run = package.build_for_68000(toolchain)?.run(0, CYCLE_LIMIT)?;
    let host = package.build_for_host(toolchain)?.run(0)?;
    Ok(Report { host, m68000: run.result, cycles: run.cycles })
}
