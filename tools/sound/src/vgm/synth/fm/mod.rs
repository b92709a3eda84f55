//! The FM channels of a YM2612 or a YM2610, in floating point: close to the chips, but without their grit.

mod envelope;
pub mod imitation;
mod patch;

use std::f32::consts::TAU;

use self::envelope::{Envelope, SILENT, Shape};
pub use self::patch::Patch;
use super::is_due;

const LFO: usize = 0x22;
const MODE: usize = 0x27;
/// Each operator's place in a group of registers.
const OFFSETS: [usize; 4] = [0, 8, 4, 12];
const SINE_STEPS: usize = 1024;
const PHASE_STEPS: f32 = (1 << 20) as f32;
/// An operator at its loudest moves the next one's wave by this many cycles.
const MODULATION: f32 = 4.0;
/// The samples in each of the LFO's 128 steps.
const LFO_PERIODS: [u32; 8] = [108, 77, 71, 67, 62, 44, 8, 5];
const VIBRATO_CENTS: [f32; 8] = [0.0, 3.4, 6.7, 10.0, 14.0, 20.0, 40.0, 80.0];
const TREMOLO_LOSSES: [f32; 4] = [0.0, 15.0, 63.0, 126.0];
/// For each algorithm, a bit for each operator that feeds the second, the third, the fourth and the output.
const ROUTES: [[u8; 4]; 8] = [
    [1, 2, 4, 8],
    [0, 3, 4, 8],
    [0, 2, 5, 8],
    [1, 0, 6, 8],
    [1, 0, 4, 10],
    [1, 1, 1, 14],
    [1, 0, 0, 14],
    [0, 0, 0, 15],
];

/// How much of a channel is in the mono sound, by its bits for left and right.
pub fn share_of(speakers: u8) -> f32 {
    (speakers >> 6).count_ones() as f32 / 2.0
}

#[derive(Clone, Copy)]
struct Operator {
    envelope: Envelope,
    /// In cycles.
    phase: f32,
    speed: f32,
    own_loss: f32,
    has_tremolo: bool,
    gain: f32,
}

#[derive(Clone, Copy)]
struct Channel {
    operators: [Operator; 4],
    /// The first operator's last two samples.
    echoes: [f32; 2],
    vibrato: f32,
    is_struck: bool,
}

pub struct Fm {
    registers: [[u8; 256]; 2],
    /// The high bytes of an ordinary frequency and of the third channel's own, which wait for the low ones.
    latches: [u8; 2],
    channels: [Channel; 6],
    envelope_count: u32,
    lfo_count: u32,
    lfo_step: u8,
    sine: [f32; SINE_STEPS],
}

impl Fm {
    pub fn new() -> Self {
        let operator = Operator {
            envelope: Envelope::new(),
            phase: 0.0,
            speed: 0.0,
            own_loss: 0.0,
            has_tremolo: false,
            gain: 0.0,
        };
        let mut registers = [0; 256];
        registers[0xB4..0xB7].fill(0xC0);
        Self {
            registers: [registers; 2],
            latches: [0; 2],
            channels: [Channel { operators: [operator; 4], echoes: [0.0; 2], vibrato: 1.0, is_struck: false }; 6],
            envelope_count: 0,
            lfo_count: 0,
            lfo_step: 0,
            sine: std::array::from_fn(|step| (TAU * (step as f32 + 0.5) / SINE_STEPS as f32).sin()),
        }
    }

    pub fn write(&mut self, port: u8, register: u8, value: u8) {
        let (port, register) = (usize::from(port), usize::from(register));
        match register {
            0x28 if port == 0 && value & 3 != 3 => {
                let channel = &mut self.channels[usize::from((value >> 2 & 1) * 3 + (value & 3))];
                for (operator, bit) in channel.operators.iter_mut().zip(4..) {
                    if operator.envelope.set_key(value >> bit & 1 != 0) {
                        (operator.phase, channel.is_struck) = (0.0, true);
                    }
                }
                return;
            }
            0xA4..=0xA6 | 0xAC..=0xAE => return self.latches[register >> 3 & 1] = value,
            0xA0..=0xA2 | 0xA8..=0xAA => self.registers[port][register + 4] = self.latches[register >> 3 & 1],
            _ => {}
        }
        self.registers[port][register] = value;
        match register {
            MODE | 0xA8..=0xAA => self.set_up(2),
            0x30.. if register & 3 != 3 => self.set_up(3 * port + (register & 3)),
            _ => {}
        }
    }

    /// One sample of all the channels. The DAC's takes the place of the sixth.
    pub fn next(&mut self, dac: Option<f32>) -> f32 {
        self.advance();
        let levels = self.channels.iter_mut().enumerate().map(|(number, channel)| {
            let [wiring, output] = [0xB0, 0xB4].map(|first| self.registers[number / 3][first + number % 3]);
            share_of(output) * dac.filter(|_| number == 5).unwrap_or_else(|| channel.next(wiring, &self.sine))
        });
        levels.sum()
    }

    /// Moves the LFO and the envelopes on by a sample.
    pub fn advance(&mut self) {
        let lfo = self.registers[0][LFO];
        let has_stepped = is_due(&mut self.lfo_count, LFO_PERIODS[usize::from(lfo & 7)]);
        self.lfo_step = if lfo & 8 == 0 { 0 } else { (self.lfo_step + u8::from(has_stepped)) % 128 };
        if is_due(&mut self.envelope_count, 3) {
            for (number, channel) in self.channels.iter_mut().enumerate() {
                channel.step_envelopes(self.registers[number / 3][0xB4 + number % 3], f32::from(self.lfo_step) / 128.0);
            }
        }
    }

    /// Works out what a channel's registers mean.
    fn set_up(&mut self, number: usize) {
        let (registers, place) = (&self.registers[number / 3], number % 3);
        let has_own_frequencies = number == 2 && registers[MODE] & 0xC0 != 0;
        let frequencies = if has_own_frequencies { [0xA9, 0xAA, 0xA8, 0xA2] } else { [0xA0 + place; 4] };
        for ((operator, offset), low) in self.channels[number].operators.iter_mut().zip(OFFSETS).zip(frequencies) {
            let settings = std::array::from_fn(|group| registers[0x30 + 16 * group + offset + place]);
            operator.set_up(settings, u16::from_le_bytes([registers[low], registers[low + 4]]));
        }
    }
}

impl Operator {
    fn set_up(&mut self, [tuning, level, attack, decay, sustain, release, repeat]: [u8; 7], frequency: u16) {
        let (octave, number) = ((frequency >> 11 & 7) as u8, u32::from(frequency & 0x7FF));
        let key = 4 * octave + [0, 1, 2, 3][(number as usize >> 7).clamp(6, 9) - 6];
        let detune = match tuning >> 4 & 3 {
            0 => 0.0,
            amount => ((f32::from(key.min(28)) + [-4.0, 4.0, 8.0][usize::from(amount) - 1]) / 8.0).exp2().floor(),
        };
        let steps = (number << octave >> 1) as f32 + if tuning & 0x40 == 0 { detune } else { -detune };
        self.speed = steps.rem_euclid(PHASE_STEPS / 8.0) * f32::from(tuning & 15).max(0.5) / PHASE_STEPS;
        (self.own_loss, self.has_tremolo) = (8.0 * f32::from(level & 127), decay & 0x80 != 0);
        let rate = |setting: u8| if setting == 0 { 0 } else { (2 * setting + (key >> (3 - (attack >> 6)))).min(63) };
        self.envelope.shape = Shape {
            rates: [attack & 31, decay & 31, sustain & 31, 2 * (release & 15) + 1].map(rate),
            sustain_loss: 32.0 * f32::from(if release >> 4 == 15 { 31 } else { release >> 4 }),
            repeat,
        };
    }

    fn next(&mut self, modulation: f32, vibrato: f32, sine: &[f32; SINE_STEPS]) -> f32 {
        let phase = self.phase + self.speed * vibrato;
        self.phase = phase - (phase as i32) as f32;
        self.gain * sine[((self.phase + modulation) * SINE_STEPS as f32) as i32 as usize % SINE_STEPS]
    }
}

impl Channel {
    /// `lfo` is how far the LFO is through its cycle.
    fn step_envelopes(&mut self, depths: u8, lfo: f32) {
        let tremolo = TREMOLO_LOSSES[usize::from(depths >> 4 & 3)] * (1.0 - 2.0 * lfo).abs();
        let cents = VIBRATO_CENTS[usize::from(depths & 7)];
        self.vibrato = if cents == 0.0 { 1.0 } else { (cents / 1200.0 * (TAU * lfo).sin()).exp2() };
        for operator in &mut self.operators {
            if operator.envelope.step() {
                operator.phase = 0.0;
            }
            let loss = operator.envelope.loss() + operator.own_loss + if operator.has_tremolo { tremolo } else { 0.0 };
            operator.gain = if loss >= SILENT { 0.0 } else { (loss / -64.0).exp2() };
        }
    }

    fn next(&mut self, wiring: u8, sine: &[f32; SINE_STEPS]) -> f32 {
        if self.operators.iter().all(|operator| operator.gain == 0.0) {
            return 0.0;
        }
        let (routes, feedback) = (ROUTES[usize::from(wiring & 7)], wiring >> 3 & 7);
        let echo =
            if feedback == 0 { 0.0 } else { (self.echoes[0] + self.echoes[1]) * f32::from(1_u8 << feedback) / 128.0 };
        let mut levels = [self.operators[0].next(echo, self.vibrato, sine), 0.0, 0.0, 0.0];
        self.echoes = [self.echoes[1], levels[0]];
        let mixed =
            |levels: [f32; 4], route: u8| (0..4).map(|bit| levels[bit] * f32::from(route >> bit & 1)).sum::<f32>();
        for number in 1..4 {
            let modulation = MODULATION * mixed(levels, routes[number - 1]);
            levels[number] = self.operators[number].next(modulation, self.vibrato, sine);
        }
        mixed(levels, routes[3]).clamp(-1.0, 1.0)
    }
}
