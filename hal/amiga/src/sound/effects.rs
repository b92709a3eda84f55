//! Effects that each borrow a channel from the music.

use telson::{Effect, Pan, Voicing};

use super::score::Region;
use super::{Channel, Player, paula};
use crate::chip::Address;
use crate::data::EffectEntry;

/// How many channels effects may take from music.
const LENDABLE: usize = 2;
/// A bit for each channel of the left speaker.
const LEFT: u16 = 0b1001;
/// The counts of an effect that repeats.
pub(super) const FOR_EVER: u32 = u32::MAX;
/// Above any effect's.
pub(super) const MIXER_PRIORITY: u8 = u8::MAX;
/// What each semitone of an octave leaves of a period, in 32,768ths.
const SEMITONES: [u16; 12] = [32768, 30929, 29193, 27554, 26008, 24548, 23170, 21870, 20643, 19484, 18390, 17358];

/// An effect that is loaded, or what is left of it.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub id: u16,
    pub priority: u8,
    /// At its own pitch.
    pub period: u16,
    pub next: Address,
    pub end: Address,
    /// The bytes before the end that repeat.
    pub repeat: u32,
}

impl Sample {
    pub const NONE: Self = Self { id: 0, priority: 0, period: 0, next: Address::NONE, end: Address::NONE, repeat: 0 };

    #[inline(always)]
    pub fn of(Effect { id, priority, .. }: Effect, entry: &EffectEntry) -> Self {
        let (next, words) = (Address(entry.loaded.get()), entry.words.get());
        let repeat = 2 * u32::from(words.saturating_sub(entry.repeat_from));
        Self { id, priority, period: entry.period, next, end: next + 2 * u32::from(words), repeat }
    }

    #[inline(always)]
    pub fn bytes_left(&self) -> u32 {
        self.end.0 - self.next.0
    }

    #[inline(always)]
    fn period_at(&self, pitch: i8) -> u16 {
        if pitch == 0 { self.period } else { transposed(self.period, pitch) }
    }
}

#[inline(never)]
fn transposed(period: u16, pitch: i8) -> u16 {
    let above_lowest = (pitch + Effect::WIDEST_PITCH_RANGE as i8) as u8;
    let product = u32::from(period) * u32::from(SEMITONES[usize::from(above_lowest % 12)]);
    (((product >> (12 + above_lowest / 12)) + 1) >> 1) as u16
}

/// What has a channel in place of the music.
#[derive(Clone, Copy)]
pub(super) struct Loan {
    /// The timer's counts until it is over, or zero.
    pub counts: u32,
    pub sample: Sample,
    pub period: u16,
}

impl Loan {
    pub const NONE: Self = Self { counts: 0, sample: Sample::NONE, period: 0 };
}

fn suits(pan: Pan, number: u16) -> bool {
    pan == Pan::Centre || (pan == Pan::Left) == (LEFT >> number & 1 != 0)
}

impl Player {
    #[inline(always)]
    fn loan(&mut self, number: u16) -> &mut Loan {
        &mut self.loans[usize::from(number & 3)]
    }

    /// The channel that is most easily spared, if an effect of this priority can have it.
    pub(super) fn spare_channel(&self, priority: u8, pan: Pan) -> Option<u16> {
        let (order, count) = self.tune.as_ref().map_or(([0, 1, 2, 3], 4), |tune| (tune.lending_order, LENDABLE));
        let (mut left, mut weakest) = (if pan == Pan::Centre { count } else { count / 2 }, None);
        for number in order.map(u16::from) {
            let Loan { counts, sample, .. } = &self.loans[usize::from(number & 3)];
            if left != 0 && suits(pan, number) && (pan == Pan::Centre || sample.priority != MIXER_PRIORITY) {
                left -= 1;
                if weakest.is_none_or(|(strength, _)| (sample.priority, *counts) < strength) {
                    weakest = Some(((sample.priority, *counts), number));
                }
            }
        }
        weakest.filter(|((other, _), _)| *other <= priority).map(|(_, number)| number)
    }

    #[inline(never)]
    pub(super) fn start_effect(&mut self, sample: &Sample, voicing: Voicing) -> Option<u16> {
        let number = self.spare_channel(sample.priority, voicing.pan)?;
        self.lend(number, sample, voicing);
        Some(number)
    }

    #[inline(never)]
    pub(super) fn lend(&mut self, number: u16, sample: &Sample, voicing: Voicing) {
        let (region, period) = (self.last_bytes(sample, sample.bytes_left()), sample.period_at(voicing.pitch));
        // A word lasts two periods, and Paula's clock is five times the timer's. The first tick may come at once.
        let counts = u32::from(region.words) * u32::from(period) * 2 / 5 + u32::from(self.tick_counts) + 1000;
        *self.loan(number) =
            Loan { counts: if sample.repeat == 0 { counts } else { FOR_EVER }, sample: *sample, period };
        self.lent |= 1 << number;
        self.start_region(number, region);
        paula::set_period(number, period);
        paula::set_volume(number, 4 * u16::from(voicing.volume));
        paula::start_delay();
    }

    #[inline(always)]
    pub(super) fn last_bytes(&self, sample: &Sample, bytes: u32) -> Region {
        let start = (sample.end.0 - bytes).wrapping_sub(self.memory.0);
        if bytes < 2 { Region::SILENCE } else { Region { start, words: (bytes / 2) as u16 } }
    }

    pub(super) fn start_jingle(&mut self, sample: &Sample, holds: bool) {
        self.cut_effects(&|other| other.priority == Effect::JINGLE_PRIORITY);
        let number = self.start_effect(&Sample { priority: Effect::JINGLE_PRIORITY, ..*sample }, Voicing::PLAIN);
        self.jingle = number.map(|number| (number, holds));
        self.send_volumes();
    }

    /// To change sides, or to leave the mixer, an effect goes on from about where it was on another channel.
    pub(super) fn adjust_effect(&mut self, id: u16, voicing: Voicing) {
        for number in crate::rolled(4) {
            let Loan { counts, sample, period } = *self.loan(number);
            if sample.period == 0 || sample.id != id {
                continue;
            }
            let unplayed = || (counts.saturating_sub(self.tick_counts.into()) / u32::from(period) * 5) & !1;
            if suits(voicing.pan, number) || sample.priority == Effect::JINGLE_PRIORITY {
                let (loan, wanted) = (self.loan(number), sample.period_at(voicing.pitch));
                if wanted != period && counts != FOR_EVER {
                    loan.counts = (counts / u32::from(period) + 1) * u32::from(wanted);
                }
                loan.period = wanted;
                paula::set_period(number, wanted);
                paula::set_volume(number, 4 * u16::from(voicing.volume));
            } else {
                let bytes = if counts == FOR_EVER { sample.repeat } else { unplayed().min(sample.bytes_left()) };
                if self.start_effect(&Sample { next: Address(sample.end.0 - bytes), ..sample }, voicing).is_some() {
                    self.cut(number);
                }
            }
        }
        for place in crate::rolled(4).map(usize::from) {
            let sample = self.mixer.voices()[place];
            if sample.id == id
                && sample.bytes_left() != 0
                && voicing != Voicing::PLAIN
                && self.start_effect(&sample, voicing).is_some()
            {
                self.mixer.voices()[place] = Sample::NONE;
            }
        }
    }

    #[inline(never)]
    pub(super) fn cut_effects(&mut self, is_doomed: &dyn Fn(&Sample) -> bool) {
        for number in 0..4 {
            let sample = &self.loan(number).sample;
            if sample.period != 0 && sample.priority != MIXER_PRIORITY && is_doomed(sample) {
                self.cut(number);
            }
        }
        self.mixer.voices().iter_mut().filter(|voice| is_doomed(voice)).for_each(|voice| *voice = Sample::NONE);
    }

    /// The music gets the channel on the next tick.
    #[inline(never)]
    pub(super) fn cut(&mut self, number: u16) {
        *self.loan(number) = Loan { counts: 1, ..Loan::NONE };
        paula::set_volume(number, 0);
        self.end_jingle_on(number);
    }

    #[inline(always)]
    fn end_jingle_on(&mut self, number: u16) {
        if self.jingle.take_if(|(channel, _)| *channel == number).is_some() {
            self.send_volumes();
        }
    }

    #[inline(never)]
    pub(super) fn count_effects_down(&mut self) {
        for number in 0..4 {
            let counts = &mut self.loans[usize::from(number)].counts;
            match *counts {
                0 | FOR_EVER => {}
                left if left > self.tick_counts.into() => *counts -= u32::from(self.tick_counts),
                _ => self.give_back(number),
            }
        }
    }

    /// A note that the music is holding comes back with its loop.
    #[inline(never)]
    fn give_back(&mut self, number: u16) {
        let Channel { period, repeat, .. } = self.channels[usize::from(number & 3)];
        *self.loan(number) = Loan::NONE;
        self.lent &= !(1 << number);
        self.start_region(number, repeat);
        paula::set_period(number, period);
        self.send_volume(number);
        self.end_jingle_on(number);
    }
}
