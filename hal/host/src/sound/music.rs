//! A piece of music as it plays.

use telson_notes::{Band, Beat, Sample, Sounding};

use super::{Tune, sample_of};

/// The cutoff of each of the two stages of the Amiga's filter, which together halve the power at 3.3 kHz.
const FILTER_HERTZ: f64 = 5150.0;

pub struct Performance {
    samples: Vec<Sample>,
    beats: Vec<Beat>,
    repeat_from: Option<usize>,
    gain: f32,
    band: Band,
    next_beat: usize,
    /// Of the beat that is playing.
    seconds_left: f64,
    has_filter: bool,
    filter: [f32; 2],
}

impl Performance {
    pub fn new(Tune { samples, beats, repeat_from, gain }: Tune) -> Self {
        let (samples, band) = (samples.iter().map(sample_of).collect(), Band::default());
        let filter = [0.0; 2];
        Self { samples, beats, repeat_from, gain, band, next_beat: 0, seconds_left: 0.0, has_filter: false, filter }
    }

    /// Fills silence with its next sound.
    pub fn play(&mut self, rate: f64, mut mix: &mut [f32]) {
        let share = 1.0 - (-std::f64::consts::TAU * FILTER_HERTZ / rate).exp() as f32;
        while !mix.is_empty() {
            if self.seconds_left <= 0.0 {
                self.begin_beat();
            }
            let count = ((self.seconds_left * rate).ceil() as usize).min(mix.len());
            let (part, rest) = mix.split_at_mut(count);
            self.band.add(&self.samples, rate, part);
            for level in part {
                if self.has_filter {
                    self.filter[0] += share * (*level - self.filter[0]);
                    self.filter[1] += share * (self.filter[0] - self.filter[1]);
                } else {
                    self.filter = [*level; 2];
                }
                *level = self.gain * self.filter[1];
            }
            (mix, self.seconds_left) = (rest, self.seconds_left - count as f64 / rate);
        }
    }

    fn begin_beat(&mut self) {
        if let Some(beat) = self.beats.get(self.next_beat) {
            self.band.begin(&beat.voices);
            (self.seconds_left, self.has_filter) = (self.seconds_left + beat.seconds(), beat.has_filter);
            self.next_beat += 1;
        } else if let Some(beat) = self.repeat_from {
            self.next_beat = beat;
        } else {
            // The last notes ring on, but for those that would never end.
            let last = self.beats.last().into_iter().flat_map(|beat| &beat.voices);
            let ringing = last.filter(|note| self.samples[note.sample].repeat.is_empty());
            self.band.begin(&Vec::from_iter(ringing.map(|&note| Sounding { strike: None, ..note })));
            self.seconds_left = f64::INFINITY;
        }
    }
}
