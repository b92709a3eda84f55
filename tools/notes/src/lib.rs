//! Music as samples and the notes that play them. The build renders it for the cartridges, and the host as it plays.

mod mixing;

use serde::{Deserialize, Serialize};

pub use self::mixing::{Band, Voice};

/// An instrument's sound, from -1 to 1. Either part may be empty.
#[derive(PartialEq)]
pub struct Sample {
    /// What plays first.
    pub once: Vec<f32>,
    /// What then repeats.
    pub repeat: Vec<f32>,
}

/// One tick of a tracker.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    /// It lasts 2.5 seconds divided by this.
    pub tempo: u16,
    /// Whether the Amiga's low-pass filter is on.
    pub has_filter: bool,
    /// Those that have a note.
    pub voices: Vec<Sounding>,
}

/// What one voice does for a beat.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sounding {
    /// Its number. Those that are a multiple of four apart share a channel of the Amiga if they can.
    pub voice: usize,
    /// Which it plays.
    pub sample: usize,
    /// The place in that at which a new note starts.
    pub strike: Option<usize>,
    /// Samples a second.
    pub rate: f32,
    /// Up to 1.
    pub volume: f32,
    /// What an IT puts it through.
    pub filter: Option<Filter>,
}

/// A low-pass filter.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// Its cutoff.
    pub hertz: f32,
    /// Up to 1, at which it does not ring.
    pub damping: f32,
}

impl Beat {
    /// Its length.
    pub fn seconds(&self) -> f64 {
        2.5 / f64::from(self.tempo)
    }
}

impl Sample {
    /// Whether a note has ended by this place.
    pub fn is_over_at(&self, place: f64) -> bool {
        self.repeat.is_empty() && place >= self.once.len() as f64
    }

    /// The place that is like this one, before the loop has come round.
    pub fn first_pass(&self, place: f64) -> f64 {
        let [once, repeat] = [&self.once, &self.repeat].map(|part| part.len() as f64);
        if place < once + repeat || repeat == 0.0 { place } else { once + (place - once) % repeat }
    }

    /// Its level at any place, however far into its loop.
    pub fn level_at(&self, place: usize) -> f32 {
        let in_loop = || self.repeat.get((place - self.once.len()) % self.repeat.len().max(1));
        self.once.get(place).or_else(in_loop).copied().unwrap_or(0.0)
    }

    /// For a place in the first pass, or the one after.
    fn at(&self, place: usize) -> f32 {
        let in_loop = || self.repeat.get(place - self.once.len()).or(self.repeat.first());
        self.once.get(place).or_else(in_loop).copied().unwrap_or(0.0)
    }
}
