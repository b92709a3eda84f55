//! The actors to draw, as sprites or as the memory that those are made from.

use core::mem::offset_of;

use super::Sprite;
use crate::actor::Slot;
use crate::cast::Uses;
use crate::{Game, Look, Point, World};

/// The active actors, as a picture needs them.
pub struct Roster<'world, G: Game>(pub(crate) &'world World<G>);

/// Where a [record](Roster::records) has what its sprite is made from.
pub struct Fields {
    /// Its [`Look`].
    pub look: usize,
    /// Its [pose](Sprite::pose), as a `u16`. One with no picture has 0xFFFE or more.
    pub pose: usize,
    /// Its x in the level, as an [`Fx`](crate::Fx).
    pub x: usize,
    /// Its y.
    pub y: usize,
    /// Its `Option<Player>`. A player is [essential](Sprite::essential).
    pub seat: usize,
}

impl<'world, G: Game> Roster<'world, G> {
    /// Whether any can be [essential](Sprite::essential).
    pub const HAS_ESSENTIALS: bool = Uses::<G>::PLAYERS;
    /// Whether the [fields](Self::FIELDS) are all that places a sprite.
    pub const IS_FLAT: bool = !Uses::<G>::HEIGHTS;
    /// For a loop in assembly.
    pub const FIELDS: Fields = Fields {
        look: offset_of!(Slot<G>, body.look),
        pose: offset_of!(Slot<G>, body.playback.pose),
        x: offset_of!(Slot<G>, body.position.x),
        y: offset_of!(Slot<G>, body.position.y),
        seat: offset_of!(Slot<G>, body.seat),
    };

    /// Those that show, nearest first. One that has been destroyed is hidden.
    #[inline(always)]
    pub fn sprites(self) -> impl DoubleEndedIterator<Item = Sprite> + Clone + 'world {
        let (camera, faintest) = (self.camera(), self.faintest());
        self.0
            .actors
            .nearest_first()
            .filter(move |slot| slot.body.look <= faintest)
            .filter_map(move |slot| sprite_of(slot, camera))
    }

    /// The address of each actor's record, farthest first.
    #[inline(always)]
    pub fn records(self) -> &'world [impl Sized] {
        self.0.actors.farthest_first()
    }

    /// The sprite of the record at a place among those, whatever its look.
    #[inline(always)]
    pub fn sprite_at(self, place: usize) -> Option<Sprite> {
        sprite_of(self.0.actors.slot(*self.0.actors.farthest_first().get(place)?), self.camera())
    }

    /// The view's corner.
    #[inline(always)]
    pub fn camera(self) -> Point {
        self.0.camera.position()
    }

    /// The last look that shows in this picture.
    #[inline(always)]
    pub fn faintest(self) -> Look {
        self.0.stage.faintest_look_shown()
    }
}

impl<G: Game> Clone for Roster<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Roster<'_, G> {}

#[inline(always)]
fn sprite_of<G: Game>(slot: &Slot<G>, camera: Point) -> Option<Sprite> {
    let body = &slot.body;
    Some(Sprite {
        picture: body.playback.picture()?,
        position: body.point() - camera - Point::new(0, slot.height()),
        mirrored: body.playback.is_mirrored(),
        essential: Uses::<G>::PLAYERS && body.seat.is_some(),
        shrink: body.shrink,
        identity: core::ptr::from_ref(body).addr() as u16,
    })
}
