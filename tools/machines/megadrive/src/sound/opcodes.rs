//! What a Mega Drive's scores have beyond the common opcodes. `hal/megadrive/asm/player.z80` is the other end.

use std::ops::RangeInclusive;

use telson_sound::score::{Op, SQUARE_SLOTS};

use super::packing::RATE;

/// A tick is half a block.
pub const TICKS_A_SECOND: f64 = RATE / 48.0;
/// The voices that are mixed for the DAC.
pub const VOICES: usize = 3;
/// Names the first of those, for a sample that no effect may replace.
pub const STREAM_VOICE: u8 = 3;

// These have an FM channel in their low bits, as the key register numbers it.
const FREQUENCY: u8 = 0x00;
const STRIKE: u8 = 0x08;
const LOSS: u8 = 0x10;
// These have a voice.
pub const SAMPLES: RangeInclusive<u8> = 0x18..=0x1B;
const VOLUME: u8 = 0x1C;

pub const TEMPO: u8 = 0x20;
const WAIT_FOR_RING: u8 = 0x21;
pub const CALL: u8 = 0x23;
pub const RETURN: u8 = 0x24;
const END: u8 = 0x25;
const RESTART_CLOCK: u8 = 0x26;
const KEYS: u8 = 0x28;
/// Wait for one of a module's beats, and for each number more.
pub const BEATS: RangeInclusive<u8> = 0x29..=0x2F;
pub const FIRST_REGISTER: u8 = 0x30;

/// The DAC takes the place of the sixth FM channel, so effects need a say in these two.
pub const DAC_SLOT: u8 = SQUARE_SLOTS + 4;
pub const SIXTH_SPEAKERS_SLOT: u8 = DAC_SLOT + 1;
pub const DAC_ON: u8 = 0x80;

/// Eleven bits of frequency below three of octave.
pub fn frequency(channel: u8, frequency: u16) -> Op {
    Op::special_setting(FREQUENCY + channel, &frequency.to_be_bytes())
}

/// Lets a channel's keys go, and presses them all.
pub fn strike(channel: u8) -> Op {
    Op::special(STRIKE + channel, &[])
}

pub fn release(channel: u8) -> Op {
    Op::special(KEYS, &[channel])
}

/// What is added to the level of each operator that is heard.
pub fn loss(channel: u8, loss: u8) -> Op {
    Op::special_setting(LOSS + channel, &[loss])
}

pub fn sample(voice: u8, block: u16, volume: u8) -> Op {
    let [low, high] = block.to_le_bytes();
    Op::special(SAMPLES.start() + voice, &[volume, low, high])
}

pub fn volume(voice: u8, volume: u8) -> Op {
    Op::special(VOLUME + voice, &[volume])
}

/// The length of a beat.
pub fn tempo(seconds: f64) -> Op {
    Op::special_setting(TEMPO, &((256.0 * seconds * RATE).round() as u32).to_le_bytes()[..3])
}

/// Waits until the beat's samples are heard, and takes that time off the next wait for beats.
pub fn wait_for_ring() -> Op {
    Op::special(WAIT_FOR_RING, &[])
}

/// Counts the next wait from now, however late that is.
pub fn restart_clock() -> Op {
    Op::special(RESTART_CLOCK, &[])
}

/// Gives an effect's channels back.
pub fn end() -> Op {
    Op::special(END, &[])
}
