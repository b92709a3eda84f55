//! What the command makes of a game's sound. A module becomes a score: what to tell Paula on each tick.

use crate::data::records;

/// The bytes of silence at the start of a module's samples, which a sample with no loop ends in.
pub const SILENCE_BYTES: u32 = 4;
/// A tick lasts this many counts of a PAL machine's CIA timer, divided by the tempo.
pub const PAL_TEMPO_COUNTS: u32 = 1_773_447;
/// The tempo that a module starts at.
pub const FIRST_TEMPO: u8 = 125;
/// An effect that is mixed has whole blocks of this size, and so has its loop.
pub const MIXER_BLOCK_BYTES: u32 = 32;
/// The chip RAM that they are mixed in. It outlasts the slowest tick at the [highest rate](SHORTEST_MIXER_PERIOD).
pub const RING_BYTES: u32 = 2048;
/// That is 16.6 kHz.
pub const SHORTEST_MIXER_PERIOD: u16 = 214;

/// Four samples from -32 to 31 as one number, so that adding up to four such numbers adds each of their samples.
pub fn mixable(samples: [i8; 4]) -> [u8; 4] {
    samples.iter().fold(0, |sum, &sample| (sum << 8) + i32::from(sample)).to_be_bytes()
}

records! {
    /// A run of a module's samples.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Region {
        /// Its first byte.
        pub start: u32,
        /// Its length.
        pub words: u16,
    }
}

impl Region {
    /// What a sample with no loop ends in.
    pub const SILENCE: Self = Self { start: 0, words: 1 };
}

/// One step of a score. A `u8` before a `u16` is a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Sets a channel's period, which is under 4,096.
    Period(u8, u16),
    /// Starts one of the tune's regions.
    Start(u8, u16),
    /// Names the region that follows the one that is playing.
    Loop(u8, u16),
    /// Sets a channel's volume, up to 64.
    Volume(u8, u16),
    /// Sets the tempo, from the next tick on.
    Tempo(u8),
    /// Switches the low-pass filter.
    Filter(bool),
    /// Inverts one byte of the samples.
    Invert(u32),
    /// Ends the tick, and goes on after this many, under 4,096.
    Wait(u16),
    /// Goes to a word.
    Jump(u16),
    /// Plays from an earlier word, and comes back after this many waits, under 4,096.
    Echo {
        /// Where from.
        start: u16,
        /// For how long.
        waits: u16,
    },
}

impl Op {
    /// Its one or two words.
    pub fn encode(self) -> impl Iterator<Item = u16> {
        let of_channel = |kind: u16, channel: u8, value| kind | u16::from(channel) << 12 | value;
        let (first, second) = match self {
            Self::Period(channel, period) => (of_channel(0x0000, channel, period), None),
            Self::Start(channel, region) => (of_channel(0x4000, channel, region), None),
            Self::Loop(channel, region) => (of_channel(0x8000, channel, region), None),
            Self::Volume(channel, volume) => (0xC000 | u16::from(channel) << 8 | volume, None),
            Self::Wait(ticks) => (0xD000 | ticks, None),
            Self::Echo { start, waits } => (0xE000 | waits, Some(start)),
            Self::Tempo(tempo) => (0xF000 | u16::from(tempo), None),
            Self::Filter(is_on) => (0xF100 | u16::from(is_on), None),
            Self::Invert(place) => (0xF200 | (place >> 16) as u16, Some(place as u16)),
            Self::Jump(word) => (0xF300, Some(word)),
        };
        core::iter::once(first).chain(second)
    }

    #[inline(always)]
    fn decode(mut next_word: impl FnMut() -> u16) -> Self {
        let word = next_word();
        let ([high, low], value) = (word.to_be_bytes(), word & 0xFFF);
        match high {
            0x00..0x40 => Self::Period(high >> 4, value),
            0x40..0x80 => Self::Start(high >> 4 & 3, value),
            0x80..0xC0 => Self::Loop(high >> 4 & 3, value),
            0xC0..0xD0 => Self::Volume(high & 3, low.into()),
            0xD0..0xE0 => Self::Wait(value),
            0xE0..0xF0 => Self::Echo { start: next_word(), waits: value },
            0xF0 => Self::Tempo(low),
            0xF1 => Self::Filter(low != 0),
            0xF2 => Self::Invert(u32::from(low) << 16 | u32::from(next_word())),
            _ => Self::Jump(next_word()),
        }
    }
}

/// A place in a score.
#[derive(Clone, Copy)]
pub struct Reader {
    next: u16,
    ticks_to_wait: u16,
    echo_waits: u16,
    after_echo: u16,
}

impl Reader {
    /// The start.
    pub const START: Self = Self { next: 0, ticks_to_wait: 1, echo_waits: 0, after_echo: 0 };

    /// Hands over one tick's steps, other than those that steer the reader.
    #[inline(always)]
    pub fn tick(&mut self, score: &[u16], mut obey: impl FnMut(Op)) {
        self.ticks_to_wait -= 1;
        while self.ticks_to_wait == 0 {
            let next_word = || {
                self.next += 1;
                score[usize::from(self.next - 1)]
            };
            match Op::decode(next_word) {
                Op::Wait(ticks) => {
                    self.ticks_to_wait = ticks;
                    if self.echo_waits == 1 {
                        self.next = self.after_echo;
                    }
                    self.echo_waits = self.echo_waits.saturating_sub(1);
                }
                Op::Jump(word) => self.next = word,
                Op::Echo { start, waits } => (self.after_echo, self.next, self.echo_waits) = (self.next, start, waits),
                op => obey(op),
            }
        }
    }
}
