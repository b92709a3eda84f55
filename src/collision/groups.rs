//! Saying who hits whom, beyond players and projectiles.

use crate::actor::{ActivePool, SlotId};
use crate::cast::{Cast, Uses, any};
use crate::{Body, Game, Handle, Kind, World};

/// One of 16 groups that kinds can be in.
///
/// ```
/// # use telson::*;
/// const ENEMIES: Group = Group::new(0);
/// const SLIME: Kind = Kind::walker(fx!(1)).body(-6, -8, 12, 8).group(ENEMIES).meets(ENEMIES);
/// const SPIT: Kind = Kind::traveller(fx!(3)).body(-2, -2, 4, 4).projectile().passes(ENEMIES);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group(u16);

impl Group {
    /// The group with a number from 0 to 15.
    pub const fn new(number: u8) -> Self {
        assert!(number < 16, "groups are numbered from 0 to 15");
        Self(1 << number)
    }
}

/// A bit for each group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Groups {
    pub own: u16,
    pub met: u16,
    passed: u16,
}

impl Groups {
    pub const NONE: Self = Self { own: 0, met: 0, passed: 0 };
}

impl Kind {
    /// Puts it in a group. It can be in several.
    pub const fn group(mut self, group: Group) -> Self {
        self.groups.own |= group.0;
        self
    }

    /// Has it collide with a group's actors, and runs its [`on_collision`](crate::Actor::on_collision) for those.
    pub const fn meets(mut self, group: Group) -> Self {
        self.groups.met |= group.0;
        self
    }

    /// Has it and a group's actors never touch, strike or stop each other.
    pub const fn passes(mut self, group: Group) -> Self {
        self.groups.passed |= group.0;
        self
    }

    const fn is_in(&self, group: Group) -> bool {
        self.groups.own & group.0 != 0
    }

    pub(crate) const fn causes_contacts(&self) -> bool {
        self.role.causes_contacts() || self.groups.met != 0
    }
}

impl<G: Game> World<G> {
    /// Whether an actor's kind is in a group.
    pub fn is_in_group(&self, actor: Handle, group: Group) -> bool {
        self.actors.find(actor).is_some_and(|slot| self.actors.slot(slot).state.kind().is_in(group))
    }

    /// Every active actor whose kind is in a group.
    pub fn actors_in_group(&self, group: Group) -> impl Iterator<Item = (Handle, &Body)> {
        self.actors_whose(move |state| state.kind().is_in(group))
    }
}

impl<G: Game> Uses<G> {
    pub const MEETINGS: bool = any!(kind in G::Cast::KINDS => kind.groups.met != 0);
    const PASSES: bool = any!(kind in G::Cast::KINDS => kind.groups.passed != 0);
}

impl<G: Game> ActivePool<G> {
    #[inline(always)]
    fn either_names(&self, one: SlotId, other: SlotId, named: impl Fn(&Groups) -> u16) -> bool {
        let [one, other] = [&self.slot(one).state.kind().groups, &self.slot(other).state.kind().groups];
        named(one) & other.own != 0 || named(other) & one.own != 0
    }

    #[inline(always)]
    pub(super) fn either_meets(&self, one: SlotId, other: SlotId) -> bool {
        Uses::<G>::MEETINGS && self.either_names(one, other, |groups| groups.met)
    }

    #[inline(always)]
    pub(crate) fn pass_each_other(&self, one: SlotId, other: SlotId) -> bool {
        Uses::<G>::PASSES && self.either_names(one, other, |groups| groups.passed)
    }
}
