//! Four effects in one channel, which plays a ring that each tick fills a little further.
//!
//! The ticks' timer and Paula have one clock, so the mixer knows where Paula is without asking.

use telson::{Pan, Voicing};

use super::Player;
use super::effects::{MIXER_PRIORITY, Sample};
use super::score::{MIXER_BLOCK_BYTES, RING_BYTES};
use crate::chip::Address;

/// How far the mix is ahead of Paula when a tick is due, in her cycles. It covers a tick that comes late.
const LEAD: i32 = 28_000;

pub(super) struct Mixer {
    pub ring: Address,
    pub period: u16,
    /// As they were when the run began.
    voices: [Sample; 4],
    run: Run,
    /// The one that plays the ring.
    channel: Option<u16>,
    /// The ring's next byte to fill.
    place: u32,
    /// Paula's cycles that have yet to be mixed.
    owed: i32,
    was_idle: bool,
}

/// A stretch in which no voice starts, ends or repeats, so that a tick need not look at them.
struct Run {
    /// The starts of the voices that play.
    sources: [Address; 4],
    /// For that many of them, unless it is none.
    add: Option<Adder>,
    bytes_done: u32,
    bytes_left: u32,
}

type Adder = unsafe fn(&Run, Address, u16);

impl Mixer {
    pub const OFF: Self = Self {
        ring: Address::NONE,
        period: 0,
        voices: [Sample::NONE; 4],
        run: Run { sources: [Address::NONE; 4], add: None, bytes_done: 0, bytes_left: 0 },
        channel: None,
        place: 0,
        owed: 0,
        was_idle: false,
    };

    /// A bit for the channel that it has.
    #[inline(always)]
    pub fn channel_bit(&self) -> u16 {
        self.channel.map_or(0, |number| 1 << number)
    }

    /// Ends the run, and lends out the voices as they are now.
    #[inline(never)]
    pub fn voices(&mut self) -> &mut [Sample; 4] {
        for voice in self.voices.iter_mut().filter(|voice| voice.next != voice.end) {
            voice.next.0 += self.run.bytes_done;
            if voice.next == voice.end {
                voice.next.0 -= voice.repeat;
            }
        }
        (self.run.bytes_done, self.run.bytes_left) = (0, 0);
        &mut self.voices
    }

    #[inline(never)]
    fn start_run(&mut self) {
        static ADDERS: [Option<Adder>; 5] = [None, Some(add::<1>), Some(add::<2>), Some(add::<3>), Some(add::<4>)];
        let (mut bytes, mut count) = (u32::MAX, 0);
        self.voices();
        for voice in self.voices.iter().filter(|voice| voice.next != voice.end) {
            (bytes, self.run.sources[count & 3], count) = (bytes.min(voice.bytes_left()), voice.next, count + 1);
        }
        (self.run.add, self.run.bytes_left) = (ADDERS[count.min(4)], bytes);
    }

    #[inline(always)]
    fn fill(&mut self, cycles: i32) {
        let (block_cycles, mut owed, mut wanted) =
            (MIXER_BLOCK_BYTES as i32 * i32::from(self.period), self.owed + cycles, 0);
        // It is quicker than a division.
        while owed > 0 {
            (owed, wanted) = (owed - block_cycles, wanted + MIXER_BLOCK_BYTES);
        }
        self.owed = owed;
        while wanted != 0 {
            if self.run.bytes_left == 0 {
                self.start_run();
            }
            let (run, to) = (&mut self.run, self.ring + self.place);
            let bytes = wanted.min(RING_BYTES - self.place).min(run.bytes_left);
            // SAFETY: each source and the ring have that many bytes, which the converter has made whole blocks.
            unsafe { run.add.unwrap_or(add::<0>)(run, to, (bytes / MIXER_BLOCK_BYTES) as u16) };
            (run.bytes_done, run.bytes_left) = (run.bytes_done + bytes, run.bytes_left - bytes);
            (self.place, wanted) = ((self.place + bytes) % RING_BYTES, wanted - bytes);
        }
    }
}

/// Adds four samples at a time, as [they are stored](super::score::mixable) for.
///
/// A negative sample would borrow one from its neighbour, so they are added to the middle of their range. With four
/// voices that takes too long, and is not heard.
///
/// # Safety
/// `blocks` is not zero, and `to` and the first `N` sources have that many.
#[inline(never)]
unsafe fn add<const N: usize>(_run: &Run, _to: Address, _blocks: u16) {
    #[cfg(target_arch = "m68k")]
    // SAFETY: the caller's promise. It is assembly since it is nearly all of the mixer's time.
    unsafe {
        core::arch::asm!(
            "2:", ".rept {longs}",
            ".if {count} == 4", "move.l ({a})+,{sum}", ".else", "move.l {middle},{sum}", ".endif",
            ".if {count} > 0 && {count} < 4", "add.l ({a})+,{sum}", ".endif",
            ".if {count} > 1", "add.l ({b})+,{sum}", ".endif",
            ".if {count} > 2", "add.l ({c})+,{sum}", ".endif",
            ".if {count} == 4", "add.l ({d})+,{sum}", ".else", "eor.l {middle},{sum}", ".endif",
            "move.l {sum},({to})+", ".endr", "dbra {blocks},2b",
            longs = const MIXER_BLOCK_BYTES / 4,
            count = const N,
            middle = in(reg_data) 0x8080_8080_u32,
            sum = out(reg_data) _,
            a = inout(reg_addr) (_run.sources[0] + _run.bytes_done).0 => _,
            b = inout(reg_addr) (_run.sources[1] + _run.bytes_done).0 => _,
            c = inout(reg_addr) (_run.sources[2] + _run.bytes_done).0 => _,
            d = inout(reg_addr) (_run.sources[3] + _run.bytes_done).0 => _,
            to = inout(reg_addr) _to.0 => _,
            blocks = inout(reg_data) _blocks - 1 => _,
        );
    }
}

impl Player {
    /// It is heard from the next tick on.
    pub(super) fn mix_effect(&mut self, sample: &Sample) {
        let strength = |voice: &Sample| match voice.bytes_left() {
            0 => (0, 0),
            left => (voice.priority, if voice.repeat == 0 { left } else { u32::MAX }),
        };
        let weakest = self.mixer.voices().iter_mut().min_by_key(|voice| strength(voice));
        if let Some(voice) = weakest.filter(|voice| strength(voice).0 <= sample.priority) {
            *voice = *sample;
            self.feed = Some(Self::feed_mixer);
        }
    }

    /// For a tick that will last this many counts.
    fn feed_mixer(&mut self, counts: u16) {
        if self.mixer.run.bytes_left == 0 {
            self.mixer.start_run();
        }
        // The last of a sound has been heard by the second tick with nothing to mix.
        let is_idle = self.mixer.run.add.is_none();
        if core::mem::replace(&mut self.mixer.was_idle, is_idle) && is_idle {
            self.feed = None;
            return self.rest_mixer();
        }
        if self.mixer.channel.is_none() {
            self.start_mixer();
        }
        // A timer's run is one count longer than it is told.
        self.mixer.fill(5 * (i32::from(counts) + 1));
    }

    /// Paula starts once the interrupt is over. With no channel to spare, the effects go by unheard.
    #[inline(never)]
    fn start_mixer(&mut self) {
        let playing = self.mixer.voices.iter().filter(|voice| voice.next != voice.end);
        let priority = playing.map(|voice| voice.priority).max().unwrap_or(0);
        self.mixer.channel = self.spare_channel(priority, Pan::Centre);
        if let Some(number) = self.mixer.channel {
            let Mixer { ring: next, period, .. } = self.mixer;
            let (id, end) = (u16::MAX, next + RING_BYTES);
            let ring = Sample { id, priority: MIXER_PRIORITY, period, next, end, repeat: RING_BYTES };
            self.lend(number, &ring, Voicing::PLAIN);
            (self.mixer.place, self.mixer.owed) = (0, LEAD);
        }
    }

    /// Gives its channel back. If it has more to play, it takes another on the next tick.
    #[inline(always)]
    pub(super) fn rest_mixer(&mut self) {
        if let Some(number) = self.mixer.channel.take() {
            self.cut(number);
        }
    }
}
