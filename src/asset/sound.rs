//! Music and effects.

/// A piece of music, such as `music::MEADOW`.
///
/// ```
/// # woods::game!();
/// fn on_level_start(world: &mut World<Woods>) {
///     world.sound.play_music(music::WOODS);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Music(pub u16);

impl Music {
    /// The most that a game can have.
    pub const LIMIT: usize = 512;
}

/// A sound effect, such as `effect::JUMP`.
///
/// ```
/// # woods::game!();
/// fn cheer(world: &mut World<Woods>) {
///     world.sound.play_effect(effect::COIN);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// Its place among the game's effects.
    pub id: u16,
    /// When no channel is free, it takes that of an effect whose priority is no higher.
    pub priority: u8,
    /// The semitones that a [`Voicing`](crate::Voicing) can take it up or down by.
    pub pitch_range: u8,
    /// Shows the build which code can play it.
    #[cfg(feature = "audition")]
    #[doc(hidden)]
    pub mark: &'static u8,
}

impl Effect {
    #[doc(hidden)]
    pub const fn new(id: u16, priority: u8, _mark: &'static u8) -> Self {
        Self {
            id,
            priority,
            pitch_range: 0,
            #[cfg(feature = "audition")]
            mark: _mark,
        }
    }

    #[doc(hidden)]
    pub const fn with_pitch_range(self, pitch_range: u8) -> Self {
        Self { pitch_range, ..self }
    }

    /// The most that a game can have.
    pub const LIMIT: usize = 1024;
    /// The most that `pitch_range` can be.
    pub const WIDEST_PITCH_RANGE: u8 = 24;
    /// The priority of a jingle, which is above any effect's own.
    pub const JINGLE_PRIORITY: u8 = 100;
}

/// A moment in a piece of music, such as `marker::boss::CHORUS`.
///
/// ```
/// # woods::game!();
/// async fn dance(script: Script<Woods>) {
///     script.play_music(music::WOODS);
///     script.wait_for_marker(marker::woods::BEAT).await;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marker {
    /// The piece.
    pub music: Music,
    /// The time from its start.
    pub at: u32,
    /// The time after which the marker comes again, or zero.
    pub every: u32,
}

impl Marker {
    /// One engine frame, in the units of those times.
    pub const FRAME: u32 = 1024;
}
