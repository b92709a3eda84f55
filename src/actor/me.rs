//! An actor's view of itself and its world.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use super::{Actor, Body, Facing, Handle, SlotId};
use crate::movement::Movement;
use crate::{Full, Pad, Point, World};

/// One actor of type `A`, as its hooks see it. It dereferences to the actor's [`Body`].
///
/// ```
/// # woods::game!();
/// fn on_tick(me: &mut Me<Fox>) {
///     if me.pad().pressed(Buttons::C) && me.state().acorns > 0 && me.spawn_child(Acorn, Point::new(8, -12)).is_ok() {
///         me.state().acorns -= 1;
///     }
///     if me.pad().pressed(Buttons::B) {
///         me.strike(Rect::new(4, -16, 12, 8), 0);
///     }
///     if me.world.game.health == 0 {
///         me.morph(Acorn);
///     }
/// }
///
/// /// A movement of its own, which walls stop.
/// fn on_move(me: &mut Me<Fox>) {
///     me.slide(Vector::new(fx!(0.5) * me.pad().x(), Fx::ZERO));
/// }
/// ```
pub struct Me<'world, A: Actor> {
    /// Everything else.
    pub world: &'world mut World<A::Game>,
    pub(crate) slot: SlotId,
    actor: PhantomData<A>,
}

/// Runs `$work`, compiled for each of the game's actor types, on the actor in a slot.
///
/// It stands in for a closure that is generic over the type, so what it captures is listed with types.
macro_rules! with_actor {
    ($world:expr, $slot:expr, |$me:ident: $A:ident $(, $name:ident: $type:ty)*| $(-> $output:ty)? $work:block) => {{
        struct Work<'world, G: $crate::Game> {
            world: &'world mut $crate::World<G>,
            slot: $crate::actor::SlotId,
            $($name: $type,)*
        }

        #[allow(unused_parens)]
        impl<G: $crate::Game> $crate::cast::Visitor<G> for Work<'_, G> {
            type Output = ($($output)?);

            #[inline(always)]
            fn visit<$A: $crate::Actor<Game = G>>(self) -> Self::Output {
                let Self { world, slot, $($name),* } = self;
                let $me = &mut $crate::Me::<$A>::new(world, slot);
                $work
            }
        }

        let (world, slot): (&mut $crate::World<G>, _) = ($world, $slot);
        let tag = $crate::cast::Cast::tag(&world.actors.slot(slot).state);
        <G::Cast as $crate::cast::Cast<G>>::visit(tag, Work { world, slot, $($name),* })
    }};
}
pub(crate) use with_actor;

/// The same for work that runs a hook. In a large game each type's is a function of its own, so that no function grows
/// with the game. The compiler still drops the calls of those that do nothing.
macro_rules! with_actor_apart {
    ($world:expr, $slot:expr, |$me:ident: $A:ident $(, $name:ident: $type:ty)*| $(-> $output:ty)? $work:block) => {{
        #[inline(always)]
        fn work<$A: $crate::Actor>($me: &mut $crate::Me<$A> $(, $name: $type)*) $(-> $output)? $work

        #[inline(never)]
        fn apart<A: $crate::Actor>(mut me: $crate::Me<A> $(, $name: $type)*) $(-> $output)? {
            work(&mut me $(, $name)*)
        }

        $crate::actor::with_actor!($world, $slot, |me: A $(, $name: $type)*| $(-> $output)? {
            if const { $crate::cast::Uses::<G>::SHARING } {
                apart($crate::Me::<A>::new(me.world, me.slot) $(, $name)*)
            } else {
                work(me $(, $name)*)
            }
        })
    }};
}
pub(crate) use with_actor_apart;

impl<'world, A: Actor> Me<'world, A> {
    #[inline(always)]
    pub(crate) fn new(world: &'world mut World<A::Game>, slot: SlotId) -> Self {
        Self { world, slot, actor: PhantomData }
    }

    /// Runs a hook, unless the actor has been destroyed.
    #[inline(always)]
    pub(crate) fn hook<T>(&mut self, hook: impl FnOnce(&mut Me<A>) -> T) {
        if self.is_alive() {
            // A hook that lends this copy to a function does not put the whole update's in memory.
            hook(&mut Me::new(self.world, self.slot));
        }
    }

    /// The same for one that few ticks run, so that its code goes out of their way.
    #[inline(always)]
    pub(crate) fn rare_hook<T>(&mut self, hook: impl FnOnce(&mut Me<A>) -> T) {
        core::hint::cold_path();
        self.hook(hook);
    }

    /// Its own variables.
    #[inline]
    pub fn state(&mut self) -> &mut A {
        A::of_mut(&mut self.world.actors.slot_mut(self.slot).state).expect("types change only between hooks")
    }

    /// Its handle.
    #[inline]
    pub fn handle(&self) -> Handle {
        self.world.actors.handle(self.slot)
    }

    /// This player's pad. Nothing is held for any other actor, or while it does not [obey](Body::obeys_pad).
    #[inline]
    pub fn pad(&self) -> Pad {
        self.seat.filter(|_| self.obeys_pad).map_or_else(Pad::default, |player| self.world.pad(player))
    }

    /// Turns it. A traveller or walker also sets off that way.
    #[inline(always)]
    pub fn face(&mut self, facing: Facing) {
        self.turn(facing);
        let velocity = A::KIND.starting_velocity(facing);
        match A::KIND.movement {
            Movement::Traveller if A::KIND.moves_at_once() => self.velocity = velocity,
            Movement::Walker if A::KIND.moves_at_once() => self.velocity.x = velocity.x,
            _ => {}
        }
    }

    /// Changes its place in the drawing order.
    #[inline]
    pub fn set_depth(&mut self, depth: i16) {
        if core::mem::replace(&mut self.depth, depth) != depth {
            self.world.actors.depth_is_unsorted = true;
        }
    }

    /// Destroys it, as [`World::destroy`] does. The hook that calls this can still use it.
    pub fn destroy(&mut self) {
        self.world.destroy_slot(self.slot);
    }

    /// Turns it into another type at the end of this tick, as [`World::morph`] does.
    pub fn morph<B: Actor<Game = A::Game>>(&mut self, actor: B) {
        self.world.morph(self.handle(), actor);
    }

    /// Spawns a child at `offset` from it, facing the same way. The offset is for a parent that faces right.
    pub fn spawn_child<B: Actor<Game = A::Game>>(&mut self, actor: B, offset: Point) -> Result<Handle, Full> {
        self.world.spawn_child(self.slot, actor.into_cast(), offset)
    }
}

impl<A: Actor> Deref for Me<'_, A> {
    type Target = Body;

    #[inline(always)]
    fn deref(&self) -> &Body {
        &self.world.actors.slot(self.slot).body
    }
}

impl<A: Actor> DerefMut for Me<'_, A> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Body {
        &mut self.world.actors.slot_mut(self.slot).body
    }
}
