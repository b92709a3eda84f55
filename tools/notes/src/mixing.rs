//! Notes as sound, some samples at a time.

use std::f32::consts::TAU;

use crate::{Filter, Sample, Sounding};

/// How much of a step in a voice's level is left after each sample. It dies away in a millisecond, with no click.
const EASING: f32 = 0.92;

/// The voices of a piece of music.
#[derive(Default)]
pub struct Band {
    voices: Vec<Voice>,
    /// The level at which notes were cut off, as it dies away.
    leftover: f32,
}

impl Band {
    /// Goes on to a beat that has these notes.
    pub fn begin(&mut self, notes: &[Sounding]) {
        let mut before = std::mem::take(&mut self.voices);
        for &sounding in notes {
            let held = before.iter().position(|it| it.sounding.voice == sounding.voice && sounding.strike.is_none());
            self.voices.push(held.map_or(Voice::new(sounding), |held| Voice { sounding, ..before.swap_remove(held) }));
        }
        self.leftover += before.iter().map(|voice| voice.level).sum::<f32>();
    }

    /// Adds its next sound to a mix that has `rate` samples a second.
    pub fn add(&mut self, samples: &[Sample], rate: f64, mix: &mut [f32]) {
        for level in &mut *mix {
            self.leftover = eased(self.leftover);
            *level += self.leftover;
        }
        self.voices.iter_mut().for_each(|voice| voice.add(&samples[voice.sounding.sample], rate, mix));
    }
}

/// One note being played.
pub struct Voice {
    /// What it is doing, which may change as it plays.
    pub sounding: Sounding,
    /// In the first pass of its sample's loop at most.
    place: f64,
    /// On its way to the note's.
    volume: f32,
    /// The filter's last two levels.
    echoes: [f32; 2],
    /// Its last sample, at its volume.
    level: f32,
}

impl Voice {
    /// One that has just been struck.
    pub fn new(sounding: Sounding) -> Self {
        Self { sounding, place: sounding.strike.unwrap_or(0) as f64, volume: 0.0, echoes: [0.0; 2], level: 0.0 }
    }

    /// Whether it has come to the end of its sample.
    pub fn is_over(&self, sample: &Sample) -> bool {
        sample.is_over_at(self.place)
    }

    /// Whether it has no volume, and has died away.
    pub fn is_silent(&self) -> bool {
        self.volume.max(self.sounding.volume) < 1e-5
    }

    /// Adds its next sound to a mix that has `rate` samples a second.
    pub fn add(&mut self, sample: &Sample, rate: f64, mix: &mut [f32]) {
        let Sounding { volume, filter, .. } = self.sounding;
        let step = f64::from(self.sounding.rate) / rate;
        if self.is_silent() {
            (self.place, self.level) = (self.place + step * mix.len() as f64, 0.0);
            return;
        }
        let [gain, first, second] = filter.map_or([1.0, 0.0, 0.0], |filter| weights(filter, rate));
        let mut gap = self.volume - volume;
        for sum in mix {
            self.place = sample.first_pass(self.place);
            let whole = self.place as usize;
            let [here, next] = [whole, whole + 1].map(|place| sample.at(place));
            let level = here + (next - here) * (self.place - whole as f64) as f32;
            let level = gain * level + first * self.echoes[0] + second * self.echoes[1];
            self.echoes = [if level.abs() < 1e-9 { 0.0 } else { level.clamp(-2.0, 2.0) }, self.echoes[0]];
            gap = eased(gap);
            (self.place, self.level) = (self.place + step, level * (volume + gap));
            *sum += self.level;
        }
        self.volume = volume + gap;
    }
}

fn eased(step: f32) -> f32 {
    if step.abs() < 1e-6 { 0.0 } else { step * EASING }
}

/// Those of a new sample, and of the last two that came out.
fn weights(Filter { hertz, damping }: Filter, rate: f64) -> [f32; 3] {
    let slowness = rate as f32 / (TAU * hertz);
    let (drag, inertia) = (damping * (slowness + 1.0) - 1.0, slowness * slowness);
    [1.0, drag + 2.0 * inertia, -inertia].map(|weight| weight / (1.0 + drag + inertia))
}
