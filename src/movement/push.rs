//! Moving an actor for some ticks, on top of its own movement.

use core::hash::{Hash, Hasher};

use crate::actor::ANY_PUSH;
use crate::{Actor, Body, Fx, Me, Vector};

/// A push in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    velocity: Vector,
    ticks: u8,
    manner: Manner,
}

/// Two facts in one byte, so that a body is no larger for them. A push that is not for any kind waits while its actor is
/// of a kind that is not pushable.
#[derive(Clone, Copy, Debug)]
enum Manner {
    Steady,
    SteadyForAnyKind,
    Fading,
    FadingForAnyKind,
}

impl Push {
    pub const NONE: Self = Self::steady(Vector::ZERO, 0);

    pub const fn steady(velocity: Vector, ticks: u8) -> Self {
        Self { velocity, ticks, manner: Manner::Steady }
    }

    pub const fn is_over(&self) -> bool {
        self.ticks == 0
    }

    const fn fading(velocity: Vector, ticks: u8) -> Self {
        Self { velocity, ticks, manner: Manner::Fading }
    }

    #[inline(always)]
    fn for_any_kind(self) -> Self {
        ANY_PUSH.set();
        Self { manner: if self.fades() { Manner::FadingForAnyKind } else { Manner::SteadyForAnyKind }, ..self }
    }

    #[inline(always)]
    fn for_type<A: Actor>(self) -> Self {
        if A::KIND.pushable { self } else { self.for_any_kind() }
    }

    #[inline(always)]
    fn fades(&self) -> bool {
        matches!(self.manner, Manner::Fading | Manner::FadingForAnyKind)
    }

    #[inline(always)]
    fn moves_any_kind(&self) -> bool {
        matches!(self.manner, Manner::SteadyForAnyKind | Manner::FadingForAnyKind)
    }
}

impl Hash for Push {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.velocity, self.ticks, self.fades()).hash(hasher);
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

    /// Ends a push or a knock back.
    #[inline]
    pub fn stop_push(&mut self) {
        self.push = Push::NONE;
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
        let (kind, push) = (self.kind(), &mut self.push);
        if push.ticks > 0 && (kind.pushable || ANY_PUSH.is_set() && push.moves_any_kind()) {
            let velocity = push.velocity;
            push.ticks -= 1;
            if push.fades() {
                let eighth = |speed: Fx| Fx::from_bits(speed.to_bits() / 8);
                push.velocity = velocity - Vector::new(eighth(velocity.x), eighth(velocity.y));
            }
            let coming = self.velocity;
            self.shared().carry(velocity, coming);
        }
    }
}
