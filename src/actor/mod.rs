//! Actors: everything in a level that moves, animates or collides.

mod animation;
mod attack;
mod body;
mod cursor;
mod fitted;
mod guise;
mod kind;
mod latch;
mod lifecycle;
mod me;
mod pool;
mod query;
mod sharing;
mod slots;
mod timer;
mod turning;
mod ways;

use core::hash::Hash;

pub use attack::Attack;
pub(crate) use body::Life;
pub use body::{Body, Facing, Ground, Look, Side};
pub use fitted::FittedKind;
pub(crate) use guise::Guise;
pub use kind::Kind;
pub(crate) use kind::Role;
pub use latch::Latch;
pub(crate) use latch::{ANY_LEVEL_TIMER, ANY_PUSH, ANY_SCRIPT, ANY_SCROLL, ANY_STRIKE};
pub(crate) use lifecycle::Arrival;
pub use me::Me;
pub(crate) use me::{with_actor, with_actor_apart};
pub(crate) use pool::{ActivePool, Claim, keep};
pub(crate) use sharing::{Anyone, MOST_TYPES, has_own_update, own_or_shared};
pub use sharing::{Large, Sharing, is_large};
pub use slots::Handle;
pub(crate) use slots::{HAS_ONE_WORLD, RollCall, Slot, SlotId, SlotMemory, count_world};
pub use ways::Ways;

use crate::Point;
use crate::asset::{Block, Cue, Event, Surface};
use crate::cast::Enlisted;
use crate::needs::{self, Answer};

/// A type of actor: its variables, its [`Kind`], and the hooks that it wants.
///
/// The variables are the type's own fields. They survive dormancy, and an actor placed in a map starts with
/// their defaults. A hook that a type leaves out costs nothing, nor does the test that would lead to it.
/// Hooks are listed in the order that a tick runs them. None runs for an actor that has been destroyed.
///
/// A hook whose type is from [`needs`] runs only for some kinds, and does not compile for the others. Write it with no
/// return type, or with the `bool` or `Surface` that it names.
///
/// ```
/// # woods::game!(Beetle);
/// #[derive(Default, Hash)]
/// struct Beetle {
///     hits: u8,
/// }
///
/// impl Actor for Beetle {
///     const KIND: Kind = Kind::walker(fx!(0.5)).body(-6, -12, 12, 12).timer(120);
///
///     fn on_timer(me: &mut Me<Self>) {
///         me.jump(fx!(3));
///     }
///
///     fn on_projectile_collision(me: &mut Me<Self>, projectile: Handle) {
///         me.world.destroy(projectile);
///         me.state().hits += 1;
///         if me.state().hits == 3 {
///             me.destroy();
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Actor: Enlisted + Default + Hash {
    /// How the engine moves, draws and recycles it.
    const KIND: Kind;

    /// It has become active for the first time, or has changed into this type.
    fn on_spawn(me: &mut Me<Self>) {}

    /// Whether it may attack now that its cooldown is over. Check ammunition or range here.
    fn can_attack(me: &mut Me<Self>) -> needs::Attack<Self, bool> {
        Answer::of(true)
    }

    /// It has attacked, and this is its projectile, if the attack has one and there was room.
    fn on_attack(me: &mut Me<Self>, projectile: Option<Handle>) -> needs::Attack<Self> {
        Answer::of(())
    }

    /// Its body is in a cell that has a block. Runs on each tick, row by row.
    fn on_block_overlap(me: &mut Me<Self>, cell: Point, block: Block) -> needs::TouchesBlocks<Self> {
        Answer::of(())
    }

    /// This player's body has entered a named event rectangle.
    fn on_event_enter(me: &mut Me<Self>, event: Event) -> needs::Player<Self> {
        Answer::of(())
    }

    /// This player's body has left a named event rectangle.
    fn on_event_exit(me: &mut Me<Self>, event: Event) -> needs::Player<Self> {
        Answer::of(())
    }

    /// Runs on every tick, before it moves.
    fn on_tick(me: &mut Me<Self>) {}

    /// Its timer has run out: that of its [kind](Kind::timer), or one that has been [set](Me::set_timer).
    fn on_timer(me: &mut Me<Self>) {}

    /// Moves it. Replace this for a movement of your own, built on [`Me::slide`] or [`Me::fall`].
    #[inline(always)]
    fn on_move(me: &mut Me<Self>) {
        me.move_as_kind();
    }

    /// Its move is about to take it into a cell that has a block, for a kind that [meets blocks](Kind::meets_blocks).
    /// It still has its speed. Returns the surface that it finds there, which is usually the one that is given.
    fn on_block_entry(
        me: &mut Me<Self>,
        cell: Point,
        block: Block,
        surface: Surface,
    ) -> needs::MeetsBlocks<Self, Surface> {
        Answer::of(surface)
    }

    /// That side of it has run into this cell, and its [`Wall`](crate::Wall) response has been applied.
    fn on_wall(me: &mut Me<Self>, side: Side, cell: Point) -> needs::Walls<Self> {
        Answer::of(())
    }

    /// Runs when a platformer's or brawler's button has made it jump.
    fn on_jump(me: &mut Me<Self>) -> needs::Platformer<Self> {
        Answer::of(())
    }

    /// It has come down on the ground, on a [platform](Body::platform), or from a [hop](Me::hop).
    fn on_land(me: &mut Me<Self>) -> needs::Floor<Self> {
        Answer::of(())
    }

    /// This walker's leading foot is over a drop.
    fn on_ledge(me: &mut Me<Self>) -> needs::Walker<Self> {
        Answer::of(())
    }

    /// Its animation has reached a frame with a cue.
    fn on_cue(me: &mut Me<Self>, cue: Cue) {}

    /// An animation that does not repeat has shown its last frame.
    fn on_animation_end(me: &mut Me<Self>) {}

    /// Its position is left of the view. Runs on each such tick.
    fn on_off_left(me: &mut Me<Self>) {}

    /// Its position is right of the view. Runs on each such tick.
    fn on_off_right(me: &mut Me<Self>) {}

    /// Its position is above the view. Runs on each such tick.
    fn on_off_top(me: &mut Me<Self>) {}

    /// Its position is below the view. Runs on each such tick.
    fn on_off_bottom(me: &mut Me<Self>) {}

    /// Its body overlaps a player's. Runs on each such tick.
    fn on_player_collision(me: &mut Me<Self>, player: Handle) -> needs::Body<Self> {
        Answer::of(())
    }

    /// Its body overlaps a projectile's. Runs on each such tick.
    fn on_projectile_collision(me: &mut Me<Self>, projectile: Handle) -> needs::Body<Self> {
        Answer::of(())
    }

    /// Its body overlaps that of an actor in a group that it [meets](Kind::meets). Runs on each such tick.
    fn on_collision(me: &mut Me<Self>, other: Handle) -> needs::Meets<Self> {
        Answer::of(())
    }

    /// Another actor's [strike](Me::strike) has hit it.
    fn on_struck(me: &mut Me<Self>, attacker: Handle, tag: u8) -> needs::Body<Self> {
        Answer::of(())
    }

    /// Its strike has hit another actor.
    fn on_strike(me: &mut Me<Self>, victim: Handle, tag: u8) {}

    /// Its strike has hit a block.
    fn on_strike_block(me: &mut Me<Self>, cell: Point, block: Block) {}
}
