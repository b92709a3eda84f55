//! Sampled sound in mono.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};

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

impl Wave {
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
