//! Code that the actor types of a large game share.
//!
//! The engine's steps are compiled for each type, with its kind folded in. That is quick, but takes about 3 KiB a type.
//! So a large game has them compiled for [`Anyone`] too, a stand-in that looks up the kind and the hooks of the actor
//! in its slot. All types then leave their rarer steps to it, and the later ones their whole update.

use core::marker::PhantomData;

use super::{Actor, FittedKind, Handle, Kind, Latch, Me, Role, Side, with_actor_apart};
use crate::asset::{Block, Cue, Event, Surface};
use crate::cast::{Cast, Enlisted, Uses};
use crate::needs::{self, Answer};
use crate::{Game, Point};

/// The most types that a game can have with nothing shared.
const FEW_TYPES: usize = 16;
pub(crate) const MOST_TYPES: usize = 1024;
/// How many types keep an update of their own in any game, besides the players.
const OWN_PLAIN_UPDATES: usize = 32;
const OWN_PROJECTILE_UPDATES: usize = 16;
/// A locked actor, such as part of a display, is often there on every frame, and its update is short.
const OWN_LOCKED_UPDATES: usize = 16;

/// Whether a game with so many types shares code. Stops the build if they are too many.
pub const fn is_large(types: usize) -> bool {
    assert!(types <= MOST_TYPES, "`telson::game!` can list at most 1,024 actor types");
    types > FEW_TYPES
}

/// The answer of [`is_large`] as a type.
pub struct Large<const IS_LARGE: bool>;

/// Picks each type's [`Enlisted::Shared`].
pub trait Sharing {
    /// That of `A`.
    type Of<A: Actor>: Actor<Game = A::Game>;
}

impl Sharing for Large<false> {
    type Of<A: Actor> = A;
}

impl Sharing for Large<true> {
    type Of<A: Actor> = Anyone<A::Game>;
}

/// The place just past the first `count` kinds that pass a test.
macro_rules! index_after {
    ($count:expr, $kind:ident in $kinds:expr => $test:expr) => {{
        let (mut count, mut index) = ($count, 0);
        while count > 0 && index < $kinds.len() {
            let $kind = &$kinds[index];
            count -= $test as usize;
            index += 1;
        }
        index
    }};
}

impl<G: Game> Uses<G> {
    pub const SHARING: bool = is_large(G::Cast::KINDS.len());

    /// The number of the first plain type that has no update of its own, of the first such projectile, and of the first
    /// locked type that gets none for being locked.
    const FIRST_SHARED: [usize; 3] = [
        index_after!(OWN_PLAIN_UPDATES, kind in G::Cast::KINDS => matches!(kind.role, Role::Plain)),
        index_after!(OWN_PROJECTILE_UPDATES, kind in G::Cast::KINDS => matches!(kind.role, Role::Projectile)),
        index_after!(OWN_LOCKED_UPDATES, kind in G::Cast::KINDS => kind.movement.is_lock()),
    ];
}

pub(crate) const fn has_own_update<A: Actor>() -> bool {
    let [plain, projectile, locked] = Uses::<A::Game>::FIRST_SHARED;
    match A::KIND.role {
        _ if A::KIND.movement.is_lock() && (A::INDEX as usize) < locked => true,
        Role::Plain => A::IS_ANYONE || (A::INDEX as usize) < plain,
        Role::Projectile => (A::INDEX as usize) < projectile,
        Role::Player => true,
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(crate) fn kind(&self) -> &'static FittedKind {
        if const { A::IS_ANYONE } {
            self.world.actors.slot(self.slot).kind
        } else {
            const { &FittedKind::of::<A::Game>(&A::KIND) }
        }
    }

    /// The same actor, for a step that is not inlined: in a large game, all types have one copy of that.
    #[inline(always)]
    pub(crate) fn shared(&mut self) -> Me<'_, A::Shared> {
        Me::new(self.world, self.slot)
    }

    /// Compiles a step once for all who call it.
    #[inline(never)]
    pub(crate) fn apart(mut self, step: impl FnOnce(&mut Self)) {
        step(&mut self);
    }

    #[inline(never)]
    pub(crate) fn apart_with<T>(mut self, step: impl FnOnce(&mut Self, T), argument: T) {
        step(&mut self, argument);
    }
}

/// Inlines a step for a type that has an update of its own. Any other calls the shared copy.
macro_rules! own_or_shared {
    ($me:ident.$step:ident()) => {
        if const { $crate::actor::has_own_update::<A>() } { $me.$step() } else { $me.shared().apart(Me::$step) }
    };
    ($me:ident.$step:ident($argument:expr)) => {
        if const { $crate::actor::has_own_update::<A>() } {
            $me.$step($argument)
        } else {
            $me.shared().apart_with(Me::$step, $argument)
        }
    };
}
pub(crate) use own_or_shared;

/// Stands in for an actor of any type. Only a [`Me`] ever has this type.
#[derive(Default, Hash)]
pub struct Anyone<G>(PhantomData<G>);

impl<G: Game> Enlisted for Anyone<G> {
    type Game = G;
    type Verdicts = needs::AllMet;
    type Shared = Self;
    const INDEX: u16 = u16::MAX;

    fn timer_latch() -> &'static Latch {
        unreachable!("each type has its own")
    }

    fn into_cast(self) -> G::Cast {
        unreachable!("it is never spawned")
    }

    fn of(_: &G::Cast) -> Option<&Self> {
        None
    }

    fn of_mut(_: &mut G::Cast) -> Option<&mut Self> {
        None
    }
}

/// Defines hooks that run those of the actor's own type. Each is compiled only for the types that can come this way.
macro_rules! pass_on {
    ($($hook:ident($($name:ident: $type:ty),*) if $can_come:expr;)+) => {$(
        #[inline]
        fn $hook(me: &mut Me<Self>, $($name: $type),*) {
            with_actor_apart!(me.world, me.slot, |me: A $(, $name: $type)*| {
                if const { $can_come } {
                    A::$hook(me, $($name),*);
                }
            });
        }
    )+};
}

// The hooks for spawns, collisions and strikes are run by type, and never through this.
impl<G: Game> Actor for Anyone<G> {
    const KIND: Kind = Kind::still();

    pass_on! {
        on_attack(projectile: Option<Handle>) if !has_own_update::<A>();
        on_block_overlap(cell: Point, block: Block) if A::KIND.touches_blocks;
        on_event_enter(event: Event) if A::KIND.role.is_player();
        on_event_exit(event: Event) if A::KIND.role.is_player();
        on_tick() if !has_own_update::<A>();
        on_timer() if true;
        on_move() if !has_own_update::<A>();
        on_wall(side: Side, cell: Point) if true;
        on_jump() if !has_own_update::<A>();
        on_land() if true;
        on_ledge() if !has_own_update::<A>();
        on_cue(cue: Cue) if !has_own_update::<A>();
        on_animation_end() if !has_own_update::<A>();
        on_off_left() if !has_own_update::<A>();
        on_off_right() if !has_own_update::<A>();
        on_off_top() if !has_own_update::<A>();
        on_off_bottom() if !has_own_update::<A>();
    }

    #[inline]
    fn can_attack(me: &mut Me<Self>) -> bool {
        with_actor_apart!(me.world, me.slot, |me: A| -> bool {
            if const { has_own_update::<A>() } { true } else { A::can_attack(me).value() }
        })
    }

    #[inline]
    fn on_block_entry(me: &mut Me<Self>, cell: Point, block: Block, surface: Surface) -> Surface {
        with_actor_apart!(me.world, me.slot, |me: A, cell: Point, block: Block, surface: Surface| -> Surface {
            A::on_block_entry(me, cell, block, surface).value()
        })
    }
}
