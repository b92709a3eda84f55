//! How actors move.

mod control;
mod ground;
mod lock;
mod path;
mod push;
mod riding;
mod strays;
mod stride;
mod sweep;
mod walls;

pub use control::Jump;
pub(crate) use ground::Foothold;
pub(crate) use push::Push;
pub use walls::Wall;

use crate::{Actor, Facing, Fx, Ground, Kind, Me, Vector};

/// The move code that a kind runs. [`Kind`]'s constructors describe each.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Movement {
    Still,
    Traveller,
    Walker,
    Wave,
    Path,
    Steered,
    Platformer { launch: Fx, jump: Jump },
    Grid,
    Pointer,
    ParentLock { orbit: Fx },
    CameraLock,
    ParallaxLock { band: u8 },
}

impl Movement {
    pub const fn is_lock(self) -> bool {
        matches!(self, Self::ParentLock { .. } | Self::CameraLock | Self::ParallaxLock { .. })
    }
}

/// What a movement remembers between ticks.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Course {
    /// Ticks to the next corner of a path, 256ths of a pixel to the next cell of a grid, or an orbit's angle.
    progress: u16,
    /// The path being followed, and the corner being approached.
    heading_for: Option<(u8, u8)>,
    /// For each axis of a wave, whether it is speeding up toward the right or the bottom. For a path, the
    /// first says whether it is being followed backwards.
    reversed: [bool; 2],
}

impl Course {
    pub const UNSET: Self = Self { progress: 0, heading_for: None, reversed: [false; 2] };
}

impl Kind {
    pub(crate) const fn moves_at_once(&self) -> bool {
        self.acceleration.x.to_bits() == 0
    }

    pub(crate) const fn falls(&self) -> bool {
        matches!(self.movement, Movement::Walker | Movement::Platformer { .. })
    }

    /// Whether its velocity says where it is going. A change of type can leave any actor with one.
    pub(crate) const fn moves_by_velocity(&self) -> bool {
        !matches!(self.movement, Movement::Still) && !self.movement.is_lock()
    }

    /// The most pixels that its own constants move it along an axis in a tick.
    pub(crate) const fn top_speed(&self) -> u16 {
        let fall_speed = if self.falls() { self.fall_speed } else { Fx::ZERO };
        let speeds = [self.speed.x, self.speed.y, self.back_speed.x, self.back_speed.y, fall_speed];
        let (mut top, mut speeds) = (0, speeds.as_slice());
        while let [speed, others @ ..] = speeds {
            let pixels = speed.to_bits().unsigned_abs().div_ceil(1 << 16) as u16;
            (top, speeds) = (if pixels > top { pixels } else { top }, others);
        }
        top
    }

    /// Its top speed in a direction.
    #[inline(always)]
    pub(crate) fn velocity_toward(&self, facing: Facing) -> Vector {
        let along = |sign: i8, back: Fx, on: Fx| match sign {
            ..0 => -back,
            0 => Fx::ZERO,
            1.. => on,
        };
        Vector::new(along(facing.x, self.back_speed.x, self.speed.x), along(facing.y, self.back_speed.y, self.speed.y))
    }

    /// The velocity of a new actor.
    #[inline]
    pub(crate) fn starting_velocity(&self, facing: Facing) -> Vector {
        let ahead = self.velocity_toward(facing);
        match self.movement {
            Movement::Traveller if self.moves_at_once() => ahead,
            Movement::Walker if self.moves_at_once() => Vector::new(ahead.x, ahead.y.min(Fx::ZERO)),
            // Starting a swing at full speed centres it on the spawn point.
            Movement::Wave if self.acceleration.y != Fx::ZERO => Vector::new(ahead.x, self.speed.y),
            Movement::Wave => ahead,
            _ => Vector::ZERO,
        }
    }
}

impl<A: Actor> Me<'_, A> {
    /// Runs the move code of its kind: what [`on_move`](Actor::on_move) does unless replaced.
    #[inline(always)]
    pub fn move_as_kind(&mut self) {
        match A::KIND.movement {
            Movement::Traveller => self.travel(),
            Movement::Walker => self.walk(),
            Movement::Wave => self.swing(),
            Movement::Path => self.follow_path(),
            Movement::Steered => self.steer(),
            Movement::Platformer { launch, jump } => self.run_and_jump(launch, jump),
            Movement::Grid => self.step_on_grid(),
            Movement::Pointer => self.point_in_view(),
            Movement::ParentLock { orbit } => self.follow_parent(orbit),
            Movement::Still | Movement::CameraLock | Movement::ParallaxLock { .. } => {}
        }
    }

    /// What it does in place of moving while its animation holds it.
    #[inline(always)]
    pub(crate) fn stand_still(&mut self) {
        if A::KIND.falls() {
            self.hook(Self::drop_straight);
        }
    }

    #[inline(never)]
    fn drop_straight(&mut self) {
        let sideways = core::mem::take(&mut self.velocity.x);
        self.fall(A::KIND.gravity);
        // One that accelerates sets off again from rest. A hook may have given it another speed.
        if A::KIND.moves_at_once() && self.velocity.x == Fx::ZERO {
            self.velocity.x = sideways;
        }
    }

    #[inline(always)]
    fn travel(&mut self) {
        if !A::KIND.moves_at_once() {
            self.accelerate_toward(A::KIND.velocity_toward(self.facing));
        }
        self.slide(self.velocity);
    }

    #[inline(always)]
    fn walk(&mut self) {
        if !A::KIND.moves_at_once() {
            self.run_toward(A::KIND.velocity_toward(self.facing).x);
        }
        self.fall(A::KIND.gravity);
        if matches!(self.ground, Ground::Flat | Ground::DropThrough) && self.is_at_ledge() {
            if A::KIND.turns_at_ledges {
                self.velocity.x = -self.velocity.x;
                let back = self.facing.reversed();
                self.turn(back);
            }
            self.hook(A::on_ledge);
        }
    }

    #[inline(always)]
    fn swing(&mut self) {
        let body = &mut **self;
        let [rightward, downward] = &mut body.course.reversed;
        swing_axis(&mut body.velocity.x, rightward, A::KIND.speed.x, A::KIND.acceleration.x);
        swing_axis(&mut body.velocity.y, downward, A::KIND.speed.y, A::KIND.acceleration.y);
        if A::KIND.acceleration.x != Fx::ZERO {
            body.turn(if body.velocity.x < Fx::ZERO { Facing::LEFT } else { Facing::RIGHT });
        }
        self.slide(self.velocity);
    }

    #[inline(always)]
    fn accelerate_toward(&mut self, target: Vector) {
        let Vector { x, y } = self.velocity;
        let rate = A::KIND.acceleration;
        self.velocity = Vector::new(accelerated(x, target.x, rate.x), accelerated(y, target.y, rate.y));
    }

    /// Changes the sideways speed of an actor that can be on the ground or in the air.
    #[inline(always)]
    fn run_toward(&mut self, target: Fx) {
        let in_air = A::KIND.air_acceleration.filter(|_| !self.is_grounded());
        self.velocity.x = accelerated(self.velocity.x, target, in_air.unwrap_or(A::KIND.acceleration.x));
    }

    #[inline(always)]
    pub(crate) fn scroll_with_camera(&mut self) {
        if A::KIND.auto_scrolls {
            self.carry(self.world.camera.scrolled);
        }
    }
}

#[inline(always)]
fn accelerated(speed: Fx, target: Fx, rate: Fx) -> Fx {
    if rate == Fx::ZERO { target } else { speed.approach(target, rate) }
}

#[inline(always)]
fn swing_axis(speed: &mut Fx, rising: &mut bool, limit: Fx, rate: Fx) {
    if rate != Fx::ZERO {
        if speed.abs() >= limit {
            *rising = *speed < Fx::ZERO;
        }
        *speed += if *rising { rate } else { -rate };
    }
}
