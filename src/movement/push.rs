//! Moving an actor for some ticks, on top of its own movement.

use core::hash::{Hash, Hasher};

use crate::actor::ANY_PUSH;
use crate::{Actor, Body, Fx, Me, Vector};

/// A push in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    velocity: Vector,
    ticks: u8,
    /// Bits, so that a body is no larger for them.
    manner: u8,
}

impl Push {
    pub const NONE: Self = Self::steady(Vector::ZERO, 0);

    const FADES: u8 = 1;
    /// Without this, it waits while the actor is of a kind that is not pushable.
    const MOVES_ANY_KIND: u8 = 2;

    pub const fn steady(velocity: Vector, ticks: u8) -> Self {
        Self { velocity, ticks, manner: 0 }
    }

    const fn fading(velocity: Vector, ticks: u8) -> Self {
        Self { velocity, ticks, manner: Self::FADES }
    }

    #[inline(always)]
    fn for_any_kind(self) -> Self {
        ANY_PUSH.set();
        Self { manner: self.manner | Self::MOVES_ANY_KIND, ..self }
    }

    #[inline(always)]
    fn for_type<A: Actor>(self) -> Self {
        if A::KIND.pushable { self } else { self.for_any_kind() }
    }

    #[inline(always)]
    fn is(&self, manner: u8) -> bool {
        self.manner & manner != 0
    }
}

impl Hash for Push {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.velocity, self.ticks, self.is(Self::FADES)).hash(hasher);
    }
}

impl Body {
    /// Moves it by `velocity` on each of the next `ticks`, on top of its own movement. Walls stop it as its kind says.
    #[inline]
    pub fn push(&mut self, velocity: Vector, ticks: u8) {
        self.push = Push::steady(velocity, ticks).for_any_kind();
    }

    /// A [push](Self::push) that loses an eighth of its speed each tick.
    #[inline]
    pub fn knock_back(&mut self, velocity: Vector, ticks: u8) {
        self.push = Push::fading(velocity, ticks).for_any_kind();
    }
}

impl<A: Actor> Me<'_, A> {
    /// Does what [`Body::push`] does, at no cost to other types if this one is [pushable](crate::Kind::pushable).
    #[inline]
    pub fn push(&mut self, velocity: Vector, ticks: u8) {
        self.push = Push::steady(velocity, ticks).for_type::<A>();
    }

    /// The same for [`Body::knock_back`].
    #[inline]
    pub fn knock_back(&mut self, velocity: Vector, ticks: u8) {
        self.push = Push::fading(velocity, ticks).for_type::<A>();
    }

    #[inline(always)]
    pub(crate) fn apply_push(&mut self) {
        let push = &mut self.push;
        if push.ticks > 0 && (A::KIND.pushable || ANY_PUSH.is_set() && push.is(Push::MOVES_ANY_KIND)) {
            let velocity = push.velocity;
            push.ticks -= 1;
            if push.is(Push::FADES) {
                let eighth = |speed: Fx| Fx::from_bits(speed.to_bits() / 8);
                push.velocity = velocity - Vector::new(eighth(velocity.x), eighth(velocity.y));
            }
            self.slide_out_of_line(velocity);
        }
    }
}
