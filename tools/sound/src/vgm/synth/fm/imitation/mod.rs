//! Finds the FM instrument that sounds most like a sample.

mod search;
mod timbre;

use self::timbre::Timbre;
use super::{OFFSETS, ROUTES};
use crate::notes::Sample;

/// No FM instrument is of use for a sample with more noise than this.
const NOISIEST: f32 = 0.8;
const FASTEST_ATTACK: u8 = 31;
const FASTEST_RELEASE: u8 = 15;
const DECIBELS_A_LEVEL: f32 = 0.75;

/// A point in a sample that stands for an equal share of all that is heard of it.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Where it is.
    pub place: f64,
    /// How long its note has sounded by then.
    pub seconds: f32,
}

/// An FM instrument, and how well it stands in for a sample.
pub struct Imitation {
    patch: Patch,
    /// How many of the sample's samples one cycle of the channel's frequency stands for.
    pub period: f64,
    /// The root of its mean square, with no loss.
    pub strength: f32,
    /// How much of the sample has no pitch, up to 1.
    pub noise: f32,
    /// How far their spectra are apart: 0 if they are the same, and 1 if it is no better than silence.
    pub error: f32,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    algorithm: u8,
    feedback: u8,
    operators: [Operator; 4],
}

/// As its registers have them. One that is heard has no decay of its own.
#[derive(Clone, Copy, Default)]
struct Operator {
    multiple: u8,
    level: u8,
    decay: u8,
    floor: u8,
}

impl Patch {
    fn is_heard(&self, operator: usize) -> bool {
        ROUTES[usize::from(self.algorithm)][3] >> operator & 1 != 0
    }
}

/// The decibels that a note loses in a second, for a setting of its decay in an octave.
pub fn decay_speed(setting: u8, octave: u8) -> f32 {
    let rate = (2 * setting + octave / 2).min(60);
    if setting == 0 { 0.0 } else { ((4 + u32::from(rate & 3)) << (rate >> 2)) as f32 * 0.102 }
}

impl Imitation {
    /// For a sample that is mostly played at `rate`.
    pub fn of(sample: &Sample, moments: &[Moment], rate: f64) -> Self {
        let timbre = Timbre::of(sample, moments, rate);
        let (patch, strength, error) =
            if timbre.noise > NOISIEST { (Patch::default(), 1.0, 1.0) } else { search::best_patch(&timbre) };
        let error = (error + timbre.noise.powi(2)).min(1.0);
        Self { patch, period: timbre.period, strength, noise: timbre.noise, error }
    }

    /// How many operators are heard.
    pub fn carriers(&self) -> usize {
        (0..4).filter(|&operator| self.patch.is_heard(operator)).count()
    }

    /// The registers of a first channel and their values, for a note that dies away at this setting.
    pub fn writes(&self, decay: u8) -> Vec<[u8; 2]> {
        let mut writes = vec![[0xB0, self.patch.feedback << 3 | self.patch.algorithm]];
        for (number, operator) in self.patch.operators.into_iter().enumerate() {
            let [first_decay, second_decay, floor] =
                if self.patch.is_heard(number) { [0, decay, 0] } else { [operator.decay, 0, operator.floor] };
            let release = floor << 4 | FASTEST_RELEASE;
            let values = [operator.multiple, operator.level, FASTEST_ATTACK, first_decay, second_decay, release, 0];
            let registers = (0x30 + OFFSETS[number] as u8..).step_by(16);
            writes.extend(values.into_iter().zip(registers).map(|(value, register)| [register, value]));
        }
        writes
    }
}
