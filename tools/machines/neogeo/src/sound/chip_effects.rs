//! A short VGM as a score for `asm/chip_effects.z80`. It moves to the last channels, which music tends to use least.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use telson_sound::score::fm::{BOTH_SPEAKERS, SPEAKERS};
use telson_sound::vgm::{self, Vgm, Write};

use super::TICKS_A_SECOND;

/// A step below this is a write to that port, times two. This one has a value for the SSG's mixer.
pub const MIXER_STEP: u8 = 3;
/// A step above this waits for the difference in ticks.
pub const END_STEP: u8 = 4;
const LONGEST_WAIT: usize = 100;
const MOST_BYTES: usize = 2048;
/// The fastest release is over by then.
const RELEASE_TICKS: usize = 2;

/// As the key register numbers them, in the order that they are taken. The music may have the last in a special mode.
const FM_CHANNELS: [u8; 4] = [6, 5, 1, 2];
const SQUARES: [u8; 3] = [2, 1, 0];
/// The bit for the SSG's noise and envelope. The squares have the lowest, and the FM channels those between.
const SHARED: u8 = 0x80;

const NOISE: u8 = 0x06;
const MIXER: u8 = 0x07;
const VOLUMES: u8 = 0x08;
const SHAPE: u8 = 0x0D;
const KEYS: u8 = 0x28;

/// For each register of each port, the bit of the channel that it belongs to. Each FM channel's keys count as one.
pub fn owners() -> impl Iterator<Item = u8> {
    let of_fm = |channel| FM_CHANNELS.iter().position(|&it| it == channel).map_or(0, |place| 8 << place);
    (0..2).flat_map(|port| (0..=255).map(move |register| (port, register))).map(move |place| match place {
        (0, register @ ..NOISE) => 1 << (register / 2),
        (0, NOISE | 0x0B..=SHAPE) => SHARED,
        (0, register @ VOLUMES..0x0B) => 1 << (register - VOLUMES),
        (0, register @ KEYS..0x30) => of_fm(register - KEYS),
        (port, register @ (0x30..0xA8 | 0xB0..0xB8)) => of_fm(4 * port + (register & 3)),
        _ => 0,
    })
}

#[derive(Default, Serialize, Deserialize)]
pub struct ChipScore {
    /// A bit for each channel.
    taken: u8,
    steps: Vec<u8>,
    /// Those that end its notes.
    ending: Vec<u8>,
}

/// A port, a register and a value.
type Change = [u8; 3];

/// Each of the VGM's channels that is heard, and the one that it moves to.
struct Moves {
    fm: Vec<(u8, u8)>,
    squares: Vec<(u8, u8)>,
    has_noise_or_envelope: bool,
}

impl ChipScore {
    /// The error is why it cannot be one.
    pub fn new(vgm: &Vgm) -> Result<Self, &'static str> {
        let tick = |time: u32| (f64::from(time) / vgm::RATE * TICKS_A_SECOND).round() as usize;
        let changes = Vec::from_iter(vgm.writes.iter().filter_map(|&(time, write)| match write {
            Write::Fm { port, register, value } => Some((tick(time), [port, register, value])),
            Write::Psg(_) => None,
        }));
        let moves = Moves::of(&Vec::from_iter(changes.iter().map(|&(_, change)| change)))?;
        let (mut score, mut known, mut now) = (Self { taken: moves.taken(), ..Self::default() }, HashMap::new(), 0);

        // What the VGM leaves as it is at power-on has to be set, since the music has been there.
        let is_trigger = |change: &Change| matches!(change, [0, KEYS, 0x10..=0xFF] | [0, SHAPE, _]);
        let opening = Vec::from_iter(changes.iter().take_while(|(tick, change)| *tick == 0 && !is_trigger(change)));
        let is_set = |change: &Change| opening.iter().any(|(_, other)| other[..2] == change[..2] && other[1] != KEYS);
        let defaults = moves.power_on().filter(|change| !is_set(change)).map(|change| (0, change));
        let mut latch = 0;
        for (tick, change) in defaults.chain(changes.iter().copied()) {
            if let [_, 0xA4..=0xA6, high] = change {
                latch = high;
                continue;
            }
            let Some([port, register, value]) = moves.apply(change) else { continue };
            let high = matches!(register, 0xA0..=0xA2).then_some(latch);
            if known.insert((port, register), (high, value)) != Some((high, value)) || matches!(register, KEYS | SHAPE)
            {
                wait(&mut score.steps, tick - std::mem::replace(&mut now, tick));
                high.into_iter().for_each(|high| write(&mut score.steps, [port, register + 4, high]));
                write(&mut score.steps, [port, register, value]);
            }
        }
        wait(&mut score.steps, tick(vgm.length) - now);
        moves.silence().filter_map(|change| moves.apply(change)).for_each(|change| write(&mut score.ending, change));
        wait(&mut score.ending, RELEASE_TICKS);
        score.ending.push(END_STEP);
        if score.steps.len() > MOST_BYTES { Err("its writes take over 2 KiB") } else { Ok(score) }
    }

    /// Its bytes, for an address.
    pub fn at(&self, address: u16) -> Vec<u8> {
        let [low, high] = (address + 3 + self.steps.len() as u16).to_le_bytes();
        [&[self.taken, low, high], &self.steps[..], &self.ending].concat()
    }

    pub fn channels(&self) -> String {
        let [fm, squares] = [0x78, 0x07].map(|bits| (self.taken & bits).count_ones());
        format!("{fm} FM and {squares} SSG channels")
    }
}

fn write(steps: &mut Vec<u8>, change: Change) {
    match change {
        [0, MIXER, value] => steps.extend([MIXER_STEP, value]),
        [port, register, value] => steps.extend([2 * port, register, value]),
    }
}

fn wait(steps: &mut Vec<u8>, ticks: usize) {
    steps.extend((0..ticks).step_by(LONGEST_WAIT).map(|done| END_STEP + (ticks - done).min(LONGEST_WAIT) as u8));
}

impl Moves {
    fn of(changes: &[Change]) -> Result<Self, &'static str> {
        let (mut fm, mut squares, mut has_noise_or_envelope, mut mixer) = (Vec::new(), Vec::new(), false, 0);
        let mut volumes = [0; 3];
        // Trackers start the LFO whether or not any channel follows it.
        let follows_lfo = |&[_, register, value]: &Change| (SPEAKERS..0xB8).contains(&register) && value & 0x37 != 0;
        let is_lfo_heard = changes.iter().any(follows_lfo);
        for &change in changes {
            match change {
                [1, 0x00, 1..0x80] | [0, 0x10, 0x80..=0xFF] => return Err("it has ADPCM"),
                [0, 0x22, 8..=0xFF] if is_lfo_heard => return Err("it needs the LFO, which is the music's"),
                [0, 0x27, 0x40..=0xFF] => return Err("it needs the FM chip's mode, which is the music's"),
                [0, KEYS, keys @ 0x10..=0xFF] if !fm.contains(&(keys & 7)) => fm.push(keys & 7),
                [0, MIXER, value] => mixer = value,
                [0, register @ VOLUMES..0x0B, volume] => volumes[usize::from(register - VOLUMES)] = volume & 0x1F,
                _ => {}
            }
            for (volume, square) in volumes.into_iter().zip(0..).filter(|(volume, _)| *volume != 0) {
                has_noise_or_envelope |= volume > 15 || mixer >> (3 + square) & 1 == 0;
                squares.extend((!squares.contains(&square)).then_some(square));
            }
        }
        match fm.len() {
            0 if squares.is_empty() => Err("it has no notes"),
            0..4 if fm.iter().all(|channel| FM_CHANNELS.contains(channel)) => {
                let (fm, squares) = (fm.into_iter().zip(FM_CHANNELS), squares.into_iter().zip(SQUARES));
                Ok(Self { fm: fm.collect(), squares: squares.collect(), has_noise_or_envelope })
            }
            _ => Err("it has over three FM channels, or a YM2610B's"),
        }
    }

    fn taken(&self) -> u8 {
        let squares = self.squares.iter().fold(0, |bits, (_, square)| bits | 1 << square);
        squares | ((1 << self.fm.len()) - 1) << 3 | if self.has_noise_or_envelope { SHARED } else { 0 }
    }

    /// `None` if it is for no channel that is heard.
    fn apply(&self, change: Change) -> Option<Change> {
        let moved = |moves: &[(u8, u8)], channel| moves.iter().find(|(from, _)| *from == channel).map(|&(_, to)| to);
        Some(match change {
            [0, register @ ..NOISE, value] => [0, 2 * moved(&self.squares, register / 2)? + register % 2, value],
            [0, NOISE | 0x0B..=SHAPE, _] if self.has_noise_or_envelope => change,
            [0, MIXER, value] if !self.squares.is_empty() => {
                [0, MIXER, self.squares.iter().fold(0, |bits, (from, to)| bits | (value >> from & 9) << to)]
            }
            [0, register @ VOLUMES..0x0B, value] => [0, VOLUMES + moved(&self.squares, register - VOLUMES)?, value],
            [0, KEYS, keys] => [0, KEYS, keys & 0xF0 | moved(&self.fm, keys & 7)?],
            [port, register @ (0x30..0xA3 | 0xB0..0xB8), value] => {
                let channel = moved(&self.fm, 4 * port + (register & 3))?;
                // The music's LFO must leave it alone.
                let value = if register >= SPEAKERS { value & BOTH_SPEAKERS } else { value };
                [channel >> 2, register & !3 | channel & 3, value]
            }
            _ => return None,
        })
    }

    /// For the VGM's own channels, as is the next.
    fn power_on(&self) -> impl Iterator<Item = Change> {
        let fm = self.fm.iter().flat_map(|&(channel, _)| {
            let registers =
                (0x30..0xA0).step_by(4).chain([0xB0]).map(|first| (first, 0)).chain([(SPEAKERS, BOTH_SPEAKERS)]);
            let settings = registers.map(move |(first, value)| [channel >> 2, first + (channel & 3), value]);
            [[0, KEYS, channel]].into_iter().chain(settings)
        });
        fm.chain((0..SHAPE).map(|register| [0, register, 0]))
    }

    fn silence(&self) -> impl Iterator<Item = Change> {
        let fm = self.fm.iter().flat_map(|&(channel, _)| {
            let releases = (0x80..0x90).step_by(4).map(move |first| [channel >> 2, first + (channel & 3), 0xFF]);
            releases.chain([[0, KEYS, channel]])
        });
        fm.chain((0..3).map(|square| [0, VOLUMES + square, 0]))
    }
}
