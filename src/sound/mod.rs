//! Music and sound effects.

mod controls;
mod fader;
mod markers;
mod voicing;

use core::mem::take;

pub use self::voicing::{Pan, Voicing};
use self::{controls::Controls, fader::Fader, markers::Stopwatch};
use crate::asset::{Effect, Music};
use crate::hal::SoundOrder;

/// What the game is to sound like. Changes are heard with the frame's picture.
///
/// Nothing is read back from the machine, so sound never changes a game's state.
///
/// ```
/// # woods::game!();
/// async fn pause(script: Script<Woods>) {
///     script.pause_music();
///     script.wait_for_press(Buttons::START).await;
///     script.set_music_volume(Sound::FULL / 2);
///     script.resume_music();
/// }
/// ```
#[derive(Debug, Default)]
pub struct Sound {
    has_orders: bool,
    music: Option<SoundOrder>,
    pause: Option<SoundOrder>,
    /// Those that play as they are.
    effects: heapless::Vec<Effect, { SoundOrder::MOST_EFFECTS_IN_A_FRAME }, u8>,
    fader: Fader,
    stopwatch: Stopwatch,
    controls: Controls,
}

impl Sound {
    /// The volume at which music or an effect is as it was written.
    pub const FULL: u8 = 16;

    /// Starts music from its beginning, in place of any other.
    pub fn play_music(&mut self, music: Music) {
        self.fader.forget_ending();
        (self.music, self.pause, self.has_orders) = (Some(SoundOrder::Music(music)), None, true);
    }

    /// Ends the music.
    pub fn stop_music(&mut self) {
        (self.music, self.pause, self.has_orders) = (Some(SoundOrder::Stop), None, true);
    }

    /// Silences the music and keeps its place. Effects still play.
    pub fn pause_music(&mut self) {
        (self.pause, self.has_orders) = (Some(SoundOrder::Pause), true);
    }

    /// Goes on from where the music was paused.
    pub fn resume_music(&mut self) {
        (self.pause, self.has_orders) = (Some(SoundOrder::Resume), true);
    }

    /// Sets the volume of this and all later music, from 0, silent, to [`Sound::FULL`]. It ends any fade.
    pub fn set_music_volume(&mut self, volume: u8) {
        self.fader.set(volume);
        self.has_orders = true;
    }

    /// Takes that volume there over some frames.
    pub fn fade_music_to(&mut self, volume: u8, frames: u16) {
        self.fader.fade_to(volume, frames);
        self.has_orders = true;
    }

    /// Starts music that rises from silence over some frames.
    pub fn fade_in_music(&mut self, music: Music, frames: u16) {
        self.play_music(music);
        self.fader.fade_in(frames);
    }

    /// Fades the music to silence over some frames, and then ends it. The next has the volume that this had.
    pub fn fade_out_music(&mut self, frames: u16) {
        self.fader.fade_out(frames);
        self.has_orders = true;
    }

    /// Plays an effect on a free channel, or else in place of one whose priority is no higher.
    #[inline(never)]
    pub fn play_effect(&mut self, effect: Effect) {
        self.has_orders = true;
        if !self.effects.contains(&effect)
            && self.effects.push(effect).is_err()
            && let Some(weakest) = self.effects.iter_mut().min_by_key(|other| other.priority)
            && weakest.priority <= effect.priority
        {
            *weakest = effect;
        }
    }

    /// The same at another volume or pitch, or to one side.
    pub fn play_effect_with(&mut self, effect: Effect, voicing: Voicing) {
        self.control(SoundOrder::Voiced(effect, voicing.within_reach_of(effect)));
    }

    /// Gives an effect another voicing while it plays.
    pub fn adjust_effect(&mut self, effect: Effect, voicing: Voicing) {
        if self.withdraw(effect) {
            self.play_effect_with(effect, voicing);
        } else {
            self.control(SoundOrder::Adjust(effect, voicing.within_reach_of(effect)));
        }
    }

    /// Ends an effect, on each channel that has it.
    pub fn stop_effect(&mut self, effect: Effect) {
        self.withdraw(effect);
        self.control(SoundOrder::StopEffect(effect));
    }

    /// Ends every effect and jingle.
    pub fn stop_effects(&mut self) {
        self.effects.clear();
        self.control(SoundOrder::StopEffects);
    }

    /// Plays an effect in place of the music, which then goes on from where it was. No other effect can replace it.
    ///
    /// Music that has markers runs on in silence instead, so that they stay true.
    pub fn play_jingle(&mut self, effect: Effect) {
        self.control(SoundOrder::Jingle { effect, holds: true });
    }

    /// Whether it was about to start.
    fn withdraw(&mut self, effect: Effect) -> bool {
        self.effects.iter().position(|&other| other == effect).map(|place| self.effects.remove(place)).is_some()
    }

    fn control(&mut self, order: SoundOrder) {
        self.controls.add(order);
        self.has_orders = true;
    }

    #[inline(always)]
    pub(crate) fn has_orders(&self) -> bool {
        self.has_orders
    }

    #[inline(always)]
    pub(crate) fn next_music(&self) -> Option<Music> {
        if let Some(SoundOrder::Music(music)) = self.music { Some(music) } else { None }
    }

    /// Hands over what this frame has asked for. `marked` is the music that has markers.
    #[inline(always)]
    pub(crate) fn give_orders(&mut self, frame: u32, marked: &[Music], mut obey: impl FnMut(SoundOrder)) {
        self.has_orders = false;
        if self.fader.is_busy() || self.music.is_some() || self.pause.is_some() {
            self.give_music_orders(frame, !marked.is_empty(), &mut obey);
        }
        if self.controls.is_empty() {
            self.effects.iter().for_each(|&effect| obey(SoundOrder::Effect(effect)));
            self.effects.clear();
        } else {
            let is_marked = self.stopwatch.music.is_some_and(|music| marked.contains(&music));
            self.give_controls(is_marked, &mut obey);
        }
    }

    #[cold]
    #[inline(never)]
    fn give_music_orders(&mut self, frame: u32, is_timed: bool, obey: &mut impl FnMut(SoundOrder)) {
        if self.fader.is_busy() {
            let (volume, has_ended) = self.fader.step();
            volume.into_iter().for_each(|volume| obey(SoundOrder::Volume(volume)));
            if has_ended {
                self.stop_music();
            }
            self.has_orders = self.fader.is_busy();
        }
        for order in [take(&mut self.music), take(&mut self.pause)].into_iter().flatten() {
            if is_timed {
                self.stopwatch.follow(order, frame);
            }
            obey(order);
        }
    }

    #[cold]
    #[inline(never)]
    fn give_controls(&mut self, is_marked: bool, obey: &mut impl FnMut(SoundOrder)) {
        for _ in 0..SoundOrder::MOST_CONTROLS_IN_A_FRAME {
            match self.controls.next() {
                Some(SoundOrder::Jingle { effect, .. }) => obey(SoundOrder::Jingle { effect, holds: !is_marked }),
                Some(order) => obey(order),
                None => break,
            }
        }
        // One that has been stopped and started again has to wait for its stop.
        self.effects.retain(|&effect| {
            let waits = self.controls.stops(effect);
            if !waits {
                obey(SoundOrder::Effect(effect));
            }
            waits
        });
        self.has_orders |= !self.controls.is_empty();
    }
}
