//! The ways in which a run fails.

use std::io;
use std::path::PathBuf;

use crate::Crash;

/// The result of running an emulator.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a run failed.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    /// A program is missing.
    #[error("`{program}` is not installed")]
    #[diagnostic(help("`telson doctor` says how to install it"))]
    NotInstalled {
        /// Its executable.
        program: &'static str,
    },
    /// The game panicked or caused a CPU exception.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Crashed(#[from] Crash),
    /// The game did not finish in the time that it was given.
    #[error("the game had not finished after {video_frames} video frames{}", within(function))]
    #[diagnostic(help("look for a loop that never ends"))]
    Hung {
        /// How long it was given.
        video_frames: u32,
        /// The function that it was in, where the emulator can tell.
        function: Option<String>,
    },
    /// A program took too long to answer.
    #[error("{program} stopped responding{}", after(output))]
    #[diagnostic(help("in BlastEm, a game that loops with interrupts masked has this effect; MAME can tell where"))]
    Unresponsive {
        /// Its name.
        program: String,
        /// The last lines that it printed.
        output: String,
    },
    /// A program ended before its work was done.
    #[error("{program} quit unexpectedly{}", after(output))]
    Quit {
        /// Its name.
        program: String,
        /// The last lines that it printed.
        output: String,
    },
    /// Something from the game or the emulator made no sense.
    #[error("cannot decode {0}")]
    Garbled(String),
    /// A session was asked for something that only MAME can do.
    #[error("only MAME can {0} in a session")]
    NeedsMame(&'static str),
    /// The game broke a rule of the machine's firmware or watchdog.
    #[error("the game would not work on a real machine: {0}")]
    Breach(String),
    /// The emulator is for other machines.
    #[error("{0} cannot run this machine's games")]
    WrongEmulator(&'static str),
    /// The stand-in for a machine's firmware could not be assembled, or the ELF file lacks something.
    #[error(transparent)]
    Toolchain(#[from] telson_toolchain::Error),
    /// The file of a kept store is unreadable, or is something else.
    #[error("cannot use {} as a store for saves: {}", .0.display(), .1)]
    SaveFile(PathBuf, String),
    /// The emulator's screenshot could not be read.
    #[error("cannot read the emulator's screenshot")]
    Screenshot(#[from] image::ImageError),
    /// A process or a temporary file failed.
    #[error("cannot run the emulator")]
    Io(#[from] io::Error),
}

fn within(function: &Option<String>) -> String {
    function.as_ref().map(|name| format!(", and was in `{name}`")).unwrap_or_default()
}

fn after(output: &str) -> String {
    if output.is_empty() { String::new() } else { format!(" after printing:\n{output}") }
}
