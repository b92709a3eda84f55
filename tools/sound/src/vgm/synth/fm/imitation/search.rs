//! Climbs towards the patch whose spectra are nearest to a timbre's, from the best of many guesses.

use std::f32::consts::TAU;

use super::super::{MODULATION, ROUTES, SINE_STEPS};
use super::timbre::{Bands, HARMONICS, Timbre, bands};
use super::{DECIBELS_A_LEVEL, Operator, Patch, decay_speed};

/// The points of half a cycle. The other half mirrors it.
const POINTS: usize = 128;
const GUESSES: usize = 1200;
/// How many patches are kept for each round, and the changes that each of them tries.
const ROUNDS: [(usize, usize); 3] = [(16, 150), (5, 400), (1, 1200)];
const NEAR_ENOUGH: f32 = 0.003;
/// Past this many radians, feedback turns to noise.
const MOST_FEEDBACK: f32 = 1.7;
const QUIETEST: u8 = 96;

/// Also gives its strength and its error.
pub fn best_patch(timbre: &Timbre) -> (Patch, f32, f32) {
    let (judge, mut dice) = (Judge::new(timbre), Dice(0x2612));
    let operators = [127, 127, 127, 0].map(|level| Operator { multiple: 1, level, ..Operator::default() });
    let sine = Patch { operators, ..Patch::default() };
    let mut best = vec![(judge.error(&sine), sine)];
    if best[0].0 > NEAR_ENOUGH {
        best.extend((0..GUESSES).map(|_| dice.patch()).map(|patch| (judge.error(&patch), patch)));
    }
    for (kept, changes) in ROUNDS {
        best.sort_by(|one, other| one.0.total_cmp(&other.0));
        best.truncate(kept);
        for (error, patch) in &mut best {
            for _ in 0..if *error > NEAR_ENOUGH { changes } else { 0 } {
                let changed = dice.change(*patch);
                let changed_error = judge.error(&changed);
                if changed_error <= *error {
                    (*error, *patch) = (changed_error, changed);
                }
            }
        }
    }
    let (error, patch) = (best[0].0, filling_the_channel(best[0].1));
    let powers = timbre.spectra.iter().map(|&(seconds, _)| power(&judge.half_cycle(&patch, seconds)));
    (patch, (powers.sum::<f32>() / timbre.spectra.len() as f32).sqrt(), error)
}

fn gain(decibels: f32) -> f32 {
    (decibels / -6.02).exp2()
}

fn power(wave: &[f32; POINTS]) -> f32 {
    wave.iter().map(|level| level * level).sum::<f32>() / POINTS as f32
}

/// As loud as it can be without clipping.
fn filling_the_channel(mut patch: Patch) -> Patch {
    let heard = Vec::from_iter((0..4).filter(|&operator| patch.is_heard(operator)));
    let peak: f32 = heard.iter().map(|&it| gain(DECIBELS_A_LEVEL * f32::from(patch.operators[it].level))).sum();
    let change = (20.0 * peak.log10() / DECIBELS_A_LEVEL).ceil();
    for operator in heard {
        let level = &mut patch.operators[operator].level;
        *level = (f32::from(*level) + change).min(127.0) as u8;
    }
    patch
}

struct Judge<'timbre> {
    timbre: &'timbre Timbre,
    octave: u8,
    sine: [f32; SINE_STEPS],
    /// Each harmonic's level at each point.
    harmonics: Vec<[f32; HARMONICS]>,
}

impl<'timbre> Judge<'timbre> {
    fn new(timbre: &'timbre Timbre) -> Self {
        let at = |point| std::array::from_fn(|harmonic| (TAU * (harmonic + 1) as f32 * phase(point)).sin());
        Self {
            timbre,
            octave: (timbre.hertz / 26.0).log2().min(7.0) as u8,
            sine: std::array::from_fn(|step| (TAU * (step as f32 + 0.5) / SINE_STEPS as f32).sin()),
            harmonics: (0..POINTS).map(at).collect(),
        }
    }

    fn error(&self, patch: &Patch) -> f32 {
        let depth = TAU * feedback(patch) * gain(DECIBELS_A_LEVEL * f32::from(patch.operators[0].level));
        if 2.0 * depth > MOST_FEEDBACK {
            return f32::MAX;
        }
        let errors = self.timbre.spectra.iter().map(|(seconds, wanted)| {
            let apart =
                self.spectrum(patch, *seconds).into_iter().zip(wanted).map(|(got, wanted)| (got - wanted).powi(2));
            apart.sum::<f32>() / wanted.iter().map(|band| band * band).sum::<f32>().max(1.0)
        });
        errors.sum::<f32>() / self.timbre.spectra.len() as f32
    }

    fn spectrum(&self, patch: &Patch, seconds: f32) -> Bands {
        let (wave, mut sums) = (self.half_cycle(patch, seconds), [0.0; HARMONICS]);
        for (level, harmonics) in wave.iter().zip(&self.harmonics) {
            sums.iter_mut().zip(harmonics).for_each(|(sum, harmonic)| *sum += level * harmonic);
        }
        bands(&sums.map(|sum| 2.0 * (sum / POINTS as f32).powi(2)), power(&wave))
    }

    fn half_cycle(&self, patch: &Patch, seconds: f32) -> [f32; POINTS] {
        let (routes, mut waves) = (ROUTES[usize::from(patch.algorithm)], [[0.0; POINTS]; 4]);
        let mixed = |waves: &[[f32; POINTS]; 4], route: u8| {
            let mut sum = [0.0; POINTS];
            for (_, wave) in waves.iter().enumerate().filter(|(operator, _)| route >> operator & 1 != 0) {
                sum.iter_mut().zip(wave).for_each(|(sum, level)| *sum += level);
            }
            sum
        };
        for (number, operator) in patch.operators.iter().enumerate() {
            let decayed = (decay_speed(operator.decay, self.octave) * seconds).min(3.0 * f32::from(operator.floor));
            let gain =
                gain(DECIBELS_A_LEVEL * f32::from(operator.level) + if patch.is_heard(number) { 0.0 } else { decayed });
            let level = |point, shift: f32| {
                let cycles = f32::from(operator.multiple) * phase(point) + shift;
                gain * self.sine[(cycles * SINE_STEPS as f32 + 16_384.0) as i32 as usize % SINE_STEPS]
            };
            let (mut echoes, feedback) = ([0.0; 2], feedback(patch));
            waves[number] = if number == 0 {
                std::array::from_fn(|point| {
                    echoes = [echoes[1], level(point, feedback * (echoes[0] + echoes[1]))];
                    echoes[1]
                })
            } else {
                let modulation = mixed(&waves, routes[number - 1]);
                std::array::from_fn(|point| level(point, MODULATION * modulation[point]))
            };
        }
        mixed(&waves, routes[3])
    }
}

fn phase(point: usize) -> f32 {
    (point as f32 + 0.5) / (2 * POINTS) as f32
}

/// In cycles, for the sum of the first operator's last two samples.
fn feedback(patch: &Patch) -> f32 {
    if patch.feedback == 0 { 0.0 } else { f32::from(1_u8 << patch.feedback) / 128.0 }
}

/// Always throws the same numbers, so that a build always gives the same ROM.
struct Dice(u32);

impl Dice {
    fn below(&mut self, end: u8) -> u8 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (((self.0 >> 16) * u32::from(end)) >> 16) as u8
    }

    fn operator(&mut self, is_heard: bool) -> Operator {
        let most = [2, 4, 8, 15][usize::from(self.below(4))];
        let level = if is_heard { self.below(32) } else { 16 + self.below(40) };
        Operator { multiple: 1 + self.below(most), level, decay: 0, floor: 0 }
    }

    fn patch(&mut self) -> Patch {
        let mut patch = Patch { algorithm: self.below(8), ..Patch::default() };
        patch.operators = std::array::from_fn(|number| self.operator(patch.is_heard(number)));
        self.change(patch)
    }

    fn change(&mut self, mut patch: Patch) -> Patch {
        for _ in 0..=self.below(3) {
            let number = usize::from(self.below(4));
            let (is_heard, operator) = (patch.is_heard(number), &mut patch.operators[number]);
            match self.below(12) {
                0 => patch.algorithm = self.below(8),
                1 => patch.feedback = self.below(8),
                2 => *operator = self.operator(is_heard),
                3 => operator.multiple = self.operator(is_heard).multiple,
                4 | 5 => (operator.decay, operator.floor) = (4 + self.below(16), self.below(15)),
                6 => operator.level = (operator.level + self.below(17)).saturating_sub(8).min(QUIETEST),
                _ => operator.level = (operator.level + self.below(5)).saturating_sub(2).min(QUIETEST),
            }
        }
        // A note's volume would change the feedback of an operator that is heard.
        patch.feedback *= u8::from(!patch.is_heard(0));
        patch
    }
}
