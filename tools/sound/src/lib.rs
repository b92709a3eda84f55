//! Reads a Telson game's music and effects, and has the parts that each machine's converter is made of.
//!
//! Whatever can be worked out ahead is. A VGM becomes a score for a Z80, and a module one for the Amiga's
//! interrupt or the Mega Drive's Z80. Music that a machine cannot play that way is rendered to samples and streamed.

pub mod adpcm;
pub mod choice;
mod chunks;
mod loops;
pub mod module;
pub mod notes;
mod recording;
pub mod score;
mod source;
mod svx;
mod tracker;
pub mod vgm;
pub mod wave;

pub use telson_assets::{Error, Result};

pub use self::source::Source;

/// The longest that a piece of music may be before it repeats.
const MUSIC_MINUTES: u32 = 20;

/// Moves a loop back for as long as that changes nothing, and drops the ticks that it no longer needs.
pub fn shorten_intro<T: PartialEq>(ticks: &mut Vec<T>, mut repeat_from: usize) -> usize {
    while repeat_from > 0 && ticks.get(repeat_from - 1) == ticks.last() {
        ticks.pop();
        repeat_from -= 1;
    }
    repeat_from
}

/// A size, for a report or an error.
pub fn kibibytes(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
