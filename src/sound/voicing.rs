//! How an effect is played.

use super::Sound;
use crate::asset::Effect;

/// An effect's volume, side and pitch.
///
/// ```
/// # woods::game!();
/// fn far_off_to_the_left(world: &mut World<Woods>) {
///     world.sound.play_effect_with(effect::ROAR, Voicing::PLAIN.volume(4).pan(Pan::Left));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voicing {
    /// From 0, silent, to [`Sound::FULL`].
    pub volume: u8,
    /// Where it is heard.
    pub pan: Pan,
    /// Semitones up, or down if negative. It goes no further than the effect's `pitch_range` in `telson.toml`.
    pub pitch: i8,
}

/// Which speakers an effect comes from. No machine has anything in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pan {
    /// The left one.
    Left = -1,
    /// Both, or on an Amiga whichever the music can best spare.
    #[default]
    Centre = 0,
    /// The right one.
    Right = 1,
}

impl Voicing {
    /// As the effect's file has it.
    pub const PLAIN: Self = Self { volume: Sound::FULL, pan: Pan::Centre, pitch: 0 };

    /// With another volume.
    pub const fn volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }

    /// On another side.
    pub const fn pan(self, pan: Pan) -> Self {
        Self { pan, ..self }
    }

    /// At another pitch, which changes its speed too.
    pub const fn pitch(self, semitones: i8) -> Self {
        Self { pitch: semitones, ..self }
    }

    pub(super) fn within_reach_of(self, effect: Effect) -> Self {
        let reach = effect.pitch_range as i8;
        self.volume(self.volume.min(Sound::FULL)).pitch(self.pitch.min(reach).max(-reach))
    }
}

impl Default for Voicing {
    fn default() -> Self {
        Self::PLAIN
    }
}
