//! What a sample sounds like: its period, and the strength of its harmonics as a note goes on.

use std::f32::consts::TAU;

use super::Moment;
use crate::notes::Sample;

pub const HARMONICS: usize = 96;
/// The first harmonic of each band that the ear tells apart, and then the end of the last.
const EDGES: [usize; 23] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 19, 22, 26, 31, 37, 45, 54, 65, 79, 97];
/// The last has all the rest.
pub type Bands = [f32; EDGES.len()];

/// The samples that a period is looked for in. It is at most half as long.
const STRETCH: usize = 2048;
/// The periods that each spectrum is taken over.
const CYCLES: usize = 8;

pub struct Timbre {
    pub period: f64,
    pub hertz: f64,
    pub noise: f32,
    /// Each with its time in the note.
    pub spectra: Vec<(f32, Bands)>,
}

/// The loudness of each band, given the power of each harmonic and of the whole.
pub fn bands(powers: &[f32; HARMONICS], whole: f32) -> Bands {
    let mut bands = [0.0; EDGES.len()];
    for (band, [first, end]) in bands.iter_mut().zip(EDGES.array_windows()) {
        *band = powers[first - 1..end - 1].iter().sum();
    }
    bands[EDGES.len() - 1] = (whole - bands.iter().sum::<f32>() - 1e-5 * whole).max(0.0);
    bands.map(|power| (power / whole.max(1e-12)).sqrt().sqrt())
}

impl Timbre {
    pub fn of(sample: &Sample, moments: &[Moment], rate: f64) -> Self {
        let around = |moment: &Moment, length: usize| {
            let last_start =
                if sample.repeat.is_empty() { sample.once.len().saturating_sub(length) } else { usize::MAX };
            let start = (moment.place as usize).saturating_sub(length / 2).min(last_start);
            let levels = Vec::from_iter((start..start + length).map(|place| sample.level_at(place)));
            let mean = levels.iter().sum::<f32>() / length as f32;
            Vec::from_iter(levels.iter().map(|level| level - mean))
        };
        let period = period(&Vec::from_iter(moments.iter().map(|moment| around(moment, STRETCH))));
        let (mut noise, mut spectra) = (0.0, Vec::new());
        for moment in moments {
            let (powers, share) = harmonics(&around(moment, (period * CYCLES as f64).round() as usize), period);
            noise += share / moments.len() as f32;
            spectra.push((moment.seconds, bands(&powers, powers.iter().sum())));
        }
        Self { period, hertz: rate / period, noise, spectra }
    }
}

/// The shortest shift at which the stretches are nearly as like themselves as at any.
fn period(stretches: &[Vec<f32>]) -> f64 {
    let likeness = Vec::from_iter((0..STRETCH / 2).map(|shift| {
        let of_one = |stretch: &Vec<f32>| {
            let pairs = stretch.iter().zip(&stretch[shift..]);
            let (same, all) = pairs.fold((0.0, 1e-9), |(same, all), (a, b)| (same + a * b, all + a * a + b * b));
            2.0 * same / all
        };
        stretches.iter().map(of_one).sum::<f32>()
    }));
    let first_unlike = likeness.iter().position(|&likeness| likeness < 0.0).unwrap_or(likeness.len());
    let peaks =
        likeness.array_windows().enumerate().skip(first_unlike.max(1) - 1).filter(|(_, [a, b, c])| a < b && b >= c);
    let peaks = Vec::from_iter(peaks.map(|(before, [a, b, c])| {
        let shift = (a - c) / (a - 2.0 * b + c) / 2.0;
        (before as f64 + 1.0 + f64::from(shift), b - (a - c) * shift / 4.0)
    }));
    let best = peaks.iter().map(|peak| peak.1).fold(0.0, f32::max);
    let mut good = peaks.iter().filter(|peak| peak.1 >= 0.93 * best).map(|peak| peak.0);
    let Some(first) = good.next() else { return (STRETCH / 2) as f64 };
    // Each multiple of it is known more exactly.
    good.fold(first, |period, shift| {
        let refined = shift / (shift / period).round();
        if (refined / period - 1.0).abs() < 0.01 { refined } else { period }
    })
}

/// The power around each harmonic, and how much of the sound lies between them.
fn harmonics(levels: &[f32], period: f64) -> ([f32; HARMONICS], f32) {
    let window = |place: usize| 1.0 - (TAU * (place as f32 + 0.5) / levels.len() as f32).cos();
    let windowed = Vec::from_iter(levels.iter().enumerate().map(|(place, level)| f64::from(level * window(place))));
    let power = |bin: usize| {
        let twice_cosine = 2.0 * (std::f64::consts::TAU * bin as f64 / CYCLES as f64 / period).cos();
        let [a, b] = windowed.iter().fold([0.0; 2], |[a, b], level| [level + twice_cosine * a - b, a]);
        (a * a + b * b - twice_cosine * a * b).max(0.0) as f32
    };
    let (mut powers, mut stray, mut whole) = ([0.0; HARMONICS], 0.0, 1e-9);
    for (harmonic, total) in (1..=(period / 2.0) as usize).zip(&mut powers) {
        let bins: [f32; CYCLES] = std::array::from_fn(|bin| power(harmonic * CYCLES + bin - CYCLES / 2));
        *total = bins.iter().sum();
        // The window spreads a pure harmonic over three bins, and noise over all.
        let between = *total - bins[CYCLES / 2 - 1..=CYCLES / 2 + 1].iter().sum::<f32>();
        stray += between / total.sqrt().max(1e-9) * CYCLES as f32 / (CYCLES - 3) as f32;
        whole += total.sqrt();
    }
    (powers, (stray / whole).min(1.0))
}
