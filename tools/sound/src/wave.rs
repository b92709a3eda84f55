//! Sampled sound in mono.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};

/// The loudest sample of a mix, which leaves effects some room.
const PEAK: f32 = 0.8;
/// The share of a sound's peak that 8 bits cannot hold.
const INAUDIBLE: f32 = 1.0 / 512.0;
const FADE_SECONDS: f64 = 0.004;

/// A sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// From -1 to 1.
    pub samples: Vec<f32>,
    /// Samples a second.
    pub rate: f64,
}

/// Music as samples: a part that plays once, and then one that repeats. Neither is empty.
pub struct Stream {
    /// What plays once.
    pub intro: Option<Wave>,
    /// What repeats.
    pub body: Option<Wave>,
}

impl Stream {
    /// The length of both parts.
    pub fn seconds(&self) -> f64 {
        self.intro.iter().chain(&self.body).map(Wave::seconds).sum()
    }

    /// A mix at any level, which repeats from a sample or ends.
    pub(crate) fn of_mix(mut mix: Wave, repeat_from: Option<usize>) -> Self {
        let gain = mix.gain();
        mix.samples.iter_mut().for_each(|sample| *sample *= gain);
        Self::of(mix, repeat_from)
    }

    /// The same at its own level.
    pub(crate) fn of(mix: Wave, repeat_from: Option<usize>) -> Self {
        match repeat_from {
            Some(start) => Self::split(mix, start),
            None => Self { intro: Some(mix.ending_softly()), body: None },
        }
    }

    pub(crate) fn split(Wave { mut samples, rate }: Wave, repeat_from: usize) -> Self {
        let body = samples.split_off(repeat_from);
        let [intro, body] = [samples, body].map(|samples| (!samples.is_empty()).then_some(Wave { samples, rate }));
        Self { intro, body }
    }
}

impl Wave {
    pub(crate) fn peak(&self) -> f32 {
        self.samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// What brings a mix to the usual level.
    pub(crate) fn gain(&self) -> f32 {
        PEAK / self.peak().max(INAUDIBLE)
    }

    /// Without the silence that it ends in, and with no click where it stops.
    pub(crate) fn ending_softly(mut self) -> Self {
        let (faint, fade) = (self.peak() * INAUDIBLE, (FADE_SECONDS * self.rate) as usize);
        self.samples.truncate(self.samples.iter().rposition(|sample| sample.abs() > faint).unwrap_or(0) + fade);
        self.samples.iter_mut().rev().zip(0..fade).for_each(|(sample, step)| *sample *= step as f32 / fade as f32);
        self
    }

    /// Its length.
    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / self.rate
    }

    /// The same sound at another rate, less any frequency that this cannot carry.
    pub fn at_rate(&self, rate: f64) -> Vec<f32> {
        if rate == self.rate {
            return self.samples.clone();
        }
        // The filter is measured in the old samples, so it grows with the step down.
        let taps = 64 * (self.rate / rate).ceil() as usize;
        let filter = SincInterpolationParameters::new(taps, WindowFunction::Blackman);
        let resampler = Async::new_sinc(rate / self.rate, 1.0, &filter, 1024, 1, FixedAsync::Input);
        let input = InterleavedSlice::new(&self.samples, 1, self.samples.len()).expect("it has one channel");
        let output = resampler.expect("rates are positive").process_all(&input, self.samples.len(), None);
        output.expect("the input has that length").take_data()
    }

    /// At a rate, after the silence that makes it whole blocks, as an intro needs.
    pub fn padded_to_blocks(&self, rate: f64, block: usize) -> Vec<f32> {
        let samples = self.at_rate(rate);
        [vec![0.0; samples.len().max(1).next_multiple_of(block) - samples.len()], samples].concat()
    }

    /// Close to `rate`, but with a whole number of blocks, as a loop needs.
    pub fn in_blocks(&self, rate: f64, block: usize) -> Vec<f32> {
        let length = ((self.seconds() * rate / block as f64).round() as usize).max(1) * block;
        let mut samples = self.at_rate(length as f64 / self.seconds());
        samples.resize(length, 0.0);
        samples
    }
}

/// Signed bytes, of which none is -128.
pub fn to_bytes(samples: &[f32]) -> Vec<u8> {
    samples.iter().map(|sample| (sample * 128.0).round().clamp(-127.0, 127.0) as i8 as u8).collect()
}
