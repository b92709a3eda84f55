//! A VGM's writes to the YM2610, as opcodes. Its samples move to the V ROM as they are first played.

use std::collections::HashMap;

use telson_sound::score::fm::{BOTH_SPEAKERS, Fm, Translation};
use telson_sound::score::timeline::Translator;
use telson_sound::score::{MACHINE_SPECIAL, Op, SAMPLE, SQUARE_SLOTS};
use telson_sound::vgm::{Vgm, Write};

use super::samples::{Bounds, PAGE, SampleRom};

/// The speakers and level of each ADPCM-A channel.
pub const DRUM_SLOTS: u8 = SQUARE_SLOTS + 3;
pub const STREAM_LEVEL_SLOT: u8 = DRUM_SLOTS + 6;
pub const STREAM_RATE_SLOTS: u8 = STREAM_LEVEL_SLOT + 1;

const FM_CHANNELS: &[u8] = &[1, 2, 5, 6];
const ENVELOPE_SHAPE: u8 = 0x0D;
const STOP_DRUMS: u8 = 0x80;
const FULL_COMMON_LEVEL: u8 = 0x3F;
const FULL_DRUM_LEVEL: u8 = 0x1F;
/// A drum that should be softer than a channel's lowest level plays at that, down to this many steps below.
const FAINTEST_DRUM: u8 = 12;

/// The ADPCM-B channel.
pub mod stream {
    use super::{Bounds, Op};

    pub const CONTROL: u8 = 0x10;
    pub const SPEAKERS: u8 = 0x11;
    pub const START: u8 = 0x80;
    pub const REPEAT: u8 = 0x10;
    pub const RESET: u8 = 0x01;

    pub fn bounds(bounds: Bounds) -> [Op; 4] {
        std::array::from_fn(|place| Op::register(0, 0x12 + place as u8, bounds[place]))
    }
}

pub fn silence() -> Vec<Op> {
    let others = [
        Op::special(MACHINE_SPECIAL, &[0x3F]),
        Op::trigger(0, stream::CONTROL, stream::RESET),
        Op::trigger(0, stream::CONTROL, 0),
        Op::register(0, stream::SPEAKERS, BOTH_SPEAKERS),
    ];
    (0..3)
        .map(|channel| Op::slot(SQUARE_SLOTS + channel, 0))
        .chain(others)
        .chain(Fm::new(FM_CHANNELS).silence())
        .collect()
}

pub struct Ym2610<'a> {
    vgm: &'a Vgm,
    rom: &'a mut SampleRom,
    fm: Fm,
    /// The registers below the FM ones, on both ports.
    registers: [[u8; 0x30]; 2],
    /// The channel that each of the VGM's ADPCM-A channels becomes. Effects borrow the last, so those are the idlest.
    drum_channels: [u8; 6],
    moved: HashMap<(usize, Bounds), Option<Bounds>>,
}

impl<'a> Ym2610<'a> {
    pub fn new(vgm: &'a Vgm, rom: &'a mut SampleRom) -> Self {
        let hits = |channel: u8| {
            let is_hit = |(_, write): &&(u32, Write)| matches!(write, Write::Fm { port: 1, register: 0, value: value @ ..STOP_DRUMS } if value >> channel & 1 != 0);
            (std::cmp::Reverse(vgm.writes.iter().filter(is_hit).count()), channel)
        };
        let ranks = [0, 1, 2, 3, 4, 5].map(hits);
        let drum_channels = ranks.map(|own| ranks.iter().filter(|&&other| other < own).count() as u8);
        Self { vgm, rom, fm: Fm::new(FM_CHANNELS), registers: [[0; _]; 2], drum_channels, moved: HashMap::new() }
    }

    /// Where one of the VGM's samples is in the V ROM. `kind` is 0 for ADPCM-A and 1 for ADPCM-B.
    fn move_sample(&mut self, kind: usize, bounds: Bounds) -> Result<Option<Bounds>, &'static str> {
        if !self.moved.contains_key(&(kind, bounds)) {
            let [first, last] = [0, 2].map(|place| usize::from(u16::from_le_bytes([bounds[place], bounds[place + 1]])));
            let source = &self.vgm.roms[kind];
            let mut sample = source.get(first * PAGE..source.len().min((last + 1) * PAGE)).unwrap_or_default().to_vec();
            // These two nibbles cancel out.
            sample.resize(sample.len().next_multiple_of(PAGE), 0x80);
            let add = if kind == 0 { SampleRom::add_a } else { SampleRom::add };
            self.moved.insert((kind, bounds), (!sample.is_empty()).then(|| add(self.rom, &sample)).transpose()?);
        }
        Ok(self.moved[&(kind, bounds)])
    }

    /// Effects share the common level, so the music's goes into each channel's own.
    fn drum_level(&self, channel: usize) -> Op {
        let (own, loss) =
            (self.registers[1][8 + channel], FULL_COMMON_LEVEL - (self.registers[1][1] & FULL_COMMON_LEVEL));
        let level = own & FULL_DRUM_LEVEL;
        let value = if loss > level + FAINTEST_DRUM { 0 } else { own & BOTH_SPEAKERS | level.saturating_sub(loss) };
        Op::slot(DRUM_SLOTS + self.drum_channels[channel], value)
    }

    fn key_drums(&mut self, value: u8, ops: &mut Vec<Op>) -> Translation {
        for channel in (0..6).filter(|channel| value >> channel & 1 != 0) {
            let (bounds, number) =
                ([0x10, 0x18, 0x20, 0x28].map(|first| self.registers[1][first + channel]), self.drum_channels[channel]);
            ops.push(match if value & STOP_DRUMS == 0 { self.move_sample(0, bounds)? } else { None } {
                Some(bounds) => Op::special(SAMPLE, &[&[number], &bounds[..]].concat()),
                None => Op::special(MACHINE_SPECIAL, &[1 << number]),
            });
        }
        Ok(())
    }

    fn control_stream(&mut self, value: u8, ops: &mut Vec<Op>) -> Translation {
        let bounds = std::array::from_fn(|place| self.registers[0][0x12 + place]);
        let moved = if value & stream::START != 0 { self.move_sample(1, bounds)? } else { None };
        ops.extend(moved.into_iter().flat_map(stream::bounds));
        ops.push(Op::trigger(0, stream::CONTROL, if moved.is_some() { value } else { value & !stream::START }));
        Ok(())
    }
}

impl Translator for Ym2610<'_> {
    fn silence(&self) -> Vec<Op> {
        silence()
    }

    fn power_on(&self) -> Vec<Write> {
        let squares = (0..ENVELOPE_SHAPE).map(|register| (0, register, 0));
        let drums = (0x08..0x0E).map(|register| (1, register, BOTH_SPEAKERS | FULL_DRUM_LEVEL));
        let writes = squares.chain(self.fm.power_on()).chain(drums);
        writes.map(|(port, register, value)| Write::Fm { port, register, value }).collect()
    }

    fn translate(&mut self, write: Write, ops: &mut Vec<Op>) -> Translation {
        let Write::Fm { port, register, value } = write else { return Ok(()) };
        if let Some(kept) = self.registers[usize::from(port)].get_mut(usize::from(register)) {
            *kept = value;
        }
        match (port, register) {
            (0, 0x08..=0x0A) => ops.push(Op::slot(SQUARE_SLOTS + register - 0x08, value & 0x1F)),
            (0, ..ENVELOPE_SHAPE | stream::SPEAKERS) => ops.push(Op::register(0, register, value)),
            (0, ENVELOPE_SHAPE) => ops.push(Op::trigger(0, register, value)),
            (0, stream::CONTROL) => self.control_stream(value, ops)?,
            (0, 0x19..=0x1A) => ops.push(Op::slot(STREAM_RATE_SLOTS + register - 0x19, value)),
            (0, 0x1B) => ops.push(Op::slot(STREAM_LEVEL_SLOT, value)),
            (1, 0x00) => self.key_drums(value, ops)?,
            (1, 0x01 | 0x08..=0x0D) => ops.extend((0..6).map(|channel| self.drum_level(channel))),
            _ => self.fm.write(port, register, value, ops)?,
        }
        Ok(())
    }
}
