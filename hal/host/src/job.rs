//! How the command line and a game's host executable talk. Both ends use this module.
//!
//! The executable's one argument is a file that holds a [`Job`]. A headless run replaces it with a [`Report`].
//! With no argument, the game plays in a window, and saves in the player's own folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use telson::trace::{Sighting, Survey};

use crate::Raster;

/// What the executable is to do.
#[derive(Default, Serialize, Deserialize)]
pub struct Job {
    /// The game's [`Media`](crate::Media), as bytes.
    pub media: Vec<u8>,
    /// Whether the console is PAL.
    pub pal: bool,
    /// The words of a [`Replay`](telson::hal::Replay) to run headless.
    pub replay: Option<Vec<u16>>,
    /// Whether that run's sound is wanted.
    pub listens: bool,
    /// Whether that run is to end in a [`Tour`] instead of a [`Report`].
    pub surveys: bool,
    /// The file that holds the [`SaveMemory`](crate::SaveMemory), if it is to be kept.
    pub save_file: Option<PathBuf>,
    /// The input file to write of what is played, in a build that reports the pads.
    pub input_file: Option<PathBuf>,
    /// The file that passes an [`Inspector`](crate::Inspector)'s journal from build to build.
    pub journal_file: PathBuf,
}

/// How a headless run ended.
#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The hash of the game's state, unless it panicked.
    pub state: Option<u32>,
    /// The last picture.
    pub picture: Raster,
    /// The left and right samples, at 48 kHz.
    pub sound: Vec<[i16; 2]>,
    /// The frame and [code](telson::trace::Step::code) of every step that was traced.
    pub steps: Vec<(u32, u16)>,
}

/// Where everything was after each frame of a replay.
#[derive(Default, Serialize, Deserialize)]
pub struct Tour {
    /// The hash of the game's state at the end.
    pub state: u32,
    /// The name of each actor type.
    pub types: Vec<String>,
    /// The sizes of the active pool, the dormant one and that of changed blocks.
    pub pools: [usize; 3],
    /// The frames.
    pub stops: Vec<Stop>,
}

/// One frame of a [`Tour`].
#[derive(Serialize, Deserialize)]
pub struct Stop {
    /// Its `dormant` are only those that were not dormant there on the frame before.
    pub survey: Survey,
    /// Those that were, and are no longer.
    pub woken: Vec<Sighting>,
}

/// Writes a job or a report.
pub fn write(path: &Path, message: &impl Serialize) -> io::Result<()> {
    fs::write(path, postcard::to_stdvec(message).map_err(io::Error::other)?)
}

/// Reads a job or a report.
pub fn read<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    postcard::from_bytes(&fs::read(path)?).map_err(io::Error::other)
}
