//! The channels that effects play on.

use telson::asset::Effect;
use telson::{Pan, Sound, Voicing};
use telson_notes::{Sample, Sounding, Voice};

use super::{Sounds, sample_of};

/// As many as the machine that has most.
const CHANNELS: usize = 4;

#[derive(Default)]
pub struct Effects {
    /// The oldest first.
    channels: Vec<Channel>,
    /// Those that have just been ended, until they have died away.
    ended: Vec<Channel>,
}

struct Channel {
    effect: Effect,
    voicing: Voicing,
    /// With its own rate. It is unpacked when it is first heard.
    playing: Option<(Voice, Sample, f32)>,
}

impl Effects {
    /// Takes a free channel, or else the oldest of the lowest priority, unless that is higher.
    pub fn start(&mut self, effect: Effect, voicing: Voicing) {
        if self.channels.len() == CHANNELS {
            let weakest = self.channels.iter().map(|channel| channel.effect.priority).zip(0..).min();
            let Some((_, place)) = weakest.filter(|&(priority, _)| priority <= effect.priority) else { return };
            let replaced = self.channels.remove(place);
            self.ended.extend(replaced.fading());
        }
        self.channels.push(Channel { effect, voicing, playing: None });
    }

    pub fn start_jingle(&mut self, effect: Effect) {
        self.stop(is_jingle);
        self.start(Effect { priority: Effect::JINGLE_PRIORITY, ..effect }, Voicing::PLAIN);
    }

    pub fn has_jingle(&self) -> bool {
        self.channels.iter().any(|channel| is_jingle(channel.effect))
    }

    pub fn adjust(&mut self, effect: Effect, voicing: Voicing) {
        self.channels.iter_mut().filter(|it| it.effect.id == effect.id).for_each(|it| it.voicing = voicing);
    }

    pub fn stop(&mut self, is_meant: impl Fn(Effect) -> bool) {
        self.ended.extend(self.channels.extract_if(.., |it| is_meant(it.effect)).filter_map(Channel::fading));
    }

    pub fn add(&mut self, sounds: &Sounds, rate: u32, mix: &mut [[f32; 2]]) {
        for channels in [&mut self.channels, &mut self.ended] {
            channels.retain_mut(|channel| channel.add(sounds, rate, mix));
        }
        self.ended.retain(|channel| channel.playing.as_ref().is_some_and(|(voice, ..)| !voice.is_silent()));
    }
}

fn is_jingle(effect: Effect) -> bool {
    effect.priority == Effect::JINGLE_PRIORITY
}

impl Channel {
    /// Cutting it off at once would click.
    fn fading(self) -> Option<Self> {
        self.playing.is_some().then_some(Self { voicing: self.voicing.volume(0), ..self })
    }

    /// Returns whether it has more to play.
    fn add(&mut self, sounds: &Sounds, rate: u32, mix: &mut [[f32; 2]]) -> bool {
        let (voice, sample, own_rate) = self.playing.get_or_insert_with(|| {
            let clip = sounds.effects[usize::from(self.effect.id)].unpack();
            let note = Sounding { voice: 0, sample: 0, strike: Some(0), rate: 0.0, volume: 0.0, filter: None };
            (Voice::new(note), sample_of(&clip.sample), clip.rate)
        });
        let Voicing { volume, pan, pitch } = self.voicing;
        voice.sounding.volume = f32::from(volume) / f32::from(Sound::FULL);
        voice.sounding.rate = *own_rate * (f32::from(pitch) / 12.0).exp2();
        let mut levels = vec![0.0; mix.len()];
        voice.add(sample, rate.into(), &mut levels);
        for ([left, right], level) in mix.iter_mut().zip(levels) {
            *left += if pan == Pan::Right { 0.0 } else { level };
            *right += if pan == Pan::Left { 0.0 } else { level };
        }
        !voice.is_over(sample)
    }
}
