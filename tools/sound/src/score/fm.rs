//! The FM registers, which the YM2612 and the YM2610 have in common.

use super::{MODE_SLOT, Op};

const LFO: u8 = 0x22;
const MODE: u8 = 0x27;
const KEYS: u8 = 0x28;
const LEVELS: u8 = 0x40;
const RELEASES: u8 = 0x80;
const ALGORITHMS: u8 = 0xB0;
/// The first channel's register for left and right.
pub const SPEAKERS: u8 = 0xB4;
/// Its value for both.
pub const BOTH_SPEAKERS: u8 = 0xC0;
const SILENT: u8 = 0x7F;
const IS_HEARD: u8 = 0x80;
const SPEECH_MODE: u8 = 0x80;

/// For each algorithm, a bit for each operator that is heard, in the order of their registers.
const CARRIERS: [u8; 8] = [8, 8, 8, 8, 0xC, 0xE, 0xE, 0xF];

/// If a write cannot be played, why not.
pub type Translation = Result<(), &'static str>;

/// What must be known of earlier writes to translate the next.
pub struct Fm {
    /// As the key register numbers them: the port times four, plus the place in it.
    channels: &'static [u8],
    algorithms: [u8; 8],
    levels: [u8; 32],
    /// The high bytes of an ordinary frequency and of the third channel's own, which wait for the low ones.
    latches: [u8; 2],
    /// What frequencies are multiplied by.
    tuning: f64,
}

impl Fm {
    /// A chip with these channels, as the key register numbers them.
    pub fn new(channels: &'static [u8]) -> Self {
        Self { channels, algorithms: [0; 8], levels: [0; 32], latches: [0; 2], tuning: 1.0 }
    }

    /// For music that has been made for a chip that is so many times as fast.
    pub fn tuned(self, tuning: f64) -> Self {
        Self { tuning, ..self }
    }

    /// Eleven bits of frequency below three of octave.
    fn retuned(&self, frequency: u16) -> u16 {
        let (mut octave, mut number) = (frequency >> 11 & 7, f64::from(frequency & 0x7FF) * self.tuning);
        while number.round() > 2047.0 && octave < 7 {
            (octave, number) = (octave + 1, number / 2.0);
        }
        octave << 11 | (number.round() as u16).min(2047)
    }

    /// The port and the register of each operator, in a group of registers.
    fn operators(&self, group: u8) -> impl Iterator<Item = (u8, u8)> + use<> {
        let of_channel =
            move |&channel: &u8| (0..4).map(move |operator| (channel >> 2, group + 4 * operator + (channel & 3)));
        self.channels.iter().flat_map(of_channel)
    }

    /// Makes every note die away as fast as it can.
    pub fn releases(&self) -> Vec<Op> {
        let releases = self.operators(RELEASES).map(|(port, register)| Op::register(port, register, 0xFF));
        releases.chain(self.channels.iter().map(|&channel| Op::trigger(0, KEYS, channel))).collect()
    }

    /// Ends every note at once.
    pub fn silence(&self) -> Vec<Op> {
        let levels = self.operators(0).map(|(port, place)| Op::slot(16 * port + place, SILENT));
        self.releases().into_iter().chain(levels).collect()
    }

    /// The port, register and value of each write that makes the chip as a VGM expects to find it.
    pub fn power_on(&self) -> Vec<(u8, u8, u8)> {
        let operators = (0x30..0xA0).step_by(16).flat_map(|group| self.operators(group));
        let of_channel = |&channel: &u8| {
            [(0xA0, 0), (ALGORITHMS, 0), (SPEAKERS, BOTH_SPEAKERS)]
                .map(|(first, value)| (channel >> 2, first + (channel & 3), value))
        };
        let mut writes =
            Vec::from_iter(operators.chain([(0, LFO), (0, MODE)]).map(|(port, register)| (port, register, 0)));
        writes.extend(self.channels.iter().flat_map(of_channel));
        writes.sort();
        writes
    }

    /// Leaves out the timers and the test registers, which are not the music's to set.
    pub fn write(&mut self, port: u8, register: u8, value: u8, ops: &mut Vec<Op>) -> Translation {
        let (channel, latch) = (4 * port + (register & 3), usize::from(register >> 3 & 1));
        match (port, register) {
            (0, LFO) => ops.push(Op::register(0, LFO, value)),
            (0, MODE) if value & 0xC0 == SPEECH_MODE => {
                return Err("it uses CSM, which needs the timer that paces the music");
            }
            (0, MODE) => ops.push(Op::slot(MODE_SLOT, value & 0x40)),
            (0, KEYS) if self.channels.contains(&(value & 7)) => ops.push(Op::trigger(0, KEYS, value)),
            (0, KEYS) if value & 3 != 3 && value > 15 => {
                return Err("it uses the YM2610B's extra FM channels, which a NeoGeo lacks");
            }
            (_, 0xA4..=0xA6) | (0, 0xAC..=0xAE) => self.latches[latch] = value,
            (_, 0xA0..=0xA2) | (0, 0xA8..=0xAA) => {
                let [high, low] = self.retuned(u16::from_be_bytes([self.latches[latch], value])).to_be_bytes();
                ops.push(Op { port: Some(port), bytes: vec![register + 4, high, register, low], is_setting: true });
            }
            _ if !self.channels.contains(&channel) => {}
            (_, LEVELS..0x50) => {
                self.levels[usize::from(16 * port + register - LEVELS)] = value & SILENT;
                ops.push(self.level(channel, register >> 2 & 3));
            }
            (_, ALGORITHMS..SPEAKERS) => {
                self.algorithms[usize::from(channel)] = value & 7;
                ops.push(Op::register(port, register, value));
                ops.extend((0..4).map(|operator| self.level(channel, operator)));
            }
            (_, 0x30..0xA0 | SPEAKERS..0xB8) => ops.push(Op::register(port, register, value)),
            _ => {}
        }
        Ok(())
    }

    fn level(&self, channel: u8, operator: u8) -> Op {
        let slot = 16 * (channel >> 2) + 4 * operator + (channel & 3);
        let is_heard = CARRIERS[usize::from(self.algorithms[usize::from(channel)])] >> operator & 1 != 0;
        Op::slot(slot, self.levels[usize::from(slot)] | if is_heard { IS_HEARD } else { 0 })
    }
}
