//! Putting far actors to sleep, and waking them when the camera comes near.

mod scan;
mod search;
mod sleepers;
mod spawner;
mod wires;

pub(crate) use spawner::Spawner;

use crate::actor::{Arrival, Life, Role, SlotId};
use crate::cast::{Cast, Uses};
use crate::movement::Movement;
use crate::{Actor, Body, Camera, Full, Game, Kind, Look, Me, Rect, World};

/// What happens to an actor that is outside the recycle window and does not show.
///
/// ```
/// # use telson::*;
/// const GUARD: Kind = Kind::walker(fx!(1)).recycle(Recycle::Always).recycle_to_origin();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recycle {
    /// It goes dormant.
    Always,
    /// `Never` for players and locked actors, `Trash` for projectiles and for parent-locked actors whose
    /// parent has gone, and `Always` for the rest.
    Default,
    /// It stays active. It is also active from the start of the level.
    Never,
    /// It is destroyed.
    Trash,
}

/// A kind's recycling mode and flags.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recycling {
    pub mode: Recycle,
    pub after_destroy: bool,
    pub is_lasting: bool,
    pub to_origin: bool,
    pub repeats_spawn_hook: bool,
    pub clears_children: bool,
    pub spawns_at_start: Option<bool>,
}

impl Recycling {
    pub const DEFAULT: Self = Self {
        mode: Recycle::Default,
        after_destroy: false,
        is_lasting: false,
        to_origin: false,
        repeats_spawn_hook: false,
        clears_children: false,
        spawns_at_start: None,
    };
}

impl Kind {
    /// Its mode. `Default` is left only for a parent-locked actor, which depends on its parent.
    pub(crate) const fn recycle_mode(&self) -> Recycle {
        match (self.recycling.mode, self.role, self.movement) {
            (Recycle::Default, Role::Player, _) => Recycle::Never,
            (Recycle::Default, _, Movement::ParentLock { .. }) => Recycle::Default,
            (Recycle::Default, _, movement) if movement.is_lock() => Recycle::Never,
            (Recycle::Default, Role::Projectile, _) => Recycle::Trash,
            (Recycle::Default, Role::Plain, _) => Recycle::Always,
            (mode, ..) => mode,
        }
    }

    /// Whether a level starts with an actor of this kind active, wherever it is.
    pub(crate) const fn starts_active(&self) -> bool {
        match self.recycling.spawns_at_start {
            Some(at_start) => at_start,
            None => self.role.is_player() || self.stays_active(),
        }
    }

    pub(crate) const fn stays_active(&self) -> bool {
        matches!(self.recycle_mode(), Recycle::Never)
    }

    pub(crate) const fn can_sleep(&self) -> bool {
        self.recycling.after_destroy || matches!(self.recycle_mode(), Recycle::Always)
    }
}

impl Body {
    /// Whether any of its picture is in the view. Blinking and the hardware's limits do not count.
    #[inline(never)]
    fn shows_in(&self, camera: &Camera) -> bool {
        let bounds = self.playback.frame().map_or(Rect::EMPTY, |frame| frame.bounds);
        let shown = camera.room().map_or(camera.view(), |room| room.clipped(camera.view()));
        self.look != Look::Hidden && !bounds.is_empty() && self.placed(bounds).overlaps(shown)
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(crate) fn recycle_if_far(&mut self) {
        let mode = self.kind().recycle_mode;
        if mode == Recycle::Never
            || self.world.spawner.keeps_awake(self.point() - self.world.camera.position())
                && !self.world.camera.shuts_out(self.point())
        {
            return;
        }
        core::hint::cold_path();
        if const { Uses::<A::Game>::SHARING } {
            self.shared().apart(Me::recycle_unless_shown)
        } else {
            self.recycle_unless_shown()
        }
    }

    #[inline(always)]
    fn recycle_unless_shown(&mut self) {
        if self.shows_in(&self.world.camera) {
            return;
        }
        match self.kind().recycle_mode {
            Recycle::Always if self.life == Life::Active => {
                self.life = Life::Drowsy;
                self.world.actors.is_unsettled = true;
            }
            Recycle::Default if self.parent.is_none_or(|parent| self.world.body(parent).is_none()) => self.destroy(),
            Recycle::Trash => self.destroy(),
            _ => {}
        }
    }
}

impl<G: Game> World<G> {
    /// Takes a drowsy or destroyed actor out of the active pool.
    pub(crate) fn retire(&mut self, slot: SlotId) {
        let retiring = self.actors.slot_mut(slot);
        let (recycling, body) = (&retiring.state.kind().recycling, &mut retiring.body);
        if !Uses::<G>::DORMANCY || body.life == Life::Destroyed && !recycling.after_destroy {
            self.remove(slot);
        } else if self.spawner.sleepers.has_room() {
            let (position, facing) =
                if recycling.to_origin { (body.origin, body.origin_facing) } else { (body.point(), body.facing) };
            self.clear_children(slot);
            let badge = core::mem::take(&mut self.actors.slot_mut(slot).badge);
            let sleeper = Arrival { state: self.remove(slot), position, facing };
            self.spawner.recycle(sleeper, badge, &self.camera);
        } else {
            self.shortages.count(Full::Dormant);
            let body = &mut self.actors.slot_mut(slot).body;
            match body.life {
                Life::Drowsy => body.life = Life::Active,
                // It keeps its slot, unseen, and tries again.
                _ => {
                    body.look = Look::Hidden;
                    self.actors.is_unsettled = true;
                }
            }
        }
    }
}
