//! Music and effects. Both run on the second CIA's interrupt, so they keep time whatever the game is doing.

mod effects;
mod mixer;
mod paula;
pub mod score;

use core::cell::RefCell;

use critical_section::Mutex;
pub(crate) use effects::Sample;
pub(crate) use paula::silence;
use telson::{Sound, Voicing};

use self::effects::Loan;
use self::mixer::Mixer;
use self::paula::Timer;
use self::score::{FIRST_TEMPO, Op, PAL_TEMPO_COUNTS, Reader, Region};
use crate::chip::Address;

const NTSC_TEMPO_COUNTS: u32 = 1_789_773;

/// A piece of music whose samples are loaded.
#[derive(Clone, Copy)]
pub(crate) struct Tune {
    /// The channels, from the one that it would miss least.
    pub lending_order: [u8; 4],
    /// The parts of samples that the score names.
    pub regions: &'static [Region],
    /// The [words](Op::encode) of its score.
    pub score: &'static [u16],
}

/// What the music has for a channel, whether or not it is heard.
#[derive(Clone, Copy)]
struct Channel {
    period: u16,
    volume: u16,
    repeat: Region,
}

impl Channel {
    const IDLE: Self = Self { period: 428, volume: 0, repeat: Region::SILENCE };
}

struct Player {
    memory: Address,
    tempo_counts: u32,
    tick_counts: u16,
    tune: Option<Tune>,
    reader: Reader,
    is_paused: bool,
    /// The channel of the one that has silenced the music, and whether it holds it too.
    jingle: Option<(u16, bool)>,
    volume: u16,
    /// What that and all else leave of the music, in 32nds.
    gain: u16,
    channels: [Channel; 4],
    loans: [Loan; 4],
    /// A bit for each channel that an effect has, that waits for its DMA, and that waits for its loop.
    lent: u16,
    starting: u16,
    started: u16,
    mixer: Mixer,
    /// The mixer's part of a tick, while it has work. A game that mixes nothing does not have that code.
    feed: Option<fn(&mut Self, u16)>,
}

static PLAYER: Mutex<RefCell<Player>> = Mutex::new(RefCell::new(Player {
    memory: Address::NONE,
    tempo_counts: 0,
    tick_counts: 0,
    tune: None,
    reader: Reader::START,
    is_paused: false,
    jingle: None,
    volume: Sound::FULL as u16,
    gain: 0,
    channels: [Channel::IDLE; 4],
    loans: [Loan::NONE; 4],
    lent: 0,
    starting: 0,
    started: 0,
    mixer: Mixer::OFF,
    feed: None,
}));

#[inline(always)]
fn with(work: impl FnOnce(&mut Player)) {
    critical_section::with(|section| work(&mut PLAYER.borrow_ref_mut(section)));
}

/// Starts the ticks, once the room for samples starts with silence.
pub(crate) fn start(memory: Address, is_pal: bool) {
    with(|player| {
        (player.memory, player.tempo_counts) = (memory, if is_pal { PAL_TEMPO_COUNTS } else { NTSC_TEMPO_COUNTS });
        player.play(None);
    });
}

/// Starts music or ends it, and ends any pause.
#[inline(never)]
pub(crate) fn play(tune: Option<Tune>) {
    with(|player| player.play(tune));
}

/// From now on the plain effects of this period can be [mixed](mix_effect).
pub(crate) fn start_mixer(ring: Address, period: u16) {
    with(|player| (player.mixer.ring, player.mixer.period) = (ring, period));
}

pub(crate) fn set_paused(is_paused: bool) {
    with(|player| {
        player.is_paused = is_paused;
        player.send_volumes();
    });
}

pub(crate) fn set_volume(volume: u8) {
    with(|player| {
        player.volume = volume.into();
        player.send_volumes();
    });
}

#[inline(never)]
pub(crate) fn start_effect(sample: &Sample, voicing: Voicing) {
    with(|player| _ = player.start_effect(sample, voicing));
}

#[inline(never)]
pub(crate) fn mix_effect(sample: &Sample) {
    with(|player| player.mix_effect(sample));
}

#[inline(never)]
pub(crate) fn start_jingle(sample: &Sample, holds: bool) {
    with(|player| player.start_jingle(sample, holds));
}

#[inline(never)]
pub(crate) fn adjust_effect(id: u16, voicing: Voicing) {
    with(|player| player.adjust_effect(id, voicing));
}

#[inline(never)]
pub(crate) fn cut_effects(is_doomed: &dyn Fn(&Sample) -> bool) {
    with(|player| player.cut_effects(is_doomed));
}

/// For the interrupt, while the game has the machine.
#[inline(always)]
pub(crate) fn on_alarm() {
    let [tick, delay] = Timer::take_alarms();
    if delay {
        on_delay();
    }
    if tick {
        on_tick();
    }
}

/// The system calls these two itself while it has the machine.
#[inline(never)]
pub(crate) extern "C" fn on_tick() {
    with(Player::tick);
}

#[inline(never)]
pub(crate) extern "C" fn on_delay() {
    with(Player::go_on_starting);
}

impl Player {
    #[inline(never)]
    fn play(&mut self, tune: Option<Tune>) {
        (self.tune, self.reader, self.is_paused, self.jingle) = (tune, Reader::START, false, None);
        for channel in &mut self.channels {
            (channel.volume, channel.repeat) = (0, Region::SILENCE);
        }
        self.send_volumes();
        // It loses count when the ticks start anew.
        self.rest_mixer();
        paula::set_running(!self.lent & 15, false);
        paula::set_filter(false);
        self.set_tempo(FIRST_TEMPO);
        paula::start_ticks(self.tick_counts);
    }

    #[inline(never)]
    fn send_volumes(&mut self) {
        // Mixed effects are soft, so the music goes halfway to meet them.
        let gain = if self.mixer.period == 0 { 2 * self.volume } else { self.volume };
        self.gain = if self.is_paused || self.jingle.is_some() { 0 } else { gain };
        (0..4).for_each(|channel| self.send_volume(channel));
    }

    #[inline(always)]
    fn send_volume(&self, number: u16) {
        let channel = &self.channels[usize::from(number & 3)];
        if self.lent & 1 << number == 0 {
            paula::set_volume(number, channel.volume * self.gain / 32);
        }
    }

    #[inline(never)]
    fn set_tempo(&mut self, tempo: u8) {
        self.tick_counts = (self.tempo_counts / u32::from(tempo).max(32)) as u16;
        Timer::Tick.set(self.tick_counts);
    }

    #[inline(always)]
    fn tick(&mut self) {
        if self.lent != 0 && self.lent != self.mixer.channel_bit() {
            self.count_effects_down();
        }
        let (counts, is_held) = (self.tick_counts, self.is_paused || matches!(self.jingle, Some((_, true))));
        if let (Some(Tune { regions, score, .. }), false) = (self.tune, is_held) {
            let mut reader = self.reader;
            reader.tick(score, |op| self.perform(regions, op));
            self.reader = reader;
        }
        if self.starting != 0 {
            paula::start_delay();
        }
        if let Some(feed) = self.feed {
            feed(self, counts);
        }
    }

    #[inline(always)]
    fn perform(&mut self, regions: &[Region], op: Op) {
        match op {
            Op::Period(number, period) => {
                let channel = &mut self.channels[usize::from(number & 3)];
                channel.period = period;
                if self.lent & 1 << number == 0 {
                    paula::set_period(number.into(), period);
                }
            }
            Op::Volume(number, volume) => {
                self.channels[usize::from(number & 3)].volume = volume;
                self.send_volume(number.into());
            }
            Op::Start(number, region) if self.lent & 1 << number == 0 => {
                self.start_region(number.into(), regions[usize::from(region)]);
            }
            Op::Loop(number, region) => {
                let region = regions[usize::from(region)];
                self.channels[usize::from(number & 3)].repeat = region;
                if (self.lent | self.starting | self.started) & 1 << number == 0 {
                    paula::set_region(number.into(), self.memory, region);
                }
            }
            Op::Tempo(tempo) => self.set_tempo(tempo),
            Op::Filter(is_on) => paula::set_filter(is_on),
            // SAFETY: the converter gives only places in the tune's own samples.
            Op::Invert(place) => unsafe { (self.memory + place).put(!(self.memory + place).byte()) },
            _ => {}
        }
    }

    /// The channel stops now. One delay later it starts, and after another it is told its loop.
    #[inline(always)]
    fn start_region(&mut self, number: u16, region: Region) {
        let bit = 1 << number;
        paula::set_running(bit, false);
        paula::set_region(number, self.memory, region);
        (self.starting, self.started) = (self.starting | bit, self.started & !bit);
    }

    #[inline(always)]
    fn go_on_starting(&mut self) {
        for (channel, number) in self.channels.iter().zip(0..4).filter(|(_, number)| self.started & 1 << number != 0) {
            let Loan { counts, sample, .. } = &self.loans[usize::from(number)];
            let repeat = if *counts == 0 { channel.repeat } else { self.last_bytes(sample, sample.repeat) };
            paula::set_region(number, self.memory, repeat);
        }
        self.started = core::mem::take(&mut self.starting);
        if self.started != 0 {
            paula::set_running(self.started, true);
            paula::start_delay();
        }
    }
}
