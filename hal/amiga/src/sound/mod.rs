//! Music and effects. Both run on the second CIA's interrupt, so they keep time whatever the game is doing.

mod paula;
pub mod score;

use core::cell::RefCell;

use critical_section::Mutex;
pub(crate) use paula::silence;
use telson::Sound;
use telson::hal::SoundOrder;

use self::paula::Timer;
use self::score::{FIRST_TEMPO, Op, PAL_TEMPO_COUNTS, Reader, Region, Sounds, Tune};
use crate::chip::Address;

const NTSC_TEMPO_COUNTS: u32 = 1_789_773;
const FULL_VOLUME: u16 = 64;
/// How many channels effects may take from music.
const LENDABLE: usize = 2;

/// What the music has for a channel, whether or not it is heard.
#[derive(Clone, Copy)]
struct Channel {
    period: u16,
    volume: u16,
    repeat: Region,
    /// The timer's counts until the effect that has the channel is over, or zero.
    effect_counts: u32,
    effect_priority: u8,
}

impl Channel {
    const IDLE: Self = Self { period: 428, volume: 0, repeat: Region::SILENCE, effect_counts: 0, effect_priority: 0 };
}

struct Player {
    memory: Address,
    tempo_counts: u32,
    tick_counts: u16,
    tune: Option<&'static Tune>,
    reader: Reader,
    is_paused: bool,
    volume: u16,
    channels: [Channel; 4],
    /// A bit for each channel that an effect has, that waits for its DMA, and that waits for its loop.
    lent: u16,
    starting: u16,
    started: u16,
}

static PLAYER: Mutex<RefCell<Player>> = Mutex::new(RefCell::new(Player {
    memory: Address::NONE,
    tempo_counts: 0,
    tick_counts: 0,
    tune: None,
    reader: Reader::START,
    is_paused: false,
    volume: Sound::FULL as u16,
    channels: [Channel::IDLE; 4],
    lent: 0,
    starting: 0,
    started: 0,
}));

#[inline(always)]
fn with(work: impl FnOnce(&mut Player)) {
    critical_section::with(|section| work(&mut PLAYER.borrow_ref_mut(section)));
}

/// Starts the ticks, once the resident sounds are in `memory`.
pub(crate) fn start(memory: Address, is_pal: bool) {
    with(|player| {
        (player.memory, player.tempo_counts) = (memory, if is_pal { PAL_TEMPO_COUNTS } else { NTSC_TEMPO_COUNTS });
        player.play(None);
    });
}

/// The bank of any music must be in memory.
#[inline(never)]
pub(crate) fn obey(sounds: &'static Sounds, order: SoundOrder) {
    with(|player| match order {
        SoundOrder::Music(music) => player.play(sounds.tunes.get(usize::from(music.0))),
        SoundOrder::Stop => player.play(None),
        SoundOrder::Pause | SoundOrder::Resume => player.set_loudness(player.volume, order == SoundOrder::Pause),
        SoundOrder::Volume(volume) => player.set_loudness(volume.into(), player.is_paused),
        SoundOrder::Effect(effect) => player.start_effect(sounds.effects[usize::from(effect.id)], effect.priority),
    });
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
    fn play(&mut self, tune: Option<&'static Tune>) {
        (self.tune, self.reader) = (tune, Reader::START);
        for channel in &mut self.channels {
            (channel.volume, channel.repeat) = (0, Region::SILENCE);
        }
        self.set_loudness(self.volume, false);
        paula::set_running(!self.lent & 15, false);
        paula::set_filter(false);
        self.set_tempo(FIRST_TEMPO);
        paula::start_ticks(self.tick_counts);
    }

    #[inline(never)]
    fn set_loudness(&mut self, volume: u16, is_paused: bool) {
        (self.volume, self.is_paused) = (volume, is_paused);
        (0..4).for_each(|channel| self.send_volume(channel));
    }

    #[inline(always)]
    fn send_volume(&self, number: u16) {
        let channel = &self.channels[usize::from(number & 3)];
        if channel.effect_counts == 0 {
            paula::set_volume(number, if self.is_paused { 0 } else { channel.volume * self.volume / 16 });
        }
    }

    #[inline(never)]
    fn set_tempo(&mut self, tempo: u8) {
        self.tick_counts = (self.tempo_counts / u32::from(tempo).max(32)) as u16;
        Timer::Tick.set(self.tick_counts);
    }

    #[inline(always)]
    fn tick(&mut self) {
        if self.lent != 0 {
            self.count_effects_down();
        }
        if let (Some(tune), false) = (self.tune, self.is_paused) {
            let mut reader = self.reader;
            reader.tick(tune.score, |op| self.perform(tune, op));
            self.reader = reader;
        }
        if self.starting != 0 {
            paula::start_delay();
        }
    }

    #[inline(always)]
    fn perform(&mut self, tune: &Tune, op: Op) {
        match op {
            Op::Period(number, period) => {
                let channel = &mut self.channels[usize::from(number & 3)];
                channel.period = period;
                if channel.effect_counts == 0 {
                    paula::set_period(number.into(), period);
                }
            }
            Op::Volume(number, volume) => {
                self.channels[usize::from(number & 3)].volume = volume;
                self.send_volume(number.into());
            }
            Op::Start(number, region) if self.lent & 1 << number == 0 => {
                self.start_region(number.into(), tune.regions[usize::from(region)]);
            }
            Op::Loop(number, region) => {
                let region = tune.regions[usize::from(region)];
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
            let repeat = if channel.effect_counts == 0 { channel.repeat } else { Region::SILENCE };
            paula::set_region(number, self.memory, repeat);
        }
        self.started = core::mem::take(&mut self.starting);
        if self.started != 0 {
            paula::set_running(self.started, true);
            paula::start_delay();
        }
    }

    fn start_effect(&mut self, sample: score::Sample, priority: u8) {
        let candidates = self.tune.map_or(&[0, 1, 2, 3][..], |tune| &tune.lending_order[..LENDABLE]);
        let strength = |&number: &u8| {
            let channel = &self.channels[usize::from(number & 3)];
            (channel.effect_priority, channel.effect_counts)
        };
        let Some(number) = candidates.iter().copied().min_by_key(strength) else { return };
        let channel = &mut self.channels[usize::from(number & 3)];
        if channel.effect_priority <= priority {
            // A word lasts two periods, and Paula's clock is five times the timer's. The first tick may come at once.
            let counts = u32::from(sample.region.words) * u32::from(sample.period) * 2 / 5;
            (channel.effect_priority, channel.effect_counts) = (priority, counts + u32::from(self.tick_counts) + 1000);
            self.lent |= 1 << number;
            self.start_region(number.into(), sample.region);
            paula::set_period(number.into(), sample.period);
            paula::set_volume(number.into(), FULL_VOLUME);
            paula::start_delay();
        }
    }

    /// A note that the music is holding comes back with its loop.
    #[inline(never)]
    fn count_effects_down(&mut self) {
        for number in 0..4 {
            let channel = &mut self.channels[usize::from(number)];
            if channel.effect_counts > self.tick_counts.into() {
                channel.effect_counts -= u32::from(self.tick_counts);
            } else if core::mem::take(&mut channel.effect_counts) != 0 {
                channel.effect_priority = 0;
                let Channel { period, repeat, .. } = *channel;
                self.lent &= !(1 << number);
                self.start_region(number, repeat);
                paula::set_period(number, period);
                self.send_volume(number);
            }
        }
    }
}
