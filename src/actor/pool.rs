//! The active actors, and the orders in which they update, draw and collide.

use core::cell::Cell;
use core::hash::{Hash, Hasher};

use super::slots::{Active, Slot, SlotMemory, Slots};
use super::{Arrival, Body, FittedKind, Handle, Life, SlotId};
use crate::asset::List;
use crate::cast::{Cast, Uses};
use crate::collision::{Collider, Passings, Strike};
use crate::{Game, Point};

/// Which slots a new actor may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    Common,
    /// Also those that are kept for what players spawn, so that no crowd can disarm them.
    Reserve,
}

pub(crate) struct ActivePool<G: Game> {
    slots: Slots<G>,
    vacant: Active<G, SlotId>,
    /// Rideable actors first, so that a rider sees where its platform has gone; then by age.
    pub update_order: Active<G, SlotId>,
    pub platform_count: u8,
    /// Farthest first.
    depth_order: Active<G, SlotId>,
    pub depth_is_unsorted: bool,
    /// The actors that have a body, by their left edge as of the last tick.
    pub colliders: Active<G, Collider>,
    pub passings: Passings,
    /// The last actor without a body to have looked for blocks, and where. One with a body keeps its box for that.
    pub last_look: Option<(SlotId, Point)>,
    /// No actor that is locked to something comes later in the update order than so many.
    pub lock_reach: u16,
    /// Whether there may be one that is not shown as it is drawn.
    pub has_guises: bool,
    /// This tick's melee attacks.
    pub strikes: Active<G, Strike>,
    /// Whether some actor is waiting to leave its slot or change its type.
    pub is_unsettled: bool,
}

impl<G: Game> Default for ActivePool<G> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            slots: Default::default(),
            vacant: Default::default(),
            update_order: Default::default(),
            platform_count: 0,
            depth_order: Default::default(),
            depth_is_unsorted: false,
            colliders: Default::default(),
            passings: Passings::new(),
            last_look: None,
            lock_reach: 0,
            has_guises: false,
            strikes: Default::default(),
            is_unsettled: false,
        }
    }
}

impl<G: Game> ActivePool<G> {
    /// Until this has run, the pool has no room.
    #[inline(never)]
    pub fn make_slots(&mut self, memory: &'static SlotMemory<G>) {
        self.vacant.edit().extend(self.slots.make(memory).rev());
    }

    #[inline(always)]
    pub fn slot(&self, slot: SlotId) -> &Slot<G> {
        self.slots.get(slot)
    }

    #[inline(always)]
    pub fn slot_mut(&mut self, slot: SlotId) -> &mut Slot<G> {
        self.slots.get_mut(slot)
    }

    #[inline(always)]
    pub fn handle(&self, slot: SlotId) -> Handle {
        self.slot(slot).handle()
    }

    /// The slot of a living actor.
    #[inline(always)]
    pub fn find(&self, handle: Handle) -> Option<SlotId> {
        self.slots.find(handle)
    }

    #[inline(always)]
    pub fn nearest_first(&self) -> impl DoubleEndedIterator<Item = &Slot<G>> + Clone {
        self.depth_order.iter().rev().map(|&slot| self.slot(slot))
    }

    #[inline(always)]
    pub fn farthest_first(&self) -> &[SlotId] {
        &self.depth_order
    }

    pub fn for_each_body(&mut self, mut work: impl FnMut(&mut Body)) {
        self.update_order.iter().for_each(|&slot| work(&mut self.slots.get_mut(slot).body));
    }

    /// Whether there is a slot besides the players' reserve.
    pub fn has_room(&self) -> bool {
        self.vacant.len() > G::CAPACITIES.reserve
    }

    /// Adds an actor, if there is room. Every list has as much as the slots do.
    #[inline(always)]
    pub fn insert(&mut self, arrival: Arrival<G>, kind: &'static FittedKind, claim: Claim) -> Option<SlotId> {
        if G::CAPACITIES.reserve != 0 && claim == Claim::Common && !self.has_room() {
            return None;
        }
        let slot = self.vacant.edit().pop()?;
        let taken = self.slot_mut(slot);
        taken.state = arrival.state;
        taken.body.enliven(kind, arrival.position, arrival.facing);
        let _ = self.update_order.edit().push(slot);
        let is_covered = self.depth_order.last().is_some_and(|&nearest| self.slot(nearest).body.depth > kind.depth);
        let _ = self.depth_order.edit().push(slot);
        if is_covered {
            let slots = &self.slots;
            sink_last(&mut self.depth_order, kind.depth, |&slot| slots.get(slot).body.depth);
        }
        self.enrol(slot, kind);
        Some(slot)
    }

    /// Enters an actor in the lists that depend on its kind.
    #[inline]
    pub fn enrol(&mut self, slot: SlotId, kind: &'static FittedKind) {
        self.slot_mut(slot).role = kind.role;
        if Uses::<G>::SHARING {
            self.slot_mut(slot).kind = kind;
        }
        if kind.has_body {
            if let [lone] = &mut *self.colliders {
                // With nothing to test it against, its box has not been kept up.
                lone.area = self.slots.get(lone.slot).body.recorded;
            }
            let area = self.slot(slot).body.recorded;
            let _ = self.colliders.edit().push(Collider { area, slot });
        }
        self.is_unsettled |= Uses::<G>::PLATFORMS && kind.rideable;
        if Uses::<G>::LOCKS && kind.movement.is_lock() {
            self.lock_reach = u16::MAX;
        }
    }

    /// Drops vacated slots from the lists, and frees them for reuse.
    pub fn tidy(&mut self) {
        let Self { slots, vacant, update_order, depth_order, colliders, .. } = self;
        let is_used = |slot| slots.get(slot).body.life != Life::Vacant;
        keep(update_order.edit(), |slot| is_used(slot) || vacant.edit().push(slot).is_err());
        keep(depth_order.edit(), is_used);
        keep(colliders.edit(), |collider| is_used(collider.slot));
    }

    pub fn move_platforms_first(&mut self) {
        if Uses::<G>::LOCKS && self.lock_reach != 0 {
            self.lock_reach = u16::MAX;
        }
        let slots = &self.slots;
        let is_platform = |slot| slots.get(slot).state.kind().rideable;
        sort_nearly_sorted(&mut self.update_order, |_| {}, |&slot| !is_platform(slot));
        self.platform_count = self.update_order.iter().take_while(|&&slot| is_platform(slot)).count() as u8;
    }

    #[inline]
    pub fn sort_by_depth_if_flagged(&mut self) {
        if self.depth_is_unsorted {
            self.depth_is_unsorted = false;
            let slots = &self.slots;
            sort_nearly_sorted(&mut self.depth_order, |_| {}, |&slot| slots.get(slot).body.depth);
        }
    }

    #[inline]
    pub fn sort_hulls(&mut self) {
        let slots = &self.slots;
        let refresh = |collider: &mut Collider| collider.area = slots.get(collider.slot).body.hull::<G>();
        sort_nearly_sorted(&mut self.colliders, refresh, |collider| collider.area.left);
    }

    /// Until the next test, a collider says where its body began the tick.
    #[inline]
    pub fn forget_hulls(&mut self) {
        let slots = &self.slots;
        self.colliders.iter_mut().for_each(|collider| collider.area = slots.get(collider.slot).body.recorded);
    }
}

impl<G: Game> Hash for ActivePool<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (&updated, &drawn) in self.update_order.iter().zip(self.depth_order.iter()) {
            let slot = self.slot(updated);
            (slot.handle(), self.handle(drawn), &slot.body, &slot.state).hash(hasher);
            slot.hop.as_ref().iter().for_each(|hop| hop.hash(hasher));
            slot.quest.as_ref().iter().for_each(|quest| quest.hash(hasher));
        }
    }
}

/// `retain` in half the cycles, since nothing needs dropping.
#[inline(always)]
pub(crate) fn keep<T: Copy>(slots: &mut heapless::VecView<T, u16>, mut is_kept: impl FnMut(T) -> bool) {
    let cells = Cell::from_mut(&mut **slots).as_slice_of_cells();
    let staying = cells.iter().map(Cell::get).filter(|&slot| is_kept(slot));
    let kept = staying.zip(cells).map(|(slot, place)| place.set(slot)).count();
    slots.truncate(kept);
}

/// A stable insertion sort, which refreshes each item first: one comparison each when the last tick's order holds.
#[inline]
fn sort_nearly_sorted<T: Copy, K: Ord + Copy>(
    items: &mut [T],
    refresh: impl Fn(&mut T),
    key_of: impl Fn(&T) -> K + Copy,
) {
    let Some(first) = items.first_mut() else { return };
    refresh(first);
    let mut greatest = key_of(first);
    for place in 1..items.len() {
        refresh(&mut items[place]);
        let key = key_of(&items[place]);
        if key < greatest {
            sink_last(&mut items[..place + 1], key, key_of);
        } else {
            greatest = key;
        }
    }
}

/// Moves the last item, which has `key`, back past those with a greater one.
#[inline(always)]
fn sink_last<T: Copy, K: Ord>(items: &mut [T], key: K, key_of: impl Fn(&T) -> K) {
    let Some((mut hole, earlier)) = items.split_last_mut() else { return };
    let sinking = *hole;
    for item in earlier.iter_mut().rev().take_while(|item| key_of(item) > key) {
        *hole = *item;
        hole = item;
    }
    *hole = sinking;
}
