//! Height above the floor, in a game that is seen from above or at a slant.

use super::Movement;
use crate::actor::{ActivePool, Slot, SlotId};
use crate::cast::{Cast, Uses};
use crate::{Actor, Facing, Fx, Game, Handle, Kind, Me, World};

#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Hop {
    height: Fx,
    /// Upward.
    speed: Fx,
}

impl Kind {
    /// A player who walks over the floor with the d-pad, faces left or right, and [hops](Me::hop) with the jump button.
    /// Its body is the patch of floor that it stands on, and it is 32 pixels [tall](Self::tall) by default.
    pub const fn brawler(speed: Fx, launch: Fx) -> Self {
        let sideways = 1 << Facing::LEFT.index() | 1 << Facing::RIGHT.index();
        let steered = Self::steered(speed).depth_by_y().tall(32);
        Self { movement: Movement::Brawler { launch }, barred_facings: !sideways, ..steered }
    }

    /// Lets it [leave the floor](Me::hop), and has it touch only what is within `pixels` above its feet.
    /// Other kinds lie flat on the floor.
    pub const fn tall(self, pixels: u8) -> Self {
        assert!(pixels > 0, "a tall kind is at least a pixel tall");
        Self { stature: pixels, ..self }
    }
}

impl<G: Game> Slot<G> {
    /// Where it has its height, if it has one.
    pub(crate) const HEIGHT_OFFSET: usize = core::mem::offset_of!(Self, hop) + core::mem::offset_of!(Hop, height);

    #[inline(always)]
    pub(crate) fn height(&self) -> i16 {
        self.hop.as_ref().first().map_or(0, |hop| hop.height.floor())
    }

    #[inline(always)]
    fn set_hop(&mut self, hop: Hop) {
        self.hop.as_mut().fill(hop);
    }
}

impl<G: Game> ActivePool<G> {
    /// Whether neither is above the other's head.
    #[inline(always)]
    pub(crate) fn are_level(&self, one: SlotId, other: SlotId) -> bool {
        let reaches =
            |low: &Slot<G>, high: &Slot<G>| high.height() - low.height() < low.state.kind().stature.max(1).into();
        !Uses::<G>::HEIGHTS || reaches(self.slot(one), self.slot(other)) && reaches(self.slot(other), self.slot(one))
    }

    /// Puts an actor at some height if its kind is tall, and otherwise on the floor.
    #[inline(always)]
    pub(crate) fn lift(&mut self, slot: SlotId, height: i16) {
        if Uses::<G>::HEIGHTS {
            let slot = self.slot_mut(slot);
            let height = if slot.state.kind().stature == 0 { 0 } else { height.max(0) };
            slot.set_hop(Hop { height: Fx::new(height), speed: Fx::ZERO });
        }
    }
}

impl<G: Game> World<G> {
    /// How many pixels an actor is above the floor.
    pub fn height(&self, actor: Handle) -> Option<i16> {
        self.actors.find(actor).map(|slot| self.actors.slot(slot).height())
    }
}

impl<A: Actor> Me<'_, A> {
    /// How many pixels it is above the floor. It is drawn that much higher.
    #[inline(always)]
    pub fn height(&self) -> i16 {
        self.world.actors.slot(self.slot).height()
    }

    /// Puts it above the floor, from where its gravity brings it down. The kind must be [tall](Kind::tall).
    pub fn set_height(&mut self, pixels: i16) {
        const { assert!(A::KIND.stature != 0, "add `.tall(pixels)` to the kind of an actor that leaves the floor") };
        self.world.actors.lift(self.slot, pixels);
    }

    /// Sends it upward from the floor, or from where it is in the air. The kind must be [tall](Kind::tall).
    pub fn hop(&mut self, speed: Fx) {
        const { assert!(A::KIND.stature != 0, "add `.tall(pixels)` to the kind of an actor that leaves the floor") };
        self.take_off(speed);
    }

    #[inline(always)]
    fn take_off(&mut self, speed: Fx) {
        self.world.actors.slot_mut(self.slot).hop.as_mut().iter_mut().for_each(|hop| hop.speed = speed);
    }

    #[inline(always)]
    fn flight(&self) -> Option<Hop> {
        let hop = self.world.actors.slot(self.slot).hop.as_ref().first().copied();
        hop.filter(|hop| self.kind().stature != 0 && (hop.height > Fx::ZERO || hop.speed > Fx::ZERO))
    }

    /// Its speed downward, unless it stands on something.
    #[inline(always)]
    pub(crate) fn speed_in_air(&self) -> Option<Fx> {
        if Uses::<A::Game>::HEIGHTS && self.kind().stature != 0 {
            self.flight().map(|hop| -hop.speed)
        } else {
            (!self.is_grounded()).then_some(self.velocity.y)
        }
    }

    #[inline(always)]
    pub(super) fn brawl(&mut self) {
        let Movement::Brawler { launch } = self.kind().movement else { return };
        if self.pad().pressed(self.world.controls.jump) && self.flight().is_none() {
            self.take_off(launch);
            self.hook(A::on_jump);
        }
        self.steer();
    }

    #[inline(always)]
    pub(crate) fn come_down(&mut self) {
        if let Some(Hop { height, speed }) = self.flight()
            && !self.kind().movement.is_lock()
        {
            let speed = (speed - self.kind().gravity).max(-self.kind().fall_speed);
            let (hop, slot) = (Hop { height: height + speed, speed }, self.world.actors.slot_mut(self.slot));
            if hop.height > Fx::ZERO {
                slot.set_hop(hop);
            } else {
                slot.set_hop(Hop::default());
                self.hook(A::on_land);
            }
        }
    }
}
