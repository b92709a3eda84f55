//! The host's sound: the form that a game's is kept in, and the mixer that plays it.

mod effects;
mod mixer;
mod music;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use telson_notes::{Beat, Sample};

pub(crate) use self::mixer::{Mixer, Tape};
use crate::Packed;

/// A game's music and effects, by their numbers.
#[derive(Default, Serialize, Deserialize)]
pub struct Sounds {
    /// Its music.
    pub music: Vec<Packed<Tune>>,
    /// Its effects.
    pub effects: Vec<Packed<Clip>>,
}

/// A piece of music.
#[derive(Serialize, Deserialize)]
pub struct Tune {
    /// What its notes play: a part that plays once, and one that repeats.
    pub samples: Vec<[Levels; 2]>,
    /// At least one.
    pub beats: Vec<Beat>,
    /// The beat that follows the last, if it repeats.
    pub repeat_from: Option<usize>,
    /// What its mix is multiplied by.
    pub gain: f32,
}

/// An effect.
#[derive(Serialize, Deserialize)]
pub struct Clip {
    /// The part that plays once, and the one that repeats.
    pub sample: [Levels; 2],
    /// How many levels pass in a second.
    pub rate: f32,
}

/// Samples of 12 bits, each as the step from the last. Steps are small, and so compress well.
#[derive(Serialize, Deserialize)]
pub struct Levels(Vec<i16>);

impl Levels {
    const FULL: f32 = 2048.0;

    /// From samples of -1 to 1.
    pub fn new(samples: &[f32]) -> Self {
        let levels = samples.iter().map(|sample| (sample * Self::FULL).round() as i16);
        Self(levels.scan(0, |last, level| Some(level.wrapping_sub(std::mem::replace(last, level)))).collect())
    }

    fn samples(&self) -> Vec<f32> {
        let mut level = 0_i16;
        Vec::from_iter(self.0.iter().map(|&step| {
            level = level.wrapping_add(step);
            f32::from(level) / Self::FULL
        }))
    }
}

fn sample_of([once, repeat]: &[Levels; 2]) -> Sample {
    Sample { once: once.samples(), repeat: repeat.samples() }
}
