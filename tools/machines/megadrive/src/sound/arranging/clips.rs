//! The clips that a song's notes could use, what each is worth, and its sound.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::LazyLock;

use telson_sound::notes::Sample;

use super::notes::{Note, Song};
use crate::sound::packing::{BLOCK, BLOCK_SAMPLES, RATE};

/// How wrong even a note's own clip is, for its noise and its lack of treble.
pub const CLIP_ERROR: f32 = 0.02;
/// Pitches that are nearer than this are the same.
const SAME_CENTS: f32 = 4.0;
/// A clip that is cut short fades for this many samples.
const FADE: usize = 64;
/// How far the filter that resamples reaches on each side, in the slower rate's samples, and the steps of its table.
const LOBES: usize = 8;
const LOBE_STEPS: usize = 256;

pub struct Clips {
    pub all: Vec<Clip>,
    /// Each note's own.
    pub of_notes: Vec<usize>,
}

/// The sound of a note, and of the start of any other that has the same sample and pitches.
pub struct Clip {
    /// The longest of those.
    pub model: usize,
    repeat: Option<Repeat>,
    /// For each of the model's steps, how much less of the song is wrong if the clip reaches its end.
    gains: Vec<f32>,
    /// The blocks that that takes.
    blocks: Vec<usize>,
}

/// A loop of whole blocks, for when the pitch has settled and the sample repeats.
#[derive(Clone, Copy)]
struct Repeat {
    start: usize,
    blocks: usize,
    /// What the rate is multiplied by, to make those whole passes of the sample's loop.
    tuning: f64,
}

impl Clips {
    pub fn of(song: &Song) -> Self {
        let mut longest_first = Vec::from_iter(0..song.notes.len());
        longest_first.sort_by_key(|&note| std::cmp::Reverse(song.notes[note].seconds().to_bits()));
        let (mut all, mut of_notes) = (Vec::<Clip>::new(), vec![0; song.notes.len()]);
        let mut by_start = BTreeMap::<_, Vec<usize>>::new();
        for number in longest_first {
            let note = &song.notes[number];
            let alike = by_start.entry((note.sample, note.steps[0].place as usize)).or_default();
            let is_start_of = |model: &Note| {
                let is_same =
                    |(step, cents): (usize, f32)| (model.step_at(note.start_of(step)).cents - cents).abs() < SAME_CENTS;
                note.steps.iter().map(|step| step.cents).enumerate().all(is_same)
            };
            of_notes[number] =
                alike.iter().copied().find(|&clip| is_start_of(&song.notes[all[clip].model])).unwrap_or_else(|| {
                    alike.push(all.len());
                    all.push(Clip::new(number, note, &song.source.samples[note.sample]));
                    all.len() - 1
                });
            all[of_notes[number]].add_gains(song, note);
        }
        Self { all, of_notes }
    }

    /// How many of its model's steps each clip should have, if a byte costs this share of the song's sound.
    pub fn worth(&self, price: f32) -> Vec<usize> {
        let of_clip = |clip: &Clip| {
            let profit =
                |steps: usize| if steps == 0 { 0.0 } else { clip.gains[steps - 1] - price * clip.bytes(steps) as f32 };
            (0..=clip.gains.len()).rev().max_by(|&one, &other| profit(one).total_cmp(&profit(other))).unwrap_or(0)
        };
        self.all.iter().map(of_clip).collect()
    }
}

impl Clip {
    fn new(model: usize, note: &Note, sample: &Sample) -> Self {
        let repeat = Repeat::of(note, sample);
        let most = repeat.map_or(usize::MAX, |repeat| repeat.start + repeat.blocks);
        let blocks = note.steps.iter().map(|step| blocks_in(step.end).min(most)).collect();
        Self { model, repeat, gains: vec![0.0; note.steps.len()], blocks }
    }

    fn add_gains(&mut self, song: &Song, note: &Note) {
        let otherwise = song.fm_error(note) * note.weight();
        for (gain, step) in self.gains.iter_mut().zip(&song.notes[self.model].steps) {
            let heard = note.weight_until(note.steps_within(step.end));
            *gain += (otherwise - (note.weight() - heard * (1.0 - CLIP_ERROR))).max(0.0);
        }
    }

    /// For so many of its model's steps, which must be some.
    pub fn bytes(&self, steps: usize) -> usize {
        BLOCK * (self.blocks[steps - 1] + 1)
    }

    /// Its samples for as many, and the block that they repeat from.
    pub fn render(&self, song: &Song, steps: usize, volume: f32) -> (Vec<f32>, Option<usize>) {
        let (note, blocks) = (&song.notes[self.model], self.blocks[steps - 1]);
        let repeat = self.repeat.filter(|repeat| repeat.start + repeat.blocks == blocks);
        let (sample, length) = (&song.source.samples[note.sample], blocks * BLOCK_SAMPLES);
        let (mut place, mut samples) = (note.steps[0].place, Vec::new());
        for number in 0..length {
            let rate = f64::from(note.step_at((number as f64 / RATE) as f32).rate);
            let stride = rate * repeat.map_or(1.0, |repeat| repeat.tuning) / RATE;
            let fade = if repeat.is_some() { FADE } else { (length - number).min(FADE) };
            samples.push(volume * fade as f32 / FADE as f32 * level_between(sample, place, stride));
            place += stride;
        }
        (samples, repeat.map(|repeat| repeat.start))
    }
}

fn blocks_in(seconds: f32) -> usize {
    (f64::from(seconds) * RATE / BLOCK_SAMPLES as f64).ceil() as usize
}

impl Repeat {
    fn of(note: &Note, sample: &Sample) -> Option<Self> {
        let rate = note.steps.last().filter(|_| !sample.repeat.is_empty())?.rate;
        let last_bend = note.steps.iter().rposition(|step| step.rate != rate).map_or(0, |step| step + 1);
        let settled = &note.steps[last_bend];
        let until_loop = (sample.once.len() as f64 - settled.place).max(0.0) as f32 / rate;
        // One block more takes the filter past the edge.
        let start = blocks_in(note.start_of(last_bend) + until_loop) + 1;
        let pass = sample.repeat.len() as f64 * RATE / f64::from(rate) / BLOCK_SAMPLES as f64;
        let with =
            |blocks: usize| Self { start, blocks, tuning: (blocks as f64 / pass).round() * pass / blocks as f64 };
        let mut loops = (1..blocks_in(note.seconds()).saturating_sub(start)).map(with);
        loops.find(|repeat| (1200.0 * repeat.tuning.log2()).abs() < SAME_CENTS.into())
    }
}

/// Lanczos's filter, which also takes out what a stride of over 1 would fold down.
fn level_between(sample: &Sample, place: f64, stride: f64) -> f32 {
    static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let sinc = |at: f32| if at == 0.0 { 1.0 } else { (PI * at).sin() / (PI * at) };
        let at = (0..LOBES * LOBE_STEPS).map(|step| step as f32 / LOBE_STEPS as f32);
        at.map(|at| sinc(at) * sinc(at / LOBES as f32)).collect()
    });
    let (width, mut sum) = (stride.clamp(1.0, 64.0), 0.0);
    for near in (place - width * LOBES as f64) as usize..=(place + width * LOBES as f64) as usize {
        let step = ((near as f64 - place).abs() / width * LOBE_STEPS as f64 + 0.5) as usize;
        sum += sample.level_at(near) * KERNEL.get(step).unwrap_or(&0.0);
    }
    sum / width as f32
}
