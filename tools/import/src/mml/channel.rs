//! Plays one track on its part of the chips.

use super::chips::{Chips, OPERATOR_PLACES};
use super::envelopes::{LevelEnvelope, Phase, PitchEnvelope};
use super::instruments::{Instrument, Instruments, Sample};
use super::notation::Command;
use super::song::Song;
use super::text::Text;
use super::track::{Step, Track};
use super::{Fault, on_line};

const ALL_OPERATORS: u8 = 15;
const THIRD_FM: u8 = 2;
const SQUARES: std::ops::Range<u8> = 6..9;
const NOISE: u8 = 9;
/// `pcmrate` counts in eighths of this.
const TOP_SAMPLE_RATE: u32 = 17_500;

pub struct Channel<'song> {
    number: u8,
    song: &'song Song,
    instruments: &'song Instruments,
    track: Track<'song>,
    /// A track of commands that runs beside it, and whether that goes on through new notes.
    companion: Option<(Track<'song>, bool)>,
    /// Its FM channel, and a bit for each operator of that which it has.
    fm: Option<(u8, u8)>,
    /// It is taken up with the next note.
    next_instrument: Option<i32>,
    level_envelope: &'song LevelEnvelope,
    phase: Phase,
    sample: Option<(i32, &'song Sample, u32)>,
    /// Up to 15 if it is coarse. If not, it is steps of 0.75 dB down.
    volume: i32,
    is_coarse: bool,
    /// The same as it is heard, which only a square wave changes within a note.
    heard_volume: (i32, bool),
    /// The speakers, and how much the LFO does.
    pan_and_lfo: u8,
    noise_mode: i32,
    transpose: i32,
    patch_transpose: i32,
    /// In 256ths of a semitone, as are the next two.
    detune: i32,
    note: i32,
    pitch: i32,
    portamento: i32,
    pitch_envelope: Option<&'song PitchEnvelope>,
    pitch_frames: usize,
    is_struck: bool,
    is_slurred: bool,
}

impl<'song> Channel<'song> {
    pub fn new(number: u8, track: Track<'song>, song: &'song Song, instruments: &'song Instruments) -> Self {
        Self {
            number,
            song,
            instruments,
            track,
            companion: None,
            fm: (number < 6).then_some((number, ALL_OPERATORS)),
            next_instrument: None,
            level_envelope: &instruments.plain,
            phase: Phase::Silent,
            sample: None,
            volume: 15,
            is_coarse: true,
            heard_volume: (15, true),
            pan_and_lfo: 0xC0,
            noise_mode: 0,
            transpose: 0,
            patch_transpose: 0,
            detune: 0,
            note: 0,
            pitch: 0,
            portamento: 0,
            pitch_envelope: None,
            pitch_frames: 0,
            is_struck: false,
            is_slurred: false,
        }
    }

    pub fn ticks(&self) -> (usize, usize) {
        self.track.ticks()
    }

    pub fn play_frame(&mut self, ticks: usize, chips: &mut Chips) -> Result<(), Fault> {
        for _ in 0..ticks {
            for (line, step) in self.track.tick() {
                self.take(step, chips).map_err(on_line(line))?;
            }
            for (line, step) in self.companion.as_mut().map(|(track, _)| track.tick()).unwrap_or_default() {
                self.take_from_companion(step, chips).map_err(on_line(line))?;
            }
        }
        let is_struck = std::mem::take(&mut self.is_struck);
        let is_new = is_struck && !std::mem::take(&mut self.is_slurred);
        self.pitch_frames = if is_struck { 0 } else { self.pitch_frames + 1 };
        let pitch = self.move_pitch();
        match (self.sample, self.fm) {
            (Some((number, sample, rate)), _) if is_new => {
                chips.start_sample(self.number, (number, sample), self.coarse_attenuation(), rate);
            }
            (None, Some((channel, operators))) => {
                chips.set_attenuation(channel, operators, self.fine_attenuation());
                chips.set_pitch(channel, operators, pitch);
                is_new.then(|| chips.set_keys(channel, operators, true));
            }
            _ => {}
        }
        if (SQUARES.start..=NOISE).contains(&self.number) {
            self.play_square(is_new, pitch, chips);
        }
        Ok(())
    }

    fn play_square(&mut self, is_new: bool, pitch: f32, chips: &mut Chips) {
        if self.track.is_over() || self.fm.is_some() {
            self.phase = Phase::Silent;
        } else if is_new {
            self.phase = Phase::Held(0);
        }
        self.heard_volume = (self.volume, self.is_coarse);
        let (square, level) = (self.number - SQUARES.start, self.level_envelope.step(&mut self.phase));
        match (self.number, self.noise_mode) {
            _ if level == 0 => {}
            (NOISE, 0) => chips.set_noise(pitch.floor().rem_euclid(8.0) as u8),
            (NOISE, mode) => {
                chips.set_noise(if mode == 1 { 7 } else { 3 });
                chips.set_square_pitch(2, pitch);
            }
            _ => chips.set_square_pitch(square, pitch),
        }
        chips.set_square_level(square, self.coarse_attenuation() + 15 - level);
    }

    /// In semitones. A portamento slows as it gets near.
    fn move_pitch(&mut self) -> f32 {
        let way = self.note - self.pitch;
        let stride = (way.abs() / 256 + 1 + i32::from(way < 0)).saturating_mul(self.portamento) / 2;
        self.pitch += if self.portamento == 0 { way } else { way.clamp(-stride, stride) };
        let bend = self.pitch_envelope.map_or(0.0, |envelope| envelope.at(self.pitch_frames));
        self.pitch as f32 / 256.0 + self.patch_transpose as f32 + bend
    }

    /// In steps of 0.75 dB.
    fn fine_attenuation(&self) -> u8 {
        let coarse = i32::from(self.coarse_attenuation());
        (if self.heard_volume.1 { 2 + 3 * coarse - coarse / 3 } else { self.heard_volume.0.clamp(0, 127) }) as u8
    }

    /// In steps of 2 dB.
    fn coarse_attenuation(&self) -> u8 {
        (match self.heard_volume {
            (volume, true) => 15 - volume.clamp(0, 15),
            (64.., false) => 15,
            (steps, false) => ((steps - 2) * 3 / 8).clamp(0, 14),
        }) as u8
    }

    fn take(&mut self, step: Step, chips: &mut Chips) -> Result<(), String> {
        match step {
            Step::Strike(note) => {
                self.note = 256 * (note + self.transpose).clamp(-128, 127) + self.detune;
                self.is_struck = true;
                if !self.is_slurred {
                    self.release(chips);
                    self.companion.iter_mut().filter(|(_, carries)| !carries).for_each(|(track, _)| track.rewind());
                }
                self.take_up_changes(chips)?;
            }
            Step::Tie => self.take_up_changes(chips)?,
            Step::Release => self.release(chips),
            Step::Other(command) => self.obey(command, chips)?,
            Step::Wait(_) => {}
        }
        Ok(())
    }

    /// Its notes strike the channel's own again, and its volumes are heard at once.
    fn take_from_companion(&mut self, step: Step, chips: &mut Chips) -> Result<(), String> {
        match step {
            Step::Strike(_) => {
                self.release(chips);
                self.is_struck = true;
            }
            Step::Other(Command::Set('@' | 't' | 'T' | 'P', _)) => {}
            Step::Other(command) => {
                self.obey(command, chips)?;
                self.heard_volume = (self.volume, self.is_coarse);
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self, chips: &mut Chips) {
        chips.stop_sample(self.number);
        self.fm.into_iter().for_each(|(channel, operators)| chips.set_keys(channel, operators, false));
        if let Phase::Held(frame) = self.phase {
            self.phase = Phase::Hurrying(frame);
        }
    }

    fn take_up_changes(&mut self, chips: &mut Chips) -> Result<(), String> {
        self.heard_volume = (self.volume, self.is_coarse);
        let Some(number) = self.next_instrument.take() else { return Ok(()) };
        (self.sample, self.is_struck) = (None, true);
        match self.instruments.by_number.get(&number) {
            Some(Instrument::Fm(patch)) if self.number < 6 => {
                chips.load(self.number, patch);
                self.patch_transpose = patch.transpose;
            }
            Some(Instrument::Square(envelope)) => (self.level_envelope, self.phase) = (envelope, Phase::Held(0)),
            Some(Instrument::Sample(sample)) => self.sample = Some((number, sample, sample.rate)),
            None if number != 0 => return Err(format!("there is no instrument @{number}")),
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, chips: &mut Chips) -> Result<(), String> {
        match *command {
            Command::Slur => self.is_slurred = true,
            Command::Transpose(change) => self.transpose = (self.transpose + change).clamp(-128, 127),
            Command::ChangeVolume(change) => self.volume = (self.volume + change).clamp(-255, 255),
            Command::Set('@', number) => self.next_instrument = Some(number),
            Command::Set('_', semitones) => self.transpose = semitones,
            Command::Set('K', detune) => self.detune = detune,
            Command::Set('G', speed) => self.portamento = speed.max(0),
            Command::Set(sort @ ('v' | 'V'), volume) => (self.volume, self.is_coarse) = (volume, sort == 'v'),
            Command::Set('p', speakers) => self.set_pan_and_lfo(0xC0, (speakers << 6) as u8, chips),
            // A beat has 24 ticks.
            Command::Set('t', beats) => chips.tempo = ((beats * 256 + 150) / 300).clamp(1, 256) as usize,
            Command::Set('T', tempo) => chips.tempo = tempo.clamp(0, 255) as usize + 1,
            Command::Set('M', 0) => self.pitch_envelope = None,
            Command::Set('M', number) => {
                let envelope = self.instruments.pitch_envelopes.get(&number);
                self.pitch_envelope = Some(envelope.ok_or_else(|| format!("there is no envelope @M{number}"))?);
                self.pitch_frames = 0;
            }
            Command::Set('P', 0) => self.companion = None,
            Command::Set('P', number) => {
                self.companion = Some((Track::unroll(self.song, number as u16).map_err(|fault| fault.what)?, false));
            }
            Command::Special(ref words) => self.obey_special(words, chips)?,
            _ => {}
        }
        Ok(())
    }

    fn set_pan_and_lfo(&mut self, mask: u8, bits: u8, chips: &mut Chips) {
        self.pan_and_lfo = self.pan_and_lfo & !mask | bits & mask;
        self.write(0xB4, self.pan_and_lfo, chips);
    }

    fn write(&self, register: u8, value: u8, chips: &mut Chips) {
        let is_shared = register < 0x30;
        self.fm.into_iter().for_each(|(channel, _)| chips.write(if is_shared { 0 } else { channel }, register, value));
    }

    fn obey_special(&mut self, words: &[String], chips: &mut Chips) -> Result<(), String> {
        let word = |place: usize| words.get(place).map_or("", String::as_str);
        let number = |place| Text(word(place)).needed_number();
        match word(0) {
            "carry" => self.companion.iter_mut().for_each(|(_, carries)| *carries = true),
            "mode" => self.noise_mode = number(1)?,
            "lfo" => self.set_pan_and_lfo(0x3F, (number(1)? << 4 | number(2)? & 7) as u8, chips),
            "lforate" => chips.write(0, 0x22, number(1).map(|rate| if rate > 0 { rate.min(8) as u8 + 7 } else { 0 })?),
            "fm3" => {
                let operators = u8::from_str_radix(word(1), 2).map_err(|_| "`fm3` needs four bits")? & ALL_OPERATORS;
                self.release(chips);
                let own = (self.number < 6).then_some((self.number, ALL_OPERATORS));
                self.fm = if operators == ALL_OPERATORS { own } else { Some((THIRD_FM, operators)) };
                if self.number == THIRD_FM {
                    chips.write(0, 0x27, if operators == ALL_OPERATORS { 0 } else { 0x40 });
                }
            }
            "pcmrate" => {
                let eighths = number(1)?.clamp(1, 8) as u32;
                self.take_up_changes(chips)?;
                self.sample.iter_mut().for_each(|(.., rate)| *rate = TOP_SAMPLE_RATE * eighths / 8);
            }
            "pcmmode" | "lfodelay" => {}
            "write" => self.write(number(1)? as u8, number(2)? as u8, chips),
            "fbal" => self.write(0xB0, number(1)? as u8, chips),
            name => {
                let (row, operator) = operator_register(name).ok_or_else(|| format!("{name:?} is no command"))?;
                match (row, self.fm) {
                    (0x40, Some((channel, _))) => {
                        self.take_up_changes(chips)?;
                        let level = &mut chips.voices[usize::from(channel)].levels[operator];
                        let base = if word(1).starts_with(['+', '-']) { i32::from(*level) } else { 0 };
                        *level = (base + number(1)?).clamp(0, 127) as u8;
                    }
                    _ => self.write(row + OPERATOR_PLACES[operator], number(1)? as u8, chips),
                }
            }
        }
        Ok(())
    }
}

/// The first register and the operator that a name such as `tl2` stands for.
fn operator_register(name: &str) -> Option<(u8, usize)> {
    let rows = ["dtml", "tl", "ksar", "amdr", "sr", "slrr", "ssg"].into_iter().zip((0x30..).step_by(16));
    let mut places = rows.flat_map(|(row, register)| (0..4).map(move |operator| (row, register, operator)));
    places.find(|(row, _, operator)| format!("{row}{}", operator + 1) == name).map(|(_, row, operator)| (row, operator))
}
