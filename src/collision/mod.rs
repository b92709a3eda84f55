//! Bodies touching bodies.

mod crossing;
mod groups;
mod melee;
mod overlaps;
mod passing;
mod shapes;

pub use groups::Group;
pub(crate) use groups::Groups;
pub(crate) use melee::Strike;
pub(crate) use passing::{Leg, Passings};

use crate::actor::{ActivePool, Role, SlotId, with_actor_apart};
use crate::cast::{Cast, Uses};
use crate::{Game, Handle, Rect, World};

/// An actor that has a body. The sweep finds its box here in half the time that a visit to its slot takes.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Collider {
    pub slot: SlotId,
    /// As of the last test, or all that a fast move has swept since.
    pub area: Rect,
}

/// Pairs that overlap, found in one go so that the search keeps its registers.
type Contacts = heapless::Vec<[SlotId; 2], 32, u16>;

impl<G: Game> ActivePool<G> {
    #[inline(always)]
    fn sort_colliders(&mut self) {
        #[cfg(target_arch = "m68k")]
        if !Uses::<G>::SHAPES {
            return overlaps::refresh_and_sort::<G>(&mut self.colliders);
        }
        self.sort_hulls();
    }

    #[inline(always)]
    fn either_causes_contacts(&self, one: SlotId, other: SlotId) -> bool {
        self.slot(one).role.causes_contacts()
            || self.slot(other).role.causes_contacts()
            || self.either_meets(one, other)
    }

    #[inline(always)]
    fn can_touch(&self, one: SlotId, other: SlotId) -> bool {
        if self.pass_each_other(one, other) || !self.are_level(one, other) {
            return false;
        }
        let (one, other) = (self.slot(one), self.slot(other));
        let is_own_shot = (other.role == Role::Projectile && other.body.parent == Some(one.handle()))
            || (one.role == Role::Projectile && one.body.parent == Some(other.handle()));
        one.body.is_touchable::<G>() && other.body.is_touchable::<G>() && !is_own_shot
    }
}

impl<G: Game> World<G> {
    #[inline]
    pub(crate) fn resolve_collisions(&mut self) {
        if Uses::<G>::CONTACTS && self.actors.colliders.len() > 1 {
            self.resolve_each_contact();
        }
    }

    #[inline(never)]
    fn resolve_each_contact(&mut self) {
        self.resolve_crossings();
        self.actors.sort_colliders();
        if let Some(first) = overlaps::Pair::first_near(&self.actors.colliders) {
            self.resolve_contacts_from(first);
        }
        self.actors.passings.clear();
        if Uses::<G>::SHAPES {
            self.actors.forget_hulls();
        }
    }

    /// Hooks can only add to the end of the list, so its sorted part stays as it is.
    #[inline(always)]
    fn resolve_contacts_from(&mut self, first: overlaps::Pair) {
        let (sorted, mut unswept) = (self.actors.colliders.len(), Some(first));
        while let Some(pair) = unswept {
            let mut contacts = Contacts::new();
            unswept = overlaps::sweep(&self.actors.colliders[..sorted], pair, &mut contacts);
            if contacts.is_empty() {
                break;
            }
            if !Uses::<G>::ONLY_CONTACTS {
                crate::actor::keep(&mut contacts, |[left, right]| self.actors.either_causes_contacts(left, right));
            }
            if !self.actors.passings.is_empty() {
                self.actors.drop_passings_from(&mut contacts);
            }
            if Uses::<G>::SHAPES {
                contacts.retain(|&[left, right]| self.actors.shapes_touch(left, right));
            }
            contacts.iter().for_each(|&[left, right]| self.collide(left, right));
        }
    }

    /// A plain actor hears before a player, and a player before a projectile: each can still look at the other.
    #[inline(always)]
    fn collide(&mut self, left: SlotId, right: SlotId) {
        let is_reversed = self.actors.slot(right).role < self.actors.slot(left).role;
        let (first, second) = if is_reversed { (right, left) } else { (left, right) };
        if self.actors.can_touch(first, second) {
            self.touch(first, second);
            self.touch(second, first);
        }
    }

    #[inline]
    fn touch(&mut self, slot: SlotId, by: SlotId) {
        let (other, role) = (self.actors.handle(by), self.actors.slot(by).role);
        let groups = if Uses::<G>::MEETINGS { self.actors.slot(by).state.kind().groups.own } else { 0 };
        with_actor_apart!(self, slot, |me: A, other: Handle, role: Role, groups: u16| {
            if A::KIND.groups.met & groups != 0 {
                me.hook(|me| A::on_collision(me, other));
            }
            match role {
                Role::Player => me.hook(|me| A::on_player_collision(me, other)),
                Role::Projectile => me.hook(|me| A::on_projectile_collision(me, other)),
                Role::Plain => {}
            }
        });
    }
}
