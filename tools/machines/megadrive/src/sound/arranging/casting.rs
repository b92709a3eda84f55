//! Gives each note a voice or an FM channel, given the clips that there is room for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::clips::{CLIP_ERROR, Clips};
use super::notes::{Note, Song};
use crate::sound::opcodes::VOICES;

/// The sixth is the DAC's.
pub const FM_CHANNELS: usize = 5;
/// How much better than FM a clip must be for each voice. Effects take the last first, and each costs the 68000 time.
const VOICE_PRICES: [f32; VOICES] = [0.0, 0.02, 0.06];
/// An FM instrument that is more wrong than this is worse than a rest.
const WORST_FM: f32 = 0.7;
/// How wrong a clip is that starts elsewhere in the sample.
const OFFSET_ERROR: f32 = 0.3;

pub struct Cast {
    /// For each note, unless it is left out.
    pub roles: Vec<Option<Role>>,
    /// How many of its model's steps each clip needs.
    pub clip_steps: Vec<usize>,
    /// The share of the song's sound that is wrong or missing.
    pub error: f32,
}

#[derive(Clone, Copy)]
pub struct Role {
    pub part: Part,
    /// How many of the note's steps are played.
    pub steps: usize,
    error: f32,
}

#[derive(Clone, Copy)]
pub enum Part {
    Clip { clip: usize, voice: usize },
    Fm { channel: usize },
}

impl Role {
    /// How much of the song it gets right.
    fn merit(&self, note: &Note) -> f32 {
        (1.0 - self.error) * note.weight_until(self.steps)
    }
}

impl Cast {
    /// With so many steps of each clip.
    pub fn of(song: &Song, clips: &Clips, lengths: &[usize]) -> Self {
        let mut cast =
            Self { roles: vec![None; song.notes.len()], clip_steps: vec![0; lengths.len()], error: 1.0 + song.lost };
        cast.fill_voices(song, clips, lengths);
        cast.fill_fm_channels(song);
        for (note, role) in song.notes.iter().zip(&cast.roles).filter_map(|(note, role)| Some((note, role.as_ref()?))) {
            cast.error -= role.merit(note);
            if let Part::Clip { clip, .. } = role.part {
                let steps = song.notes[clips.all[clip].model].steps_within(note.start_of(role.steps) - 0.002) + 1;
                cast.clip_steps[clip] = steps.clamp(cast.clip_steps[clip], lengths[clip]);
            }
        }
        cast
    }

    pub fn clip_bytes(&self, clips: &Clips) -> usize {
        clips
            .all
            .iter()
            .zip(&self.clip_steps)
            .filter(|(_, steps)| **steps != 0)
            .map(|(clip, &steps)| clip.bytes(steps))
            .sum()
    }

    /// Those that gain most for their length choose first. A later one can cut the tail off an earlier.
    fn fill_voices(&mut self, song: &Song, clips: &Clips, lengths: &[usize]) {
        let mut wishes = best_clips(song, clips, lengths);
        let fm_merit = |note: &Note| {
            if song.fm_error(note) > WORST_FM { 0.0 } else { (1.0 - song.fm_error(note)) * note.weight() }
        };
        wishes.retain(|(note, _, role)| role.merit(&song.notes[*note]) > fm_merit(&song.notes[*note]));
        wishes.sort_by_cached_key(|&(note, _, role)| {
            let gain = role.merit(&song.notes[note]) - fm_merit(&song.notes[note]);
            Reverse((gain / role.steps as f32).to_bits())
        });
        let mut voices: [Vec<Option<usize>>; VOICES] = std::array::from_fn(|_| vec![None; song.source.beats.len()]);
        for (number, clip, wish) in wishes {
            let note = &song.notes[number];
            let on_voice = |voice: usize| {
                let beats = &voices[voice][note.start..][..wish.steps];
                let steps = beats.iter().take_while(|&&other| other.is_none() || other == beats[0]).count();
                let role = Role { part: Part::Clip { clip, voice }, steps, ..wish };
                let harm = beats[0].map_or(0.0, |other| self.harm_of_cutting(song, other, note.start));
                (role.merit(note) - harm - VOICE_PRICES[voice] * note.weight(), voice, role)
            };
            let best = (0..VOICES).rev().map(on_voice).max_by(|one, other| one.0.total_cmp(&other.0));
            if let Some((_, voice, role)) = best.filter(|best| best.0 > fm_merit(note)) {
                let beats = &mut voices[voice][note.start..];
                if let Some(other) = beats[0] {
                    beats.iter_mut().take_while(|beat| **beat == Some(other)).for_each(|beat| *beat = None);
                    self.cut(song, other, note.start);
                }
                beats[..role.steps].fill(Some(number));
                self.roles[number] = Some(role);
            }
        }
    }

    /// A note takes a channel that has its instrument already, or else the one that has been idle longest.
    fn fill_fm_channels(&mut self, song: &Song) {
        let mut last_notes: [Option<usize>; FM_CHANNELS] = [None; FM_CHANNELS];
        for (number, note) in song.notes.iter().enumerate() {
            if self.roles[number].is_some() || song.fm_error(note) > WORST_FM {
                continue;
            }
            let reluctance = |&channel: &usize| {
                let Some(last) = last_notes[channel] else { return (0, true, None) };
                let harm = self.harm_of_cutting(song, last, note.start);
                (harm.to_bits(), song.notes[last].sample != note.sample, Some(last))
            };
            let channel = (0..FM_CHANNELS).min_by_key(reluctance).unwrap_or(0);
            let role = Role { part: Part::Fm { channel }, steps: note.steps.len(), error: song.fm_error(note) };
            if role.merit(note) > f32::from_bits(reluctance(&channel).0) {
                last_notes[channel].replace(number).into_iter().for_each(|last| self.cut(song, last, note.start));
                self.roles[number] = Some(role);
            }
        }
    }

    fn harm_of_cutting(&self, song: &Song, number: usize, beat: usize) -> f32 {
        let note = &song.notes[number];
        let cut = |role: Role| Role { steps: role.steps.min(beat - note.start), ..role };
        self.roles[number].map_or(0.0, |role| (role.merit(note) - cut(role).merit(note)).abs())
    }

    fn cut(&mut self, song: &Song, number: usize, beat: usize) {
        let steps = |role: Role| role.steps.min(beat - song.notes[number].start);
        self.roles[number] =
            self.roles[number].map(|role| Role { steps: steps(role), ..role }).filter(|role| role.steps != 0);
    }
}

/// Each note that has one, with its own clip or else the nearest that its sample has.
fn best_clips(song: &Song, clips: &Clips, lengths: &[usize]) -> Vec<(usize, usize, Role)> {
    let model = |clip: usize| &song.notes[clips.all[clip].model];
    let mut stored = BTreeMap::<usize, Vec<usize>>::new();
    (0..lengths.len())
        .filter(|&clip| lengths[clip] != 0)
        .for_each(|clip| stored.entry(model(clip).sample).or_default().push(clip));
    let of_note = |(number, note): (usize, &Note)| {
        let own = [clips.of_notes[number]];
        let with = |&clip: &usize| {
            let steps = note.steps_within(model(clip).start_of(lengths[clip]));
            let error = if [clip] == own { CLIP_ERROR } else { CLIP_ERROR + unlikeness(song, note, model(clip)) };
            (number, clip, Role { part: Part::Clip { clip, voice: 0 }, steps, error })
        };
        let choices = if lengths[own[0]] != 0 { &own[..] } else { stored.get(&note.sample)? };
        choices.iter().map(with).max_by(|one, other| one.2.merit(note).total_cmp(&other.2.merit(note)))
    };
    song.notes.iter().enumerate().filter_map(of_note).collect()
}

/// A wrong note is worse than none, but noise can be far off its pitch.
fn unlikeness(song: &Song, note: &Note, other: &Note) -> f32 {
    const PROBES: usize = 8;
    let noise = song.imitations[&note.sample].noise.powi(4);
    let (mut wrong, mut whole) = (0.0, f32::MIN_POSITIVE);
    for number in (0..note.steps.len()).step_by(note.steps.len().div_ceil(PROBES) | 1) {
        let step = &note.steps[number];
        let semitones = (step.cents - other.step_at(note.start_of(number)).cents).abs() / 100.0;
        let as_tone = (2.0 * semitones * semitones).min(2.0);
        wrong += step.strength * (as_tone + noise * ((semitones / 12.0).min(2.0) - as_tone));
        whole += step.strength;
    }
    wrong / whole + if note.steps[0].place == other.steps[0].place { 0.0 } else { OFFSET_ERROR }
}
