//! Steps that a kind has not asked for, but that a call has turned out to need.

use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

/// Says that some call has been made. In a game that has no such call nothing ever sets it, so the compiler drops it
/// along with every step that asks it first.
///
/// It is not part of the game's state: a step that it lets through still looks whether the actor has anything to do.
#[doc(hidden)]
pub struct Latch(AtomicBool);

/// Whether a push has been given to an actor that may not be [pushable](crate::Kind::pushable).
pub(crate) static ANY_PUSH: Latch = Latch::new();

/// Whether the timer of an actor of unknown type has been set. Each type has a latch of its own as well.
pub(crate) static ANY_TIMER: Latch = Latch::new();

/// Whether any actor has struck.
pub(crate) static ANY_STRIKE: Latch = Latch::new();

/// Whether any script has been started.
pub(crate) static ANY_SCRIPT: Latch = Latch::new();

/// Whether the camera has been told to scroll by itself.
pub(crate) static ANY_SCROLL: Latch = Latch::new();

/// Whether a level's timer has been set.
pub(crate) static ANY_LEVEL_TIMER: Latch = Latch::new();

impl Latch {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    #[inline(always)]
    pub(crate) fn set(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}
