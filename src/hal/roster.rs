//! The actors to draw, as sprites or as the memory that those are made from.

use core::mem::offset_of;
use core::ops::RangeInclusive;

use super::{Scenery, Sprite, Stratum};
use crate::actor::Slot;
use crate::cast::Uses;
use crate::{Game, Look, Point, Rect, World};

/// The active actors, as a picture needs them.
pub struct Roster<'world, G: Game>(pub(crate) &'world World<G>);

/// Where a [record](Roster::records) has what its sprite is made from.
pub struct Fields {
    /// A `u32` that is its pose while it looks normal, and otherwise over 0xFFFF. That can be so of a normal one too.
    pub plain_pose: usize,
    /// Its [`Look`].
    pub look: usize,
    /// Its [pose](Sprite::pose), as a `u16`. One with no picture has 0xFFFE or more.
    pub pose: usize,
    /// Its x in the level, as an [`Fx`](crate::Fx).
    pub x: usize,
    /// Its y.
    pub y: usize,
    /// Its height above the floor, likewise, if it [can have any](Roster::HAS_HEIGHTS).
    pub height: usize,
    /// Its depth, as an `i16`.
    pub depth: usize,
    /// Its [shrink](Sprite::shrink).
    pub shrink: usize,
    /// Its `Option<Player>`. A player is [essential](Sprite::essential).
    pub seat: usize,
}

impl<'world, G: Game> Roster<'world, G> {
    /// Whether any can be [essential](Sprite::essential).
    pub const HAS_ESSENTIALS: bool = Uses::<G>::PLAYERS;
    /// Whether any can leave the floor.
    pub const HAS_HEIGHTS: bool = Uses::<G>::HEIGHTS;
    /// Whether an x and a y are all that places a sprite.
    pub const IS_FLAT: bool = !Uses::<G>::HEIGHTS && !Uses::<G>::STRATA;
    /// Whether any can be in another [`Stratum`] than most, or any level be dark.
    pub const HAS_STRATA: bool = Uses::<G>::STRATA;
    /// Whether any can be left out during a wipe.
    pub const HAS_CURTAINS: bool = Uses::<G>::STRATA && Uses::<G>::WIPES;
    /// For a loop in assembly.
    pub const FIELDS: Fields = Fields {
        plain_pose: {
            assert!(offset_of!(Slot<G>, body.look) == 1 && offset_of!(Slot<G>, body.playback.pose) == 2);
            0
        },
        look: offset_of!(Slot<G>, body.look),
        pose: offset_of!(Slot<G>, body.playback.pose),
        x: offset_of!(Slot<G>, body.position.x),
        y: offset_of!(Slot<G>, body.position.y),
        height: Slot::<G>::HEIGHT_OFFSET,
        depth: offset_of!(Slot<G>, body.depth),
        shrink: offset_of!(Slot<G>, body.shrink),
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
            .filter_map(move |slot| self.sprite_of(slot, camera))
    }

    /// The lights and shadows among those, farthest first.
    #[inline(always)]
    pub fn shades(self) -> impl Iterator<Item = Sprite> + 'world {
        let records = if Uses::<G>::SHADES { self.0.actors.farthest_first() } else { &[] };
        let slots = records.iter().map(move |&record| self.0.actors.slot(record));
        slots
            .filter(move |slot| slot.guises().is_shade && slot.body.look <= self.faintest())
            .filter_map(move |slot| self.sprite_of(slot, self.camera()))
    }

    /// The depths at which any other actor is [among](Stratum::Among) the tiles.
    #[inline(always)]
    pub fn plain_depths(self) -> RangeInclusive<i16> {
        self.0.scenic().scenery_depth..=self.0.scenic().foreground_depth
    }

    /// While a [curtain](Self::HAS_CURTAINS) is drawn, the cells that an actor has to be in to show.
    #[inline(always)]
    pub fn opening(self) -> Option<Rect> {
        (Self::HAS_CURTAINS && self.0.map.is_wiping()).then(|| self.0.map.opening())
    }

    /// The address of each actor's record, farthest first.
    #[inline(always)]
    pub fn records(self) -> &'world [impl Sized] {
        self.0.actors.farthest_first()
    }

    /// The sprite of the record at a place among those, whatever its look.
    #[inline(always)]
    pub fn sprite_at(self, place: usize) -> Option<Sprite> {
        self.sprite_of(self.0.actors.slot(*self.0.actors.farthest_first().get(place)?), self.camera())
    }

    /// The same, if it shows.
    #[inline(always)]
    pub fn shown_at(self, place: usize) -> Option<Sprite> {
        let slot = self.0.actors.slot(*self.0.actors.farthest_first().get(place)?);
        self.sprite_of(slot, self.camera()).filter(|_| slot.body.look <= self.faintest())
    }

    /// The view's corner.
    #[inline(always)]
    pub fn camera(self) -> Point {
        self.0.shown_camera()
    }

    /// The last look that shows in this picture.
    #[inline(always)]
    pub fn faintest(self) -> Look {
        self.0.stage.faintest_look_shown()
    }

    #[inline(always)]
    fn sprite_of(self, slot: &Slot<G>, camera: Point) -> Option<Sprite> {
        let body = &slot.body;
        Some(Sprite {
            picture: body.playback.picture()?,
            position: body.point() - camera - Point::new(0, slot.height()),
            mirrored: body.playback.is_mirrored(),
            essential: Uses::<G>::PLAYERS && body.seat.is_some(),
            shrink: body.shrink,
            stratum: if Uses::<G>::STRATA { self.stratum_of(slot)? } else { Stratum::Among },
            identity: core::ptr::from_ref(body).addr() as u16,
        })
    }

    /// A wipe's curtain may not be in front of an actor, so one that it has passed is left out.
    #[inline(always)]
    fn stratum_of(self, slot: &Slot<G>) -> Option<Stratum> {
        let (scenic, depth) = (self.0.scenic(), slot.body.depth);
        let stratum = match depth {
            _ if Uses::<G>::SHADES && slot.guises().is_shade => Stratum::Shade,
            _ if depth < scenic.scenery_depth => Stratum::Behind,
            _ if depth > scenic.foreground_depth => Stratum::Before,
            _ => Stratum::Among,
        };
        (!self.0.map.is_curtained(slot.body.point().cell())).then_some(stratum)
    }
}

impl<G: Game> Clone for Roster<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Roster<'_, G> {}
