//! What the channels share: the tempo, and the chips, whose writes become the VGM.

use std::collections::{BTreeMap, HashMap};

use super::Played;
use super::instruments::{Patch, Sample};

const HEADER_BYTES: usize = 0x100;
const FRAME_SAMPLES: usize = 735;
const KEYS: u8 = 0x28;
const DAC_SWITCH: u8 = 0x2B;
/// Where each operator's registers are, from its channel's first.
pub const OPERATOR_PLACES: [u8; 4] = [0, 8, 4, 12];
/// For each algorithm, a bit for each operator that is heard.
const CARRIERS: [u8; 8] = [8, 8, 8, 8, 10, 14, 14, 15];

/// An FM channel.
#[derive(Clone, Copy, Default)]
pub struct Voice {
    /// Each operator's attenuation at the full volume.
    pub levels: [u8; 4],
    carriers: u8,
    keys: u8,
}

pub struct Chips {
    /// The ticks in a frame, in parts of [`TICK`](Self::TICK).
    pub tempo: usize,
    pub voices: [Voice; 6],
    blocks: Vec<u8>,
    /// The number of the block for each instrument and attenuation.
    stored: HashMap<(i32, u8), u16>,
    /// The track whose sample has the DAC, and the frame that it ends on.
    dac: Option<(u8, usize)>,
    has_cut_samples: bool,
    commands: Vec<u8>,
    /// The last commands for each setting.
    settings: BTreeMap<[u8; 3], Vec<u8>>,
    frames: usize,
    /// The place in the commands, and the frame.
    repeat_from: Option<(usize, usize)>,
}

impl Default for Chips {
    fn default() -> Self {
        let mut chips = Self {
            tempo: Self::TICK + 1,
            voices: [Voice { levels: [127; 4], ..Voice::default() }; 6],
            blocks: Vec::new(),
            stored: HashMap::new(),
            dac: None,
            has_cut_samples: false,
            commands: Vec::new(),
            settings: BTreeMap::new(),
            frames: 0,
            repeat_from: None,
        };
        // So that a loop finds them as it first did.
        [0x22, 0x27, DAC_SWITCH].into_iter().for_each(|register| chips.write(0, register, 0));
        (0..4).for_each(|square| chips.set_square_level(square, 15));
        for channel in 0..6 {
            chips.set_keys(channel, 15, false);
            chips.write(channel, 0xB4, 0xC0);
        }
        chips
    }
}

impl Chips {
    pub const TICK: usize = 128;

    fn set(&mut self, setting: [u8; 3], commands: &[u8]) {
        if self.settings.insert(setting, commands.into()).as_deref() != Some(commands) {
            self.commands.extend(commands);
        }
    }

    /// To the register for a channel. Those that all share are the first channel's.
    pub fn write(&mut self, channel: u8, register: u8, value: u8) {
        let (port, register) = (0x52 + channel / 3, register.wrapping_add(channel % 3));
        self.set([port, register, 0], &[port, register, value]);
    }

    pub fn load(&mut self, channel: u8, patch: &Patch) {
        self.set_keys(channel, 15, false);
        for (operator, place) in patch.operators.iter().zip(OPERATOR_PLACES) {
            let registers = (0x30..).step_by(16).zip(operator).filter(|(register, _)| *register != 0x40);
            registers.for_each(|(register, &value)| self.write(channel, register + place, value));
        }
        self.write(channel, 0xB0, patch.wiring);
        let voice = &mut self.voices[usize::from(channel)];
        (voice.levels, voice.carriers) = (patch.operators.map(|it| it[1]), CARRIERS[usize::from(patch.wiring & 7)]);
    }

    /// `operators` has a bit for each, here and below.
    pub fn set_keys(&mut self, channel: u8, operators: u8, is_down: bool) {
        let keys = &mut self.voices[usize::from(channel)].keys;
        *keys = if is_down { *keys | operators } else { *keys & !operators };
        let value = *keys << 4 | (channel + channel / 3);
        // Its name puts it after the other settings.
        self.set([0xFF, KEYS, channel], &[0x52, KEYS, value]);
    }

    pub fn set_attenuation(&mut self, channel: u8, operators: u8, steps: u8) {
        let Voice { levels, carriers, .. } = self.voices[usize::from(channel)];
        for operator in (0..4).filter(|operator| operators >> operator & 1 != 0) {
            let level = levels[operator].saturating_add(steps * (carriers >> operator & 1));
            self.write(channel, 0x40 + OPERATOR_PLACES[operator], level.min(127));
        }
    }

    /// In semitones above the lowest C. Fewer than all the operators are those of the third channel's special mode.
    pub fn set_pitch(&mut self, channel: u8, operators: u8, pitch: f32) {
        let octave = (pitch / 12.0).floor().clamp(0.0, 7.0);
        let number = (644.0 * (pitch / 12.0 - octave).exp2()).min(2047.0) as u16;
        let ([low, high], port) = (((octave as u16) << 11 | number).to_le_bytes(), 0x52 + channel / 3);
        let chosen = if operators == 15 { 8 } else { operators };
        for (bit, register) in [0xA9, 0xAA, 0xA8, 0xA0 + channel % 3].into_iter().enumerate() {
            if chosen >> bit & 1 != 0 {
                self.set([port, register, 0], &[port, register + 4, high, port, register, low]);
            }
        }
    }

    pub fn set_square_pitch(&mut self, square: u8, pitch: f32) {
        let period = (1710.0 * (-pitch / 12.0).exp2()).clamp(1.0, 1023.0) as u16;
        self.set([0x50, square, 0], &[0x50, 0x80 | square << 5 | period as u8 & 15, 0x50, (period >> 4) as u8]);
    }

    pub fn set_noise(&mut self, sort: u8) {
        self.set([0x50, 3, 0], &[0x50, 0xE0 | sort & 7]);
    }

    pub fn set_square_level(&mut self, square: u8, attenuation: u8) {
        self.set([0x50, square, 1], &[0x50, 0x90 | square << 5 | attenuation.min(15)]);
    }

    /// Its attenuation is in steps of 2 dB.
    pub fn start_sample(&mut self, track: u8, (number, sample): (i32, &Sample), attenuation: u8, rate: u32) {
        let (count, gain) = (self.stored.len() as u16, 127.0 * 10_f32.powf(f32::from(attenuation) / -10.0));
        let block = *self.stored.entry((number, attenuation)).or_insert_with(|| {
            self.blocks.extend([0x67, 0x66, 0].into_iter().chain((sample.levels.len() as u32).to_le_bytes()));
            self.blocks.extend(sample.levels.iter().map(|level| (128.5 + gain * level) as u8));
            count
        });
        self.has_cut_samples |= self.dac.is_some_and(|(other, end)| other != track && end > self.frames);
        self.dac = Some((track, self.frames + sample.levels.len() * super::FRAMES_A_SECOND / rate as usize));
        self.write(0, DAC_SWITCH, 0x80);
        self.commands.extend([&[0x92, 0][..], &rate.to_le_bytes(), &[0x95, 0], &block.to_le_bytes(), &[0]].concat());
    }

    pub fn stop_sample(&mut self, track: u8) {
        if self.dac.take_if(|(owner, _)| *owner == track).is_some() {
            self.commands.extend([0x94, 0]);
            self.write(0, DAC_SWITCH, 0);
        }
    }

    pub fn wait(&mut self, frames: usize) {
        self.commands.extend(vec![0x62; frames]);
        self.frames += frames;
    }

    /// Every setting is made again, since the loop's end may leave them otherwise.
    pub fn start_loop(&mut self) {
        self.repeat_from = Some((self.commands.len(), self.frames));
        self.commands.extend(self.settings.values().flatten());
    }

    pub fn finish(mut self) -> Played {
        if !self.blocks.is_empty() {
            self.blocks.extend([0x90, 0, 2, 0, 0x2A, 0x91, 0, 0, 1, 0]);
        }
        let mut vgm = [&[0; HEADER_BYTES][..], &self.blocks, &self.commands, &[0x66]].concat();
        let (loop_offset, loop_frames) = self
            .repeat_from
            .map_or((0, 0), |(place, frame)| (HEADER_BYTES + self.blocks.len() + place - 0x1C, self.frames - frame));
        let fields = [
            (0x00, u32::from_le_bytes(*b"Vgm ") as usize),
            (0x04, vgm.len() - 4),
            (0x08, 0x161),
            (0x0C, 3_579_545),
            (0x18, self.frames * FRAME_SAMPLES),
            (0x1C, loop_offset),
            (0x20, loop_frames * FRAME_SAMPLES),
            // The taps and width of the PSG's noise.
            (0x28, 0x10_0009),
            (0x2C, 7_670_453),
            (0x34, HEADER_BYTES - 0x34),
        ];
        fields.into_iter().for_each(|(place, value)| vgm[place..][..4].copy_from_slice(&(value as u32).to_le_bytes()));
        Played { vgm, has_cut_samples: self.has_cut_samples }
    }
}
