//! Art that is drawn from behind, from the side and from the front.

use crate::{Animation, Body, Facing};

/// One action of an actor that is seen from above, in an animation for each way that it can face.
///
/// ```
/// # woods::game!();
/// fn swing(me: &mut Me<Fox>, swings: &Ways) {
///     me.play_facing(swings);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Ways {
    /// For facing straight up.
    pub up: &'static Animation,
    /// For all but the other two. It is mirrored to the left.
    pub side: &'static Animation,
    /// For facing straight down.
    pub down: &'static Animation,
}

impl Ways {
    /// The one for a facing.
    pub fn toward(&self, facing: Facing) -> &'static Animation {
        match facing {
            Facing::UP => self.up,
            Facing::DOWN => self.down,
            _ => self.side,
        }
    }

    /// What [`Kind::animations_by_facing`](crate::Kind::animations_by_facing) takes.
    pub const fn lists(at_rest: Self, moving: Self) -> [[&'static Animation; 9]; 2] {
        [at_rest.list(), moving.list()]
    }

    const fn list(self) -> [&'static Animation; 9] {
        let Self { up, side, down } = self;
        [side, up, side, side, side, side, side, down, side]
    }
}

impl Body {
    /// [Plays](Self::play) the animation for the way that it faces.
    pub fn play_facing(&mut self, ways: &Ways) {
        self.play(ways.toward(self.facing));
    }
}
