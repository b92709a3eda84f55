//! A module as separate notes, each with how much of the whole sound it is.

use std::collections::HashMap;

use telson_sound::notes::{Notes, Sample};
use telson_sound::vgm::imitation::{Imitation, Moment};

/// The loudest that the notes come to together, which leaves effects some room.
const PEAK: f32 = 0.8;
/// A note ends where it stays below this.
const INAUDIBLE: f32 = 0.002;
/// The samples of each beat that the peak is looked for in.
const PROBES: usize = 64;
/// How loud a note seems grows as this power of its strength.
const LOUDNESS_POWER: f32 = 0.6;
/// How many moments of a sample an FM instrument is to match.
const MOMENTS: usize = 4;
/// An IT's filter is lost, which counts as wholly wrong if it lets nothing through, and as nothing from this up.
const OPEN_FILTER_HERTZ: f32 = 4000.0;

pub struct Song<'notes> {
    pub source: &'notes Notes,
    /// By their starts.
    pub notes: Vec<Note>,
    /// For each sample that is heard.
    pub imitations: HashMap<usize, Imitation>,
    /// The share of the sound that is wrong however it is played.
    pub lost: f32,
}

pub struct Note {
    pub sample: usize,
    /// Its first beat.
    pub start: usize,
    /// One for each beat, and at least one.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// Where in the sample it starts, counting on through the loop.
    pub place: f64,
    pub rate: f32,
    pub cents: f32,
    /// When it ends, from the note's start.
    pub end: f32,
    /// What the sample is multiplied by.
    pub volume: f32,
    /// The root of the mean square of that.
    pub strength: f32,
    /// The note's share of the song's sound, up to this step's end.
    weight_so_far: f32,
}

impl Note {
    pub fn weight_until(&self, step: usize) -> f32 {
        self.steps[..step].last().map_or(0.0, |step| step.weight_so_far)
    }

    pub fn weight(&self) -> f32 {
        self.weight_until(self.steps.len())
    }

    pub fn weight_of(&self, step: usize) -> f32 {
        self.weight_until(step + 1) - self.weight_until(step)
    }

    pub fn start_of(&self, step: usize) -> f32 {
        self.steps[..step].last().map_or(0.0, |step| step.end)
    }

    pub fn seconds(&self) -> f32 {
        self.start_of(self.steps.len())
    }

    /// How many of its steps end within a time.
    pub fn steps_within(&self, seconds: f32) -> usize {
        self.steps.partition_point(|step| step.end <= seconds + 0.001)
    }

    /// The step at a time, or else the last.
    pub fn step_at(&self, seconds: f32) -> &Step {
        &self.steps[self.steps_within(seconds).min(self.steps.len() - 1)]
    }
}

impl<'notes> Song<'notes> {
    pub fn of(source: &'notes Notes) -> Self {
        let (mut notes, lost) = separate(source);
        let gain = PEAK / peak(source, &notes).max(INAUDIBLE);
        for note in &mut notes {
            note.steps
                .iter_mut()
                .for_each(|step| (step.volume, step.strength) = (gain * step.volume, gain * step.strength));
            note.steps
                .truncate(note.steps.iter().rposition(|step| step.strength > INAUDIBLE).map_or(0, |last| last + 1));
        }
        notes.retain(|note| !note.steps.is_empty());
        let whole = notes.iter().map(Note::weight).sum::<f32>().max(f32::MIN_POSITIVE);
        notes.iter_mut().flat_map(|note| &mut note.steps).for_each(|step| step.weight_so_far /= whole);
        let imitations = source.samples.iter().enumerate().filter_map(|(number, sample)| {
            Some((number, imitate(sample, notes.iter().filter(|note| note.sample == number))?))
        });
        Self { source, imitations: imitations.collect(), notes, lost: lost / whole }
    }

    /// How wrong a note is on the FM chip.
    pub fn fm_error(&self, note: &Note) -> f32 {
        self.imitations[&note.sample].error
    }
}

/// A note that sounds over the start of the loop is two, so that each pass is the same. Also gives the weight that is lost.
fn separate(source: &Notes) -> (Vec<Note>, f32) {
    let meters = Vec::from_iter(source.samples.iter().map(Meter::new));
    let (mut notes, mut playing, mut lost) = (Vec::<Note>::new(), HashMap::<usize, (usize, f64)>::new(), 0.0);
    for (number, beat) in source.beats.iter().enumerate() {
        let (before, seconds) = (std::mem::take(&mut playing), beat.seconds());
        for sounding in &beat.voices {
            let held = before.get(&sounding.voice).copied();
            let held = held.filter(|&(note, _)| sounding.strike.is_none() && notes[note].sample == sounding.sample);
            let place = held.map_or(sounding.strike.unwrap_or(0) as f64, |(_, place)| place);
            let note = held.filter(|_| source.repeat_from != Some(number)).map_or(notes.len(), |(note, _)| note);
            if note == notes.len() {
                notes.push(Note { sample: sounding.sample, start: number, steps: Vec::new() });
            }
            let (rate, next_place) = (sounding.rate.max(1.0), place + f64::from(sounding.rate) * seconds);
            let strength = sounding.volume * meters[sounding.sample].strength(place as usize, next_place as usize + 1);
            let weight = strength.powf(LOUDNESS_POWER) * seconds as f32;
            let (end, weight_so_far) = (notes[note].seconds() + seconds as f32, notes[note].weight() + weight);
            let (cents, volume) = (1200.0 * rate.log2(), sounding.volume);
            notes[note].steps.push(Step { place, rate, cents, end, volume, strength, weight_so_far });
            lost += weight * sounding.filter.map_or(0.0, |filter| (1.0 - filter.hertz / OPEN_FILTER_HERTZ).max(0.0));
            playing.insert(sounding.voice, (note, next_place));
        }
    }
    (notes, lost)
}

fn peak(source: &Notes, notes: &[Note]) -> f32 {
    let mut mix = vec![[0.0_f32; PROBES]; source.beats.len()];
    for note in notes {
        for ((step, probes), beat) in note.steps.iter().zip(&mut mix[note.start..]).zip(&source.beats[note.start..]) {
            let (sample, stride) =
                (&source.samples[note.sample], f64::from(step.rate) * beat.seconds() / PROBES as f64);
            for (number, probe) in probes.iter_mut().enumerate() {
                *probe += step.volume * sample.level_at((step.place + stride * number as f64) as usize);
            }
        }
    }
    mix.as_flattened().iter().fold(0.0, |peak, level| level.abs().max(peak))
}

/// Matches the parts of a sample that its notes play most, if it has any.
fn imitate<'song>(sample: &Sample, notes: impl Iterator<Item = &'song Note>) -> Option<Imitation> {
    let of_note = |note: &'song Note| {
        note.steps.iter().enumerate().map(move |(number, step)| {
            let half = (step.end - note.start_of(number)) / 2.0;
            let moment = Moment { place: step.place + f64::from(half * step.rate), seconds: step.end - half };
            (moment, step.rate, note.weight_of(number))
        })
    };
    let mut heard = Vec::from_iter(notes.flat_map(of_note));
    heard.sort_by(|one, other| one.0.place.total_cmp(&other.0.place));
    let (mut weights, mut whole) = (Vec::new(), 0.0);
    for &(.., weight) in &heard {
        whole += weight;
        weights.push(whole);
    }
    let last = heard.len().checked_sub(1)?;
    let typical: [_; MOMENTS] = std::array::from_fn(|share| {
        heard[weights.partition_point(|&weight| weight < whole * (share as f32 + 0.5) / MOMENTS as f32).min(last)]
    });
    let rate = typical.iter().map(|&(_, rate, _)| f64::from(rate)).sum::<f64>() / MOMENTS as f64;
    Some(Imitation::of(sample, &typical.map(|(moment, ..)| moment), rate))
}

/// Tells how strong any stretch of a sample is.
struct Meter {
    /// The sums of its levels and of their squares, before each place.
    sums: Vec<[f64; 2]>,
    loop_start: usize,
}

impl Meter {
    fn new(sample: &Sample) -> Self {
        let mut sums = vec![[0.0; 2]];
        for &level in sample.once.iter().chain(&sample.repeat) {
            let ([sum, squares], level) = (sums[sums.len() - 1], f64::from(level));
            sums.push([sum + level, squares + level * level]);
        }
        Self { sums, loop_start: sample.once.len() }
    }

    fn sums_before(&self, place: usize) -> [f64; 2] {
        let (start, end) = (self.loop_start, self.sums.len() - 1);
        if place <= end || start == end {
            return self.sums[place.min(end)];
        }
        let (passes, rest) = ((place - start) / (end - start), (place - start) % (end - start));
        [0, 1].map(|it| self.sums[start + rest][it] + passes as f64 * (self.sums[end][it] - self.sums[start][it]))
    }

    fn strength(&self, start: usize, end: usize) -> f32 {
        let [before, after] = [start, end].map(|place| self.sums_before(place));
        let [mean, mean_square] = [0, 1].map(|it| (after[it] - before[it]) / (end - start) as f64);
        (mean_square - mean * mean).max(0.0).sqrt() as f32
    }
}
