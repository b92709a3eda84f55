//! What the engine keeps for every active actor.

use core::hash::{Hash, Hasher};

use super::animation::Playback;
use super::{Handle, Kind};
use crate::movement::{Course, Foothold, Push};
use crate::{Fx, Game, Player, Point, Rect, Vector};

/// One side of a rectangle.
///
/// ```
/// # use telson::*;
/// const BALL: Kind = Kind::traveller(fx!(2)).walls(Wall::Bounce).wall(Side::Bottom, Wall::Ignore);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward smaller x.
    Left,
    /// Toward greater x.
    Right,
    /// Toward smaller y.
    Top,
    /// Toward greater y.
    Bottom,
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
}

/// One of eight directions.
///
/// ```
/// # use telson::*;
/// let toward = Facing::toward(Point::new(-30, 0)).unwrap();
/// assert_eq!((toward, toward.reversed().step()), (Facing::LEFT, Point::new(1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facing {
    pub(crate) x: i8,
    pub(crate) y: i8,
}

impl Facing {
    /// Left.
    pub const LEFT: Self = Self { x: -1, y: 0 };
    /// Right.
    pub const RIGHT: Self = Self { x: 1, y: 0 };
    /// Up.
    pub const UP: Self = Self { x: 0, y: -1 };
    /// Down.
    pub const DOWN: Self = Self { x: 0, y: 1 };

    /// Up and left.
    pub const UP_LEFT: Self = Self { x: -1, y: -1 };
    /// Up and right.
    pub const UP_RIGHT: Self = Self { x: 1, y: -1 };
    /// Down and left.
    pub const DOWN_LEFT: Self = Self { x: -1, y: 1 };
    /// Down and right.
    pub const DOWN_RIGHT: Self = Self { x: 1, y: 1 };

    /// The direction with the signs of `offset`, unless both are zero.
    pub const fn toward(offset: Point) -> Option<Self> {
        match (offset.x.signum(), offset.y.signum()) {
            (0, 0) => None,
            (x, y) => Some(Self { x: x as i8, y: y as i8 }),
        }
    }

    /// The one of left, right, up and down that is nearest to `offset`, unless that is zero.
    ///
    /// ```
    /// # use telson::*;
    /// assert_eq!(Facing::squarely_toward(Point::new(5, -30)), Some(Facing::UP));
    /// ```
    pub const fn squarely_toward(offset: Point) -> Option<Self> {
        let is_sideways = offset.x.unsigned_abs() >= offset.y.unsigned_abs();
        Self::toward(if is_sideways { Point::new(offset.x, 0) } else { Point::new(0, offset.y) })
    }

    /// A velocity this way, with `speed` on each axis that it has.
    ///
    /// ```
    /// # use telson::*;
    /// assert_eq!(Facing::UP_RIGHT.velocity(fx!(2)), Vector::new(fx!(2), fx!(-2)));
    /// ```
    pub fn velocity(self, speed: Fx) -> Vector {
        self.times(Vector::new(speed, speed))
    }

    /// -1, 0 or 1 on each axis.
    pub const fn step(self) -> Point {
        Point::new(self.x as i16, self.y as i16)
    }

    /// The opposite direction.
    pub const fn reversed(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }

    /// Its place in a square of three by three, row by row.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.y + self.y + self.y + self.x + 4) as u8 as usize
    }

    /// Both axes in one byte, for a dormant actor.
    pub(crate) const fn packed(self) -> u8 {
        (self.x << 4 | self.y & 15) as u8
    }

    pub(crate) const fn unpacked(byte: u8) -> Self {
        Self { x: byte as i8 >> 4, y: (byte << 4) as i8 >> 4 }
    }

    /// `speed` on each axis that this direction has, with its sign.
    #[inline]
    pub(crate) fn times(self, speed: Vector) -> Vector {
        Vector::new(speed.x.signed_as(self.x.into()), speed.y.signed_as(self.y.into()))
    }
}

/// What an actor stands on.
///
/// ```
/// # use telson::*;
/// fn is_sliding(fox: &Body) -> bool {
///     fox.ground() == Ground::Slope && fox.velocity.x != Fx::ZERO
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Nothing.
    Air,
    /// A solid or one-way cell.
    Flat,
    /// Only drop-through cells.
    DropThrough,
    /// A slope.
    Slope,
    /// A [rideable](Kind::rideable) actor.
    Platform,
    /// Terrain that it [climbs](Kind::climbs).
    Ladder,
}

/// Whether an actor is drawn.
///
/// ```
/// # use telson::*;
/// fn vanish(ghost: &mut Body) {
///     ghost.look = Look::Hidden;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Always.
    Normal,
    /// Half of the time.
    Blinking,
    /// Never.
    Hidden,
}

/// Changes to the pool wait for the end of the tick, so that hooks never see a slot change under them.
///
/// The sign tells the living from the rest, which is the 68000's quickest test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i8)]
pub(crate) enum Life {
    Active = 0,
    /// Far from the view, and about to go dormant if there is room.
    Drowsy = 1,
    Destroyed = -1,
    Vacant = -2,
}

/// An active actor's place, speed and looks. A [`Me`](super::Me) gives access to its own.
///
/// ```
/// # woods::game!();
/// fn hurt(fox: &mut Body, from: Point) {
///     let away = if fox.point().x < from.x { fx!(-3) } else { fx!(3) };
///     fox.knock_back(Vector::new(away, Fx::ZERO), 12);
///     (fox.look, fox.tangible) = (Look::Blinking, false);
///     fox.play(art::fox::IDLE);
///     fox.set_timer(60);
/// }
/// ```
// The first long word is all that drawing tests, and those fields that start as zeros are in one run.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Body {
    pub(crate) life: Life,
    /// Whether it is drawn.
    pub look: Look,
    pub(crate) playback: Playback,
    /// Where it is in the level.
    pub position: Vector,
    /// Where it will go dormant, if it [recycles to its origin](Kind::recycle_to_origin). At first, where it spawned.
    pub origin: Point,
    /// For a locked actor, its distance from what it is locked to.
    pub offset: Point,
    /// Its box at the end of its last update.
    pub(crate) recorded: Rect,
    pub(crate) facing: Facing,
    pub(crate) origin_facing: Facing,
    pub(crate) depth: i16,
    pub(crate) timer: u16,
    /// How far it moves each tick.
    pub velocity: Vector,
    /// The actor that it belongs to.
    pub parent: Option<Handle>,
    pub(crate) platform: Option<Handle>,
    pub(crate) foothold: Foothold,
    /// An area around it that is known to have no blocks.
    pub(crate) clearing: Rect,
    /// For a rideable actor, how far its box last moved.
    pub(crate) moved: Point,
    pub(crate) cooldown: u16,
    pub(crate) push: Push,
    pub(crate) course: Course,
    pub(crate) ground: Ground,
    /// How many 256ths smaller it is drawn, on a machine that can do that: the NeoGeo. Its body stays as it is.
    pub shrink: u8,
    /// Whether other actors and strikes can touch it.
    pub tangible: bool,
    /// Whether a player reacts to its pad.
    pub obeys_pad: bool,
    pub(crate) seat: Option<Player>,
}

/// The order is part of what `state=` means, so it does not follow the layout.
impl Hash for Body {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        macro_rules! hash_all {
            ($($field:ident)+) => {
                let Self { $($field),+ } = self;
                $($field.hash(hasher);)+
            };
        }
        hash_all! {
            position velocity origin offset look shrink tangible obeys_pad parent life facing origin_facing ground
            foothold clearing platform seat recorded moved depth timer cooldown playback push course
        }
    }
}

impl Body {
    /// What a slot holds before its first actor. New actors have all of it that [`enliven`](Self::enliven) leaves.
    #[inline(always)]
    pub(crate) fn vacant() -> Self {
        let nowhere = Facing { x: 0, y: 0 };
        Self {
            life: Life::Vacant,
            look: Look::Normal,
            playback: Playback::new(None, false),
            position: Vector::ZERO,
            velocity: Vector::ZERO,
            origin: Point::ZERO,
            offset: Point::ZERO,
            recorded: Rect::EMPTY,
            facing: nowhere,
            origin_facing: nowhere,
            depth: 0,
            timer: 0,
            parent: None,
            platform: None,
            foothold: Foothold::NONE,
            clearing: Rect::EMPTY,
            moved: Point::ZERO,
            cooldown: 0,
            push: Push::NONE,
            course: Course::UNSET,
            ground: Ground::Air,
            shrink: 0,
            tangible: true,
            obeys_pad: true,
            seat: None,
        }
    }

    /// Makes it [vacant](Self::vacant) again, in all that the next actor will not set.
    #[inline(always)]
    pub(crate) fn vacate(&mut self) {
        let Self { position, origin, offset, recorded, facing, origin_facing, depth, timer, .. } = *self;
        let (playback, rest) = (self.playback.clone(), Self::vacant());
        *self = Self { playback, position, origin, offset, recorded, facing, origin_facing, depth, timer, ..rest };
    }

    /// Makes a vacant body that of a new actor.
    #[inline(always)]
    pub(crate) fn enliven(&mut self, kind: &Kind, position: Point, facing: Facing) {
        (self.life, self.depth, self.timer) = (Life::Active, kind.depth, kind.timer);
        (self.position, self.origin, self.offset) = (position.into(), position, position);
        (self.facing, self.origin_facing) = (facing, facing);
        self.playback = Playback::new(kind.idle, facing.x < 0 && kind.mirrors);
        self.recorded = kind.body.moved(position);
        if kind.moves_by_velocity() {
            self.velocity = kind.starting_velocity(facing);
        }
    }

    /// The pixel that it is at.
    #[inline]
    pub fn point(&self) -> Point {
        self.position.floor()
    }

    /// Its body's box in the level, as it was at the end of its last update.
    #[inline]
    pub fn area(&self) -> Rect {
        self.recorded
    }

    /// The way that it faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// What it stands on.
    pub fn ground(&self) -> Ground {
        self.ground
    }

    /// Whether it stands on anything.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground != Ground::Air
    }

    /// The actor that it stands on.
    pub fn platform(&self) -> Option<Handle> {
        self.platform
    }

    /// Which player it is.
    pub fn player(&self) -> Option<Player> {
        self.seat
    }

    /// Its place in the drawing order.
    pub fn depth(&self) -> i16 {
        self.depth
    }

    /// Sends it upward.
    pub fn jump(&mut self, speed: Fx) {
        self.velocity.y = -speed;
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.life as i8 >= 0
    }

    #[inline]
    pub(crate) fn is_touchable<G: Game>(&self) -> bool {
        self.tangible && self.is_alive() && !self.playback.is_intangible::<G>()
    }

    #[inline]
    pub(crate) fn turn(&mut self, facing: Facing) {
        self.facing = facing;
        self.playback.set_mirrored(facing.x < 0);
    }

    /// A rectangle given for an actor at the origin facing right, placed and turned as this one is.
    #[inline]
    pub(crate) fn placed(&self, local: Rect) -> Rect {
        (if self.playback.is_mirrored() { local.mirrored() } else { local }).moved(self.point())
    }
}
