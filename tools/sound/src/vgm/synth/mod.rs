//! Plays a VGM on models of its chips, for a machine that lacks them or has them busy.

mod fm;
mod notes;
mod psg;
mod sampler;
mod ssg;

use self::fm::Fm;
pub use self::fm::imitation;
use self::psg::Psg;
use self::sampler::Sampler;
use self::ssg::Ssg;
use super::{Chip, RATE, Vgm, Write};
use crate::wave::{Stream, Wave};

/// The FM chip's cycles for each of its samples.
const CYCLES: f64 = 144.0;
/// Notes that ring on over the end are heard in the loop for this long.
const OVERLAP_SECONDS: f64 = 1.0;
/// How much of the way to the sound's mean its middle moves in a sample, as behind a console's capacitor.
const DRIFT: f32 = 0.002;
/// Each part against an FM channel of a YM2612, or against a YM2610's sample.
const PSG_LEVEL: f32 = 0.3;
const SSG_LEVEL: f32 = 0.5;
const YM2610_FM_LEVEL: f32 = 0.25;

struct Chips<'vgm> {
    chip: Chip,
    fm: Fm,
    psg: Psg,
    ssg: Ssg,
    sampler: Sampler<'vgm>,
    has_dac: bool,
}

impl Chips<'_> {
    fn write(&mut self, write: Write) {
        match (write, self.chip) {
            (Write::Psg(byte), _) => self.psg.write(byte),
            (Write::Fm { port: 0, register: 0x2B, value }, Chip::Ym2612) => self.has_dac = value & 0x80 != 0,
            (Write::Fm { port: 0, register: register @ ..0x10, value }, Chip::Ym2610) => {
                self.ssg.write(register, value)
            }
            (Write::Fm { port: port @ 0, register: register @ ..0x20, value }, Chip::Ym2610)
            | (Write::Fm { port: port @ 1, register: register @ ..0x30, value }, Chip::Ym2610) => {
                self.sampler.write(port, register, value);
            }
            (Write::Fm { port, register, value }, _) => self.fm.write(port, register, value),
        }
    }

    fn next(&mut self, dac: f32) -> f32 {
        let fm = self.fm.next(self.has_dac.then_some(dac));
        match self.chip {
            Chip::Ym2612 => fm + PSG_LEVEL * self.psg.next(),
            Chip::Ym2610 => YM2610_FM_LEVEL * fm + SSG_LEVEL * self.ssg.next() + self.sampler.next(),
        }
    }
}

impl Vgm {
    /// As music, with its loop.
    pub(crate) fn render(&self) -> Stream {
        let (wave, repeat_from) = self.play_into_loop();
        Stream::of_mix(wave, repeat_from)
    }

    /// Also gives the sample that it repeats from.
    fn play_into_loop(&self) -> (Wave, Option<usize>) {
        let Some((start, _)) = self.repeat_from else { return (self.play(0), None) };
        let overlap = (self.length - start).min((OVERLAP_SECONDS * RATE) as u32);
        let wave = self.play(overlap);
        let repeat_from = (f64::from(start + overlap) / RATE * wave.rate) as usize;
        (wave, Some(repeat_from))
    }

    /// As loud beside a sample as the chips would be, unless that is past the full scale.
    pub(crate) fn render_effect(&self) -> Stream {
        let (mut wave, repeat_from) = self.play_into_loop();
        let loudest = wave.peak().max(1.0);
        wave.samples.iter_mut().for_each(|sample| *sample /= loudest);
        Stream::of(wave, repeat_from)
    }

    /// All of it, and then some more of its loop.
    fn play(&self, more: u32) -> Wave {
        let (mut samples, dac, mut middle) = (Vec::new(), self.dac(), 0.0);
        let loop_time = self.repeat_from.map_or(0, |(time, _)| time);
        self.drive(more, |chips, now| {
            let time_in_file = now.checked_sub(self.length).map_or(now, |past_end| loop_time + past_end);
            let level = chips.next(dac.get(time_in_file as usize).copied().unwrap_or(0.0)) - middle;
            middle += DRIFT * level;
            samples.push(level);
        });
        Wave { samples, rate: f64::from(self.fm_clock) / CYCLES }
    }

    /// Writes to the chips, and hands them over with the time for each of their samples.
    fn drive(&self, more: u32, mut each_sample: impl FnMut(&mut Chips, u32)) {
        let rate = f64::from(self.fm_clock) / CYCLES;
        let mut chips = Chips {
            chip: self.chip,
            fm: Fm::new(),
            psg: Psg::new(f64::from(self.psg_clock) / rate),
            ssg: Ssg::new(CYCLES),
            sampler: Sampler::new(&self.roms),
            has_dac: false,
        };
        let (loop_time, loop_write) = self.repeat_from.unwrap_or((0, self.writes.len()));
        let again = self.writes[loop_write..].iter().map(|&(time, write)| (time + self.length - loop_time, write));
        let mut writes = self.writes.iter().copied().chain(again).peekable();
        for place in 0..(f64::from(self.length + more) / RATE * rate).ceil() as usize {
            let now = (place as f64 * RATE / rate) as u32;
            while let Some((_, write)) = writes.next_if(|&(time, _)| time <= now) {
                chips.write(write);
            }
            each_sample(&mut chips, now);
        }
    }

    /// What the DAC holds at each time, up to the end of its last hit.
    fn dac(&self) -> Vec<f32> {
        let mut levels = Vec::new();
        for hit in &self.hits {
            levels.resize(hit.time as usize, 0.0);
            levels.extend(hit.wave().samples);
        }
        levels
    }
}

/// A chip's own clock, which is faster than the samples.
struct Divider {
    steps_a_sample: f64,
    due: f64,
}

impl Divider {
    fn new(steps_a_sample: f64) -> Self {
        Self { steps_a_sample, due: 0.0 }
    }

    /// How many steps the next sample has.
    fn steps(&mut self) -> u32 {
        self.due = self.due.fract() + self.steps_a_sample;
        self.due as u32
    }
}

/// Counts one step, and says whether a period is over.
fn is_due(count: &mut u32, period: u32) -> bool {
    *count = if *count + 1 >= period { 0 } else { *count + 1 };
    *count == 0
}
