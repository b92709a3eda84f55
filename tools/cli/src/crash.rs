//! Finds the lines of Rust behind an exception, which only has an address.
//!
//! Ordinary builds are quicker without lines, so the game is built again with them once it has crashed.

use miette::{Report, Result};
use telson_emulators::{Crash, Error};
use telson_machine::{Build, Game, Tracing};
use telson_toolchain::LineTable;

/// Returns any other error as it is, and also a crash whose game has changed since.
pub fn with_lines(error: Report, build: &Build, tracing: Tracing, open: impl FnOnce() -> Result<Game>) -> Report {
    let crash = match error.downcast_ref() {
        Some(Error::Crashed(crash)) => Some(crash),
        _ => error.downcast_ref::<Crash>(),
    };
    let Some((crash, address)) = crash.and_then(|crash| Some((crash, crash.address?))) else { return error };
    eprintln!("The game has crashed: {}. Looking for the line.", crash.cause);
    let twin = open().and_then(|game| build.machine.build(&game.with_lines(), tracing));
    let Some(twin) = twin.ok().filter(|twin| twin.program.segments() == build.program.segments()) else { return error };
    let calls = LineTable::of(&twin.program).map(|lines| lines.calls_at(address)).unwrap_or_default();
    let lines = calls.iter().map(|call| format!("\n   {}:{} in `{}`", call.file.display(), call.line, call.function));
    Crash { place: crash.place.clone() + &String::from_iter(lines), ..crash.clone() }.into()
}
