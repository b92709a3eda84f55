//! Obeys a game's orders, and mixes what they come to.

use telson::Sound;
use telson::asset::{Effect, Music};
use telson::hal::SoundOrder;
use telson_notes::{Sample, Sounding, Voice};

use super::Sounds;
use super::music::Performance;

/// As many as the machine that has most.
const EFFECT_CHANNELS: usize = 4;
/// The level of a recording at its fullest. It leaves room for music and an effect together.
const HEADROOM: f32 = 0.55;
/// How long the music takes to go from full to silence, which is too slow to click.
const EASING_SECONDS: f32 = 0.004;

pub struct Mixer {
    sounds: &'static Sounds,
    music: Option<Music>,
    /// Unpacked when it is first heard, so a run that no one listens to does not pay for it.
    performance: Option<Performance>,
    is_paused: bool,
    volume: f32,
    /// On its way to that.
    level: f32,
    /// The oldest first.
    channels: Vec<Channel>,
}

struct Channel {
    effect: Effect,
    playing: Option<(Voice, Sample)>,
}

impl Mixer {
    pub fn new(sounds: &'static Sounds) -> Self {
        Self { sounds, music: None, performance: None, is_paused: false, volume: 1.0, level: 1.0, channels: Vec::new() }
    }

    pub fn obey(&mut self, order: SoundOrder) {
        match order {
            SoundOrder::Volume(volume) => self.volume = f32::from(volume) / f32::from(Sound::FULL),
            SoundOrder::Pause => self.is_paused = true,
            SoundOrder::Resume => self.is_paused = false,
            SoundOrder::Stop => (self.music, self.is_paused) = (None, false),
            SoundOrder::Music(music) => {
                (self.music, self.performance, self.is_paused, self.level) = (Some(music), None, false, self.volume);
            }
            SoundOrder::Effect(effect) => self.start(effect),
        }
    }

    fn start(&mut self, effect: Effect) {
        if self.channels.len() == EFFECT_CHANNELS {
            let priorities = self.channels.iter().map(|channel| channel.effect.priority);
            let Some((_, weakest)) = priorities.zip(0..).min().filter(|&(it, _)| it <= effect.priority) else { return };
            self.channels.remove(weakest);
        }
        self.channels.push(Channel { effect, playing: None });
    }

    pub fn mix(&mut self, rate: u32, samples: &mut [[f32; 2]]) {
        let mut mix = vec![0.0; samples.len()];
        self.play_music(rate, &mut mix);
        self.channels.retain_mut(|channel| channel.add(self.sounds, rate, &mut mix));
        samples.iter_mut().zip(mix).for_each(|(sample, level)| *sample = [(HEADROOM * level).clamp(-1.0, 1.0); 2]);
    }

    fn play_music(&mut self, rate: u32, mix: &mut [f32]) {
        if let Some(tune) = self.music.and_then(|Music(id)| self.sounds.music.get(usize::from(id))) {
            self.performance.get_or_insert_with(|| Performance::new(tune.unpack()));
        }
        let Some(performance) = &mut self.performance else { return };
        let step = 1.0 / (EASING_SECONDS * rate as f32);
        let (goal, count) = match self.music {
            Some(_) if !self.is_paused => (self.volume, mix.len()),
            _ => (0.0, mix.len().min((self.level / step).ceil() as usize)),
        };
        performance.play(rate.into(), &mut mix[..count]);
        for sample in &mut mix[..count] {
            self.level += (goal - self.level).clamp(-step, step);
            *sample *= self.level;
        }
    }
}

impl Channel {
    /// Returns whether it has more to play.
    fn add(&mut self, sounds: &Sounds, rate: u32, mix: &mut [f32]) -> bool {
        let Some(clip) = sounds.effects.get(usize::from(self.effect.id)) else { return false };
        let (voice, sample) = self.playing.get_or_insert_with(|| {
            let clip = clip.unpack();
            let note = Sounding { voice: 0, sample: 0, strike: Some(0), rate: clip.rate, volume: 1.0, filter: None };
            (Voice::new(note), Sample { once: clip.levels.samples(), repeat: Vec::new() })
        });
        voice.add(sample, rate.into(), mix);
        !voice.is_over(sample)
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
