//! Paula's four channels, and the second CIA's timers, which pace them.

use super::score::Region;
use crate::chip::Address;
use crate::cia;
use crate::custom::{self, DMACON, SET, dma};

const AUD0LC: u16 = 0x0A0;
const AUD0LEN: u16 = 0x0A4;
const AUD0PER: u16 = 0x0A6;
const AUD0VOL: u16 = 0x0A8;

/// In the first CIA's port. It also dims the power light.
const FILTER_OFF: u8 = 2;

/// Starts a timer from its full count.
const RUN: u8 = 0x11;
const ONCE: u8 = 0x08;
/// A channel notices a change of its DMA only between two words, and this outlasts a word at the lowest note.
const SETTLING_COUNTS: u16 = 500;

#[derive(Clone, Copy)]
pub enum Timer {
    /// Runs the music.
    Tick,
    /// Waits for channels to settle.
    Delay,
}

impl Timer {
    /// For its next run.
    #[inline(always)]
    pub fn set(self, counts: u16) {
        let ([high, low], first) = (counts.to_be_bytes(), 0xBF_D400 + 0x200 * self as usize);
        cia::write(first, low);
        cia::write(first + 0x100, high);
    }

    #[inline(always)]
    fn control(self, bits: u8) {
        cia::write(0xBF_DE00 + 0x100 * self as usize, bits);
    }

    /// Whether each has run out since the last call.
    #[inline(always)]
    pub fn take_alarms() -> [bool; 2] {
        let flags = cia::read(cia::B_INTERRUPTS);
        [flags & 1 != 0, flags & 2 != 0]
    }
}

pub fn start_ticks(counts: u16) {
    Timer::Tick.set(counts);
    Timer::Tick.control(RUN);
}

#[inline(always)]
pub fn start_delay() {
    Timer::Delay.set(SETTLING_COUNTS);
    Timer::Delay.control(RUN | ONCE);
}

/// Ends all sound, and stops the timers.
pub fn silence() {
    Timer::Tick.control(0);
    Timer::Delay.control(0);
    custom::write(DMACON, dma::AUDIO);
    (0..4).for_each(|channel| set_volume(channel, 0));
}

pub fn set_filter(is_on: bool) {
    cia::change(cia::PORT_A, |bits| if is_on { bits & !FILTER_OFF } else { bits | FILTER_OFF });
}

/// `channels` has a bit for each.
#[inline(always)]
pub fn set_running(channels: u16, is_running: bool) {
    custom::write(DMACON, if is_running { SET | channels } else { channels });
}

/// A running channel goes on to the region when it has finished the one before.
#[inline(always)]
pub fn set_region(channel: u16, memory: Address, region: Region) {
    custom::write_pair(AUD0LC + 16 * (channel & 3), (memory + region.start).0);
    custom::write(AUD0LEN + 16 * (channel & 3), region.words);
}

#[inline(always)]
pub fn set_period(channel: u16, period: u16) {
    custom::write(AUD0PER + 16 * (channel & 3), period);
}

#[inline(always)]
pub fn set_volume(channel: u16, volume: u16) {
    custom::write(AUD0VOL + 16 * (channel & 3), volume);
}
