//! The music's volume. A fade is a new volume every few frames, so a machine knows nothing of it.

use super::Sound;

/// The fraction bits of a level.
const FINE: u32 = 16;

#[derive(Debug)]
pub(super) struct Fader {
    /// What the game has chosen.
    volume: u8,
    /// What the machine has been told, unless it is to be told again.
    told: Option<u8>,
    /// Whether the music is being faded to its end, or has been.
    is_ending: bool,
    /// Until the level is where it is going.
    frames_left: u16,
    level: i32,
    slope: i32,
}

impl Default for Fader {
    fn default() -> Self {
        let (volume, level) = (Sound::FULL, i32::from(Sound::FULL) << FINE);
        Self { volume, told: Some(volume), is_ending: false, frames_left: 0, level, slope: 0 }
    }
}

impl Fader {
    pub fn set(&mut self, volume: u8) {
        (self.volume, self.told, self.is_ending, self.frames_left) = (volume.min(Sound::FULL), None, false, 1);
        self.level = i32::from(self.volume) << FINE;
    }

    pub fn fade_to(&mut self, volume: u8, frames: u16) {
        (self.volume, self.is_ending) = (volume.min(Sound::FULL), false);
        self.aim(frames);
    }

    pub fn fade_in(&mut self, frames: u16) {
        self.level = 0;
        self.aim(frames);
    }

    pub fn fade_out(&mut self, frames: u16) {
        self.is_ending = true;
        self.aim(frames);
    }

    /// For new music.
    #[inline(always)]
    pub fn forget_ending(&mut self) {
        if self.is_ending {
            self.set(self.volume);
        }
    }

    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        self.frames_left != 0
    }

    /// Gives a frame's new volume, if there is one, and whether the music has faded to its end.
    #[inline(never)]
    pub fn step(&mut self) -> (Option<u8>, bool) {
        self.frames_left -= 1;
        self.level = if self.is_busy() { self.level + self.slope } else { self.goal() };
        let volume = Some(((self.level + (1 << (FINE - 1))) >> FINE) as u8);
        let before = core::mem::replace(&mut self.told, volume);
        (volume.filter(|_| volume != before), self.is_ending && !self.is_busy())
    }

    fn goal(&self) -> i32 {
        if self.is_ending { 0 } else { i32::from(self.volume) << FINE }
    }

    #[inline(never)]
    fn aim(&mut self, frames: u16) {
        self.frames_left = frames.max(1);
        self.slope = (self.goal() - self.level) / i32::from(self.frames_left);
    }
}
