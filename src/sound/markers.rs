//! Moments in music. They are timed by the game's own frames and not by the machine's driver, which keeps lockstep.

use crate::asset::{Marker, Music};
use crate::hal::SoundOrder;
use crate::{Game, Script, World};

/// Counts the frames that a piece of music has played for, with no work in any of them.
#[derive(Debug, Default)]
pub(super) struct Stopwatch {
    pub music: Option<Music>,
    /// The frame on which it started, put off by its pauses.
    start: u32,
    paused_since: Option<u32>,
}

impl Stopwatch {
    pub fn follow(&mut self, order: SoundOrder, frame: u32) {
        match order {
            SoundOrder::Music(music) => *self = Self { music: Some(music), start: frame, paused_since: None },
            SoundOrder::Pause => _ = self.paused_since.get_or_insert(frame),
            SoundOrder::Resume => self.start += frame - self.paused_since.take().unwrap_or(frame),
            _ => self.music = None,
        }
    }
}

impl<G: Game> World<G> {
    /// How many times the music that is playing has passed a marker. It is 0 if that is another piece's.
    ///
    /// ```
    /// # woods::game!();
    /// fn is_off_beat(world: &World<Woods>) -> bool {
    ///     world.times_passed(marker::woods::BEAT).is_multiple_of(2)
    /// }
    /// ```
    pub fn times_passed(&self, marker: Marker) -> u32 {
        let Stopwatch { music, start, paused_since } = self.sound.stopwatch;
        let is_playing = music == Some(marker.music) && self.sound.music.is_none();
        let time = (paused_since.unwrap_or(self.frame) - start).wrapping_mul(Marker::FRAME);
        let since = time.checked_sub(marker.at).filter(|_| is_playing);
        since.map_or(0, |since| 1 + since.checked_div(marker.every).unwrap_or(0))
    }
}

impl<G: Game> Script<G> {
    /// Sleeps until the music next passes a marker. For one that comes only once and has come, it does not wait.
    pub async fn wait_for_marker(self, marker: Marker) {
        let mut passed = if marker.every == 0 { 0 } else { self.with(|world| world.times_passed(marker)) };
        self.until(move |world| {
            let before = core::mem::replace(&mut passed, world.times_passed(marker));
            passed != before && passed != 0
        })
        .await;
    }
}
