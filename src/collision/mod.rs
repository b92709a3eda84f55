//! Bodies touching bodies.

mod melee;
mod passing;

pub(crate) use melee::Strike;
pub(crate) use passing::{Leg, Passings};

use crate::actor::{ActivePool, Role, SlotId, with_actor};
use crate::cast::Uses;
use crate::{Game, Handle, Rect, World};

/// An actor that has a body. The sweep finds its box here in half the time that a visit to its slot takes.
#[derive(Clone, Copy)]
pub(crate) struct Collider {
    /// As of the last test, or all that a fast move has swept since.
    pub area: Rect,
    pub slot: SlotId,
}

/// Pairs that overlap, found in one go so that the search keeps its registers.
type Contacts = heapless::Vec<[SlotId; 2], 32, u16>;

impl<G: Game> ActivePool<G> {
    /// Lists the overlaps among colliders that are sorted by their left edges, from the pair `rest[0]` and
    /// `rest[gap + 1]` on. If `contacts` fills up, returns how many colliders are left and the gap to go on with.
    #[inline(never)]
    fn sweep(&self, rest: &[Collider], gap: usize, contacts: &mut Contacts) -> Option<(usize, usize)> {
        let (mut firsts, mut candidates) = (rest.iter(), rest.get(gap + 1..)?.iter());
        let mut first = firsts.next()?;
        loop {
            let Rect { top, right, bottom, .. } = first.area;
            while let Some(second) = candidates.next().filter(|second| second.area.left < right) {
                if second.area.top < bottom
                    && top < second.area.bottom
                    && self.either_causes_contacts(first.slot, second.slot)
                    && contacts.push([first.slot, second.slot]).is_err()
                {
                    return Some((firsts.len() + 1, firsts.len() - candidates.len() - 1));
                }
            }
            first = firsts.next()?;
            candidates = firsts.clone();
        }
    }

    #[inline(always)]
    fn either_causes_contacts(&self, one: SlotId, other: SlotId) -> bool {
        Uses::<G>::ONLY_CONTACTS || self.slot(one).role.causes_contacts() || self.slot(other).role.causes_contacts()
    }
}

impl<G: Game> World<G> {
    #[inline]
    pub(crate) fn resolve_collisions(&mut self) {
        if Uses::<G>::CONTACTS && self.actors.colliders.len() > 1 {
            self.resolve_each_contact();
        }
    }

    /// Hooks can only add to the end of the list, so its sorted part stays as it is.
    #[inline(never)]
    fn resolve_each_contact(&mut self) {
        self.actors.sort_colliders();
        let sorted = self.actors.colliders.len();
        let mut unswept = Some((sorted, 0));
        while let Some((left, gap)) = unswept {
            let mut contacts = Contacts::new();
            unswept = self.actors.sweep(&self.actors.colliders[sorted - left..sorted], gap, &mut contacts);
            if !self.actors.passings.is_empty() {
                self.actors.drop_passings_from(&mut contacts);
            }
            contacts.iter().for_each(|&[left, right]| self.collide(left, right));
        }
        self.actors.passings.clear();
    }

    /// A plain actor hears before a player, and a player before a projectile: each can still look at the other.
    #[inline(always)]
    fn collide(&mut self, left: SlotId, right: SlotId) {
        let is_reversed = self.actors.slot(right).role < self.actors.slot(left).role;
        let (first, second) = if is_reversed { (right, left) } else { (left, right) };
        let (one, other) = (self.actors.slot(first), self.actors.slot(second));
        let is_own_shot = (other.role == Role::Projectile && other.body.parent == Some(one.handle()))
            || (one.role == Role::Projectile && one.body.parent == Some(other.handle()));
        if one.body.is_touchable::<G>() && other.body.is_touchable::<G>() && !is_own_shot {
            self.touch(first, second);
            self.touch(second, first);
        }
    }

    #[inline]
    fn touch(&mut self, slot: SlotId, by: SlotId) {
        let (other, role) = (self.actors.handle(by), self.actors.slot(by).role);
        with_actor!(self, slot, |me: A, other: Handle, role: Role| {
            match role {
                Role::Player => me.hook(|me| A::on_player_collision(me, other)),
                Role::Projectile => me.hook(|me| A::on_projectile_collision(me, other)),
                Role::Plain => {}
            }
        });
    }
}
