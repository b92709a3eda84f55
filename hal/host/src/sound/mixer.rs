//! Obeys a game's orders, and mixes what they come to.

use telson::asset::Music;
use telson::hal::SoundOrder;
use telson::{Sound, Voicing};

use super::Sounds;
use super::effects::Effects;
use super::music::Performance;

/// The level of a recording at its fullest. It leaves room for music and an effect together.
pub(super) const HEADROOM: f32 = 0.55;
/// How long the music takes to go from full to silence, which is too slow to click.
const EASING_SECONDS: f32 = 0.004;

pub struct Mixer {
    sounds: &'static Sounds,
    effects: Effects,
    music: Option<Music>,
    /// Unpacked when it is first heard, so a run that no one listens to does not pay for it.
    performance: Option<Performance>,
    is_paused: bool,
    during_jingle: Interruption,
    volume: f32,
    /// On its way to that, or to silence.
    level: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    None,
    Silenced,
    Held,
}

impl Mixer {
    pub fn new(sounds: &'static Sounds) -> Self {
        let (effects, during_jingle) = (Effects::default(), Interruption::None);
        Self {
            sounds,
            effects,
            music: None,
            performance: None,
            is_paused: false,
            during_jingle,
            volume: 1.0,
            level: 0.0,
        }
    }

    pub fn obey(&mut self, order: SoundOrder) {
        match order {
            SoundOrder::Volume(volume) => self.volume = f32::from(volume) / f32::from(Sound::FULL),
            SoundOrder::Pause => self.is_paused = true,
            SoundOrder::Resume => self.is_paused = false,
            SoundOrder::Stop => self.change_to(None),
            SoundOrder::Music(music) => {
                self.change_to(Some(music));
                (self.performance, self.level) = (None, 0.0);
            }
            SoundOrder::Effect(effect) => self.effects.start(effect, Voicing::PLAIN),
            SoundOrder::Voiced(effect, voicing) => self.effects.start(effect, voicing),
            SoundOrder::Adjust(effect, voicing) => self.effects.adjust(effect, voicing),
            SoundOrder::StopEffect(effect) => self.effects.stop(|playing| playing.id == effect.id),
            SoundOrder::StopEffects => self.effects.stop(|_| true),
            SoundOrder::Jingle { effect, holds } => {
                self.effects.start_jingle(effect);
                self.during_jingle = if holds { Interruption::Held } else { Interruption::Silenced };
            }
        }
    }

    fn change_to(&mut self, music: Option<Music>) {
        (self.music, self.is_paused, self.during_jingle) = (music, false, Interruption::None);
    }

    /// Fills `samples`, which has `rate` in a second, with the next of its sound.
    pub fn mix(&mut self, rate: u32, samples: &mut [[f32; 2]]) {
        let mut music = vec![0.0; samples.len()];
        self.play_music(rate, &mut music);
        samples.iter_mut().zip(music).for_each(|(sample, level)| *sample = [level; 2]);
        self.effects.add(self.sounds, rate, samples);
        samples.as_flattened_mut().iter_mut().for_each(|level| *level = (HEADROOM * *level).clamp(-1.0, 1.0));
    }

    fn play_music(&mut self, rate: u32, mix: &mut [f32]) {
        if let (Some(Music(id)), None) = (self.music, &self.performance) {
            self.performance = Some(Performance::new(self.sounds.music[usize::from(id)].unpack()));
        }
        let Some(performance) = &mut self.performance else { return };
        let interruption = if self.effects.has_jingle() { self.during_jingle } else { Interruption::None };
        let is_still = self.music.is_none() || self.is_paused || interruption == Interruption::Held;
        let goal = if is_still || interruption == Interruption::Silenced { 0.0 } else { self.volume };
        let step = 1.0 / (EASING_SECONDS * rate as f32);
        let count = if is_still { mix.len().min((self.level / step).ceil() as usize) } else { mix.len() };
        performance.play(rate.into(), &mut mix[..count]);
        for sample in &mut mix[..count] {
            self.level += (goal - self.level).clamp(-step, step);
            *sample *= self.level;
        }
    }
}

/// A recording, at 48 kHz.
#[derive(Default)]
pub struct Tape(pub Vec<[i16; 2]>);

impl Tape {
    const RATE: u32 = 48_000;

    /// Adds one video frame's sound.
    pub fn record(&mut self, mixer: &mut Mixer, frames_a_second: u32) {
        let mut samples = vec![[0.0; 2]; (Self::RATE / frames_a_second) as usize];
        mixer.mix(Self::RATE, &mut samples);
        self.0.extend(samples.iter().map(|pair| pair.map(|level| (level * f32::from(i16::MAX)) as i16)));
    }
}
