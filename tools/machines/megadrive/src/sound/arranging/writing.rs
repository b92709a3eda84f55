//! Writes the clips and the score of a song that has been cast.

use telson::Sound;
use telson_sound::score::fm::{BOTH_SPEAKERS, Fm, SPEAKERS};
use telson_sound::score::timeline::Translator;
use telson_sound::score::{Op, Score};
use telson_sound::vgm::imitation::{Imitation, decay_speed};

use super::casting::{Cast, FM_CHANNELS, Part, Role};
use super::clips::Clips;
use super::notes::{Note, Song, Step};
use crate::sound::chips::{self, Chips};
use crate::sound::image::Image;
use crate::sound::opcodes::{self, BEATS, DAC_ON, DAC_SLOT};
use crate::sound::packing::{BLOCK, RATE, VOLUMES, pack};
use crate::sound::phrases::Phrased;

/// The beats in which the chips are silenced, and the first instruments loaded.
const OPENING_BEATS: usize = 3;
const OPENING_BEAT_SECONDS: f64 = 0.02;
/// The settings that an FM note can die away at.
const DECAYS: [u8; 11] = [0, 6, 8, 10, 11, 12, 13, 14, 15, 17, 19];
const DECIBELS_A_LOSS: f32 = 0.75;
/// How far an FM note's level may stray when it is at its loudest, and how much further for each decibel below that.
const SLACK_DECIBELS: f32 = 1.5;
const SLACK_A_DECIBEL: f32 = 0.08;
const SLACK_CENTS: f32 = 3.0;

/// How far ahead of its note an FM instrument may be loaded.
const EARLIEST_BEATS: usize = 8;

/// What happens in one beat, in this order.
#[derive(Clone, Default)]
struct Beat {
    samples: Vec<Op>,
    fm: Vec<Op>,
    instruments: Vec<Op>,
    has_onset: bool,
}

/// An FM channel's last note.
#[derive(Clone, Copy)]
struct LastNote {
    decay: u8,
    end: usize,
}

struct Writer<'song> {
    song: &'song Song<'song>,
    beats: Vec<Beat>,
    opening: Vec<Op>,
    fm: Fm,
    last_notes: [Option<LastNote>; FM_CHANNELS],
}

pub fn image(song: &Song, clips: &Clips, cast: &Cast) -> Image {
    let played = Vec::from_iter(song.notes.iter().zip(&cast.roles).filter_map(|(note, role)| Some((note, (*role)?))));
    // A clip is stored as loud as it is ever played.
    let mut volumes = vec![0.0_f32; clips.all.len()];
    let mut fm_weights = [0.0_f32; FM_CHANNELS];
    for (note, role) in &played {
        match role.part {
            Part::Clip { clip, .. } => {
                volumes[clip] = note.steps[..role.steps].iter().fold(volumes[clip], |most, step| most.max(step.volume));
            }
            Part::Fm { channel } => fm_weights[channel] += note.weight(),
        }
    }
    let (mut image, mut stored) = (Image::default(), vec![(0, 0.0); clips.all.len()]);
    for (clip, &steps) in cast.clip_steps.iter().enumerate().filter(|(_, steps)| **steps != 0) {
        let (samples, repeat_from) = clips.all[clip].render(song, steps, volumes[clip]);
        let seconds = if repeat_from.is_some() { f32::MAX } else { (samples.len() as f64 / RATE) as f32 };
        stored[clip] = (image.add_sample(&pack(&samples), repeat_from.map(|block| block * BLOCK)), seconds);
    }
    // Effects borrow the last FM channels first, so those get the least.
    let mut busiest_first = Vec::from_iter(0..FM_CHANNELS);
    busiest_first.sort_by(|&one, &other| fm_weights[other].total_cmp(&fm_weights[one]));

    let mut writer = Writer::new(song);
    for (place, &(note, role)) in played.iter().enumerate() {
        let is_followed = |beat| {
            let later = if beat > note.start { &played[place..] } else { &played[..] };
            let from = later.partition_point(|(other, _)| other.start < beat);
            later[from..].iter().take_while(|(other, _)| other.start == beat).any(|(_, other)| shares(role, *other))
        };
        writer.beats[note.start].has_onset = true;
        let end = writer.beat_after(note, role).filter(|&beat| !is_followed(beat));
        match role.part {
            Part::Clip { clip, voice } => {
                let (block, seconds) = stored[clip];
                let end = end.filter(|_| seconds > note.start_of(role.steps) + 0.01);
                writer.add_clip(note, role.steps, voice as u8, (block, volumes[clip]), end);
            }
            Part::Fm { channel } => {
                let channel = busiest_first.iter().position(|&it| it == channel).unwrap_or(channel);
                writer.add_fm_note(note, role.steps, channel, end);
            }
        }
    }
    image.with_score(&Phrased::of(writer.finish().opcodes(BEATS)))
}

/// Whether they have the same voice or channel.
fn shares(one: Role, other: Role) -> bool {
    match (one.part, other.part) {
        (Part::Clip { voice, .. }, Part::Clip { voice: other, .. }) => voice == other,
        (Part::Fm { channel }, Part::Fm { channel: other }) => channel == other,
        _ => false,
    }
}

impl<'song> Writer<'song> {
    fn new(song: &'song Song) -> Self {
        // A song that ends has one beat more, for its last notes to stop in.
        let beats = vec![Beat::default(); song.source.beats.len() + usize::from(song.source.repeat_from.is_none())];
        Self { song, beats, opening: Vec::new(), fm: Fm::new(chips::FM_CHANNELS), last_notes: [None; FM_CHANNELS] }
    }

    fn beat_after(&self, note: &Note, role: Role) -> Option<usize> {
        Some(note.start + role.steps).filter(|&beat| beat < self.beats.len()).or(self.song.source.repeat_from)
    }

    fn add_clip(&mut self, note: &Note, steps: usize, voice: u8, (block, full): (u16, f32), end: Option<usize>) {
        let mut last = None;
        for (step, beat) in note.steps[..steps].iter().zip(&mut self.beats[note.start..]) {
            let gap = |volume: &u8| (f32::from(*volume) - f32::from(Sound::FULL) * step.volume / full).abs().to_bits();
            let volume = VOLUMES.into_iter().chain([0]).min_by_key(gap).unwrap_or(0);
            match last.replace(volume) {
                None => beat.samples.push(opcodes::sample(voice, block, volume)),
                Some(last) => beat.samples.extend((last != volume).then(|| opcodes::volume(voice, volume))),
            }
        }
        end.into_iter().for_each(|beat| self.beats[beat].samples.push(opcodes::volume(voice, 0)));
    }

    fn add_fm_note(&mut self, note: &Note, steps: usize, number: usize, end: Option<usize>) {
        let (imitation, channel) = (&self.song.imitations[&note.sample], chips::FM_CHANNELS[number]);
        let frequency = |step: &Step| frequency(f64::from(step.rate) / imitation.period);
        let envelope = |decay| {
            Envelope::follow(note, steps, imitation, decay_speed(decay, (frequency(&note.steps[0]) >> 11) as u8))
        };
        let change = |decay| {
            if self.last_notes[number].is_some_and(|last| last.decay == decay) { 0 } else { imitation.carriers() }
        };
        let decay = DECAYS.into_iter().min_by_key(|&decay| envelope(decay).cost + change(decay)).unwrap_or(0);

        let mut instrument = Vec::new();
        for [register, value] in imitation.writes(decay).into_iter().chain([[SPEAKERS, BOTH_SPEAKERS]]) {
            _ = self.fm.write(channel >> 2, register + (channel & 3), value, &mut instrument);
        }
        let last = self.last_notes[number].replace(LastNote { decay, end: note.start + steps });
        if last.is_none() {
            self.opening.extend(instrument.clone());
        }
        self.load(instrument, last.map_or(0, |last| last.end), note.start);
        let mut cents = f32::MAX;
        for ((step, loss), beat) in note.steps.iter().zip(envelope(decay).losses).zip(&mut self.beats[note.start..]) {
            if (step.cents - cents).abs() > SLACK_CENTS {
                beat.fm.push(opcodes::frequency(channel, frequency(step)));
                cents = step.cents;
            }
            beat.fm.extend(loss.map(|loss| opcodes::loss(channel, loss)));
        }
        self.beats[note.start].fm.push(opcodes::strike(channel));
        end.into_iter().for_each(|beat| self.beats[beat].fm.push(opcodes::release(channel)));
    }

    /// That takes some milliseconds, so it comes straight after the last notes before its own, if its channel is idle.
    fn load(&mut self, instrument: Vec<Op>, idle_from: usize, beat: usize) {
        let part_start = self.song.source.repeat_from.filter(|&start| start <= beat).unwrap_or(0);
        let idle = idle_from.max(part_start).max(beat.saturating_sub(EARLIEST_BEATS))..beat;
        match idle.clone().rfind(|&beat| self.beats[beat].has_onset).or(idle.min()) {
            Some(earlier) => self.beats[earlier].instruments.extend(instrument),
            None => self.beats[beat].fm.extend(instrument),
        }
    }

    fn finish(self) -> Score {
        let mut ticks = vec![Vec::new(); OPENING_BEATS];
        ticks[0] = Chips::new().silence();
        ticks[0].extend([Op::slot(DAC_SLOT, DAC_ON), opcodes::tempo(OPENING_BEAT_SECONDS)]);
        ticks[1] = self.opening;
        for (number, Beat { mut samples, fm, instruments, .. }) in self.beats.into_iter().enumerate() {
            samples.extend(self.song.source.beats.get(number).map(|beat| opcodes::tempo(beat.seconds())));
            samples.extend((!fm.is_empty()).then(opcodes::wait_for_ring));
            ticks.push([samples, fm, instruments].concat());
        }
        match self.song.source.repeat_from {
            Some(beat) => Score { ticks, repeat_from: OPENING_BEATS + beat },
            None => Score::once(ticks),
        }
    }
}

/// As the FM chip takes it, in the lowest octave that reaches it.
fn frequency(hertz: f64) -> u16 {
    let number = hertz * f64::from(1 << 21) / (4.0 * RATE);
    let octave = ((number / 2047.0).log2().ceil() as u16).min(7);
    octave << 11 | ((number / f64::from(1 << octave)).round() as u16).min(2047)
}

/// How an FM note follows the level of its sample, as it dies away by itself.
struct Envelope {
    /// For each step that needs a new one.
    losses: Vec<Option<u8>>,
    /// In opcodes.
    cost: usize,
}

impl Envelope {
    fn follow(note: &Note, steps: usize, imitation: &Imitation, decibels_a_second: f32) -> Self {
        let decibels = |step: &Step| (20.0 * (imitation.strength / step.strength).log10()).clamp(0.0, 96.0);
        let least = note.steps[..steps].iter().map(decibels).fold(f32::MAX, f32::min);
        let (mut envelope, mut loss) = (Self { losses: Vec::new(), cost: 0 }, f32::MAX);
        for (number, step) in note.steps[..steps].iter().enumerate() {
            let wanted = decibels(step) - decibels_a_second * note.start_of(number).midpoint(step.end);
            let slack = SLACK_DECIBELS + SLACK_A_DECIBEL * (decibels(step) - least);
            let new = ((wanted - DECIBELS_A_LOSS * loss).abs() > slack)
                .then(|| (wanted / DECIBELS_A_LOSS).round().clamp(0.0, 127.0));
            loss = new.unwrap_or(loss);
            envelope.losses.push(new.map(|loss| loss as u8));
            // No loss brings back a note that has died away too far.
            envelope.cost += usize::from(new.is_some()) + if wanted < -slack { 8 } else { 0 };
        }
        envelope
    }
}
