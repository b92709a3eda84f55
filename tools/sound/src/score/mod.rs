//! The scores that the Z80 programs play. The NeoGeo's `score.z80` and the Mega Drive's `player.z80` are the other end.

pub mod fm;
pub mod program;
pub mod timeline;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

/// Below these, an opcode is a register, and is followed by its value.
const FIRST_PORT: u8 = 0xB8;
/// Goes on at the next multiple of what the Z80 reads at once.
pub const NEXT_BLOCK: u8 = 0xBA;
/// Goes on at a place.
pub const JUMP: u8 = 0xBB;
/// Starts a sample, in each machine's own way.
pub const SAMPLE: u8 = 0xBC;
/// Means what each machine chooses.
pub const MACHINE_SPECIAL: u8 = 0xBD;
const SLOT: u8 = 0xC0;
/// Plus the ticks, less one.
const WAIT: u8 = 0xF0;
const LONGEST_WAIT: usize = 16;
/// Those that wait for one tick, and for each number more.
pub const WAITS: RangeInclusive<u8> = WAIT..=u8::MAX;

/// The slots before this are the FM operators' levels.
pub const FM_SLOTS: u8 = 32;
/// The first of the square waves' volumes.
pub const SQUARE_SLOTS: u8 = FM_SLOTS;
/// The last slot: the mode of the third FM channel.
pub const MODE_SLOT: u8 = 44;

/// One instruction of a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Op {
    /// The port of the FM chip that must be chosen for it.
    port: Option<u8>,
    bytes: Vec<u8>,
    /// Whether it only sets what its opcode names, so that doing it twice is the same as once.
    is_setting: bool,
}

impl Op {
    /// A write to the FM chip.
    pub fn register(port: u8, register: u8, value: u8) -> Self {
        Self { port: Some(port), bytes: vec![register, value], is_setting: true }
    }

    /// A write that starts or stops something.
    pub fn trigger(port: u8, register: u8, value: u8) -> Self {
        Self { is_setting: false, ..Self::register(port, register, value) }
    }

    /// A value that the Z80 keeps, so that it can scale it by the music's volume, or send it again after a pause.
    pub fn slot(slot: u8, value: u8) -> Self {
        Self { port: None, bytes: vec![SLOT + slot, value], is_setting: true }
    }

    /// [`SAMPLE`], [`MACHINE_SPECIAL`], or one that only some machine has.
    pub fn special(code: u8, operands: &[u8]) -> Self {
        Self { port: None, bytes: [&[code], operands].concat(), is_setting: false }
    }

    /// Such an opcode that only sets what it names, or for [`MACHINE_SPECIAL`] one of the PSG's tones.
    pub fn special_setting(code: u8, operands: &[u8]) -> Self {
        Self { is_setting: true, ..Self::special(code, operands) }
    }

    fn setting(&self) -> Option<(Option<u8>, u8, u8)> {
        let channel = if self.bytes[0] == MACHINE_SPECIAL { self.bytes[1] >> 4 } else { 0 };
        self.is_setting.then_some((self.port, self.bytes[0], channel))
    }

    /// Whether it can be done ahead of time without being heard.
    fn is_fm_setting(&self) -> bool {
        self.is_setting && matches!(self.bytes[0], 0x30..FIRST_PORT | SLOT..0xE0)
    }
}

/// Drops each setting that another replaces before anything has been triggered.
fn drop_replaced(tick: &mut Vec<Op>) {
    let mut later = HashSet::new();
    tick.reverse();
    tick.retain(|op| {
        op.setting().map(|setting| later.insert(setting)).unwrap_or_else(|| {
            later.clear();
            true
        })
    });
    tick.reverse();
}

/// A piece of music, for a Z80.
pub struct Score {
    /// What it does in each tick.
    pub ticks: Vec<Vec<Op>>,
    /// The tick that follows the last.
    pub repeat_from: usize,
}

/// How a Z80 reaches a score.
pub struct Memory {
    /// The bytes that it sees at once, from 0x8000.
    pub window: usize,
    /// No opcode lies across a multiple of this.
    pub block: usize,
}

impl Memory {
    /// An address as the Z80 takes it: its place in the window, and the window's number.
    pub fn place(&self, address: usize) -> [u8; 3] {
        let [low, high] = (0x8000 | (address % self.window) as u16).to_le_bytes();
        [low, high, (address / self.window) as u8]
    }
}

impl Score {
    /// One that does nothing after these ticks.
    pub fn once(mut ticks: Vec<Vec<Op>>) -> Self {
        let repeat_from = ticks.len();
        ticks.resize(repeat_from + LONGEST_WAIT, Vec::new());
        Self { ticks, repeat_from }
    }

    /// Drops each setting that changes nothing, neither the first time through nor any later.
    fn drop_idle(&mut self) {
        let (mut state, mut needed) = (HashMap::new(), HashSet::new());
        for tick in (0..self.ticks.len()).chain(self.repeat_from..self.ticks.len()) {
            for (place, op) in self.ticks[tick].iter().enumerate() {
                if op.setting().is_none_or(|setting| state.insert(setting, op) != Some(op)) {
                    needed.insert((tick, place));
                }
            }
        }
        for (tick, ops) in self.ticks.iter_mut().enumerate() {
            let mut places = 0..;
            ops.retain(|_| places.next().is_some_and(|place| needed.contains(&(tick, place))));
        }
    }

    /// The opcodes of what plays once and of what repeats, each with its operands.
    pub fn opcodes(mut self, waits: RangeInclusive<u8>) -> [Vec<Vec<u8>>; 2] {
        self.ticks.iter_mut().for_each(drop_replaced);
        self.drop_idle();
        // Between two triggers the order does not count, and the Z80 is fastest with a row of writes to one port.
        let runs = self.ticks.iter_mut().flat_map(|tick| tick.split_mut(|op| !op.is_setting));
        runs.for_each(|settings| settings.sort_by_key(|op| std::cmp::Reverse(op.port)));
        [&self.ticks[..self.repeat_from], &self.ticks[self.repeat_from..]].map(|part| {
            let (mut opcodes, mut port) = (Vec::new(), None);
            for run in part.chunk_by(|_, next| next.is_empty()) {
                for op in &run[0] {
                    let new_port = op.port.filter(|&wanted| port.replace(wanted) != Some(wanted));
                    opcodes.extend(new_port.map(|port| vec![FIRST_PORT + port]));
                    opcodes.push(op.bytes.clone());
                }
                opcodes.extend(run.chunks(waits.len()).map(|wait| vec![waits.start() + (wait.len() - 1) as u8]));
            }
            opcodes
        })
    }

    /// Adds it to a ROM whose first byte is at `base`, and returns its place.
    pub fn encode(self, memory: &Memory, base: usize, rom: &mut Vec<u8>) -> [u8; 3] {
        let put = |rom: &mut Vec<u8>, bytes: &[u8]| {
            let room = memory.block - (base + rom.len()) % memory.block;
            if bytes.len() >= room {
                rom.resize(rom.len() + room, NEXT_BLOCK);
            }
            rom.extend(bytes);
        };
        let [start, repeat] = self.opcodes(WAITS).map(|part| {
            let place = memory.place(base + rom.len());
            part.iter().for_each(|opcode| put(rom, opcode));
            place
        });
        put(rom, &[&[JUMP], &repeat[..]].concat());
        start
    }
}
