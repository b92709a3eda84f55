//! The memory that active actors live in.
//!
//! Finding a slot by its number takes a 68000 about 120 cycles for the
//! multiplication and the bounds check, and a frame finds each actor's at least five times. So a slot goes by its address.
//!
//! A hook could swap its world for another, and the ids in use would then be the wrong world's. So a 68000's program
//! may have only one world. Elsewhere, as in tests, it may have many, and every access is checked.
#![allow(unsafe_code)]

use core::cell::RefCell;
use core::num::NonZeroU32;
use core::ptr::NonNull;

use super::{ActivePool, Body, FittedKind, Guise, Latch, Role};
use crate::Game;
use crate::asset::{Array, List};
use crate::cast::{Cast, Setup};
use crate::level::Badge;
use crate::movement::{Hop, Quest};

pub(crate) const HAS_ONE_WORLD: bool = cfg!(target_arch = "m68k");

pub(super) type Active<G, T> = <G as Setup>::Active<T>;

/// Names one active actor. Once that actor is destroyed or goes dormant, the handle finds nothing.
///
/// ```
/// # woods::game!();
/// fn distance(world: &World<Woods>, one: Handle, other: Handle) -> Option<i16> {
///     Some((world.body(one)?.point() - world.body(other)?.point()).length())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(NonZeroU32);

impl Handle {
    /// A handle is its slot's number, plus this for each actor that has had the slot.
    const GENERATION: NonZeroU32 = NonZeroU32::new(1 << 16).unwrap();

    const fn first_of(number: u16) -> Self {
        Self(Self::GENERATION.saturating_add(number as u32))
    }

    const fn number(self) -> u16 {
        self.0.get() as u16
    }

    fn successor(self) -> Self {
        self.0.checked_add(Self::GENERATION.get()).map_or(Self::first_of(self.number()), Self)
    }
}

/// A slot's address. It differs between machines, so it is never hashed.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct SlotId(NonNull<()>);

/// Goes through the actors that are active when it starts, while their hooks add others.
#[derive(Clone)]
pub(crate) struct RollCall {
    place: usize,
    left: u16,
}

impl RollCall {
    #[inline(always)]
    pub fn start<G: Game>(actors: &ActivePool<G>) -> Self {
        Self { place: 0, left: actors.update_order.len() as u16 }
    }

    /// Only the first so many.
    #[inline(always)]
    pub fn up_to(self, most: u16) -> Self {
        Self { left: self.left.min(most), ..self }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    #[inline(always)]
    pub fn next<G: Game>(&mut self, actors: &ActivePool<G>) -> Option<SlotId> {
        check(self.is_over() || self.place < actors.update_order.len());
        // SAFETY: a world's list only shrinks after its roll calls, and the engine runs no frame within a frame.
        let slot = (!self.is_over()).then(|| *unsafe { actors.update_order.get_unchecked(self.place) })?;
        (self.place, self.left) = (self.place + 1, self.left - 1);
        Some(slot)
    }
}

/// The body comes first, since a 68000 reads soonest at no offset.
#[repr(C)]
pub(crate) struct Slot<G: Game> {
    pub body: Body,
    pub role: Role,
    pub state: G::Cast,
    /// What it turns into at the end of the tick.
    pub next_state: Option<G::Cast>,
    pub badge: Badge<G>,
    pub hop: G::IfTall<Hop>,
    pub quest: G::IfSeeking<Quest>,
    pub guise: G::IfGuised<Guise>,
    /// For shared code. It is kept up only in a game that has some.
    pub kind: &'static FittedKind,
    handle: Handle,
}

impl<G: Game> Slot<G> {
    #[inline(always)]
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// Empties it, and returns its actor's variables.
    #[inline(never)]
    pub fn vacate(&mut self) -> G::Cast {
        self.body.vacate();
        (self.next_state, self.handle) = (None, self.handle.successor());
        (self.badge, self.hop, self.quest) = (Badge::default(), Array::of(Hop::default()), Array::of(Quest::default()));
        self.guise = Array::of(Guise::PLAIN);
        core::mem::replace(&mut self.state, G::Cast::default_of(0))
    }
}

/// The memory of a game's slots. It is beside the world, so that it stays where it is whatever is done to that.
pub(crate) struct SlotMemory<G: Game>(RefCell<Active<G, Slot<G>>>);

impl<G: Game> Default for SlotMemory<G> {
    #[inline(always)]
    fn default() -> Self {
        Self(Default::default())
    }
}

/// The only way into that memory. It has no slots until the engine starts, and all of them from then on.
pub(super) struct Slots<G: Game>(NonNull<[Slot<G>]>);

impl<G: Game> Default for Slots<G> {
    #[inline(always)]
    fn default() -> Self {
        Self(NonNull::slice_from_raw_parts(NonNull::dangling(), 0))
    }
}

impl<G: Game> Slots<G> {
    /// Fills the memory with vacant slots, and returns their ids. The memory stays borrowed for good.
    pub fn make(&mut self, memory: &'static SlotMemory<G>) -> impl DoubleEndedIterator<Item = SlotId> {
        let mut slots = core::mem::ManuallyDrop::new(memory.0.borrow_mut());
        for number in 0..Active::<G, Slot<G>>::CAPACITY as u16 {
            let (state, handle) = (G::Cast::default_of(0), Handle::first_of(number));
            let _ = slots.edit().push(Slot {
                body: Body::vacant(),
                kind: state.kind(),
                state,
                next_state: None,
                badge: Badge::default(),
                hop: Array::of(Hop::default()),
                quest: Array::of(Quest::default()),
                guise: Array::of(Guise::PLAIN),
                role: Role::Plain,
                handle,
            });
        }
        self.0 = NonNull::from(&mut ***slots);
        (0..self.0.len() as u16).filter_map(|number| self.id_of(number))
    }

    /// The slot of a living actor.
    #[inline(always)]
    pub fn find(&self, handle: Handle) -> Option<SlotId> {
        self.id_of(handle.number()).filter(|&id| self.get(id).handle == handle && self.get(id).body.is_alive())
    }

    #[inline(always)]
    pub fn get(&self, id: SlotId) -> &Slot<G> {
        check(self.holds(id));
        // SAFETY: the id is from this world's `id_of`, for a slot that stays, and a borrow of `self` stands for one of it.
        unsafe { id.0.cast().as_ref() }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: SlotId) -> &mut Slot<G> {
        check(self.holds(id));
        // SAFETY: as in `get`.
        unsafe { id.0.cast().as_mut() }
    }

    #[inline(always)]
    fn holds(&self, id: SlotId) -> bool {
        id.0.addr().get().wrapping_sub(self.0.addr().get()) < self.0.len() * size_of::<Slot<G>>()
    }

    #[inline(always)]
    fn id_of(&self, number: u16) -> Option<SlotId> {
        // SAFETY: the number is within the slice.
        let id = || SlotId(unsafe { self.0.cast::<Slot<G>>().add(number.into()) }.cast());
        (number < self.0.len() as u16).then(id)
    }
}

/// Comes before the making of each world.
#[inline(never)]
pub(crate) fn count_world() {
    static HAS_WORLD: Latch = Latch::new();
    assert!(!(HAS_ONE_WORLD && HAS_WORLD.is_set()), "a console has only one engine");
    HAS_WORLD.set();
}

#[inline(always)]
fn check(is_this_worlds: bool) {
    assert!(HAS_ONE_WORLD || is_this_worlds, "a world has been swapped for another while its actors were in use");
}
