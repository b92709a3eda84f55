//! Actors that are placed relative to something else. They are placed just before they are drawn, so they
//! never lag on screen.

use super::Movement;
use crate::actor::{RollCall, Slot, own_or_shared, with_actor};
use crate::cast::Uses;
use crate::{Actor, Fx, Game, Me, Point, Vector, World};

/// How far left of the view a parallax-locked actor goes before it comes round on the right.
const PARALLAX_MARGIN: i16 = 96;

impl<G: Game> World<G> {
    #[inline]
    pub(crate) fn place_locked_actors(&mut self) {
        if Uses::<G>::LOCKS && self.actors.lock_reach != 0 {
            self.place_each_locked_actor();
        }
    }

    #[inline(never)]
    fn place_each_locked_actor(&mut self) {
        let (mut roll, mut passed, mut reach) = (RollCall::start(&self.actors).up_to(self.actors.lock_reach), 0, 0);
        while let Some(slot) = roll.next(&self.actors) {
            passed += 1;
            let is_locked = with_actor!(self, slot, |me: A| -> bool {
                if const { A::KIND.movement.is_lock() } {
                    own_or_shared!(me.place_if_locked());
                }
                const { A::KIND.movement.is_lock() }
            });
            if is_locked {
                reach = passed;
            }
        }
        self.actors.lock_reach = reach;
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(super) fn follow_parent(&mut self) {
        let Movement::ParentLock { orbit } = self.kind().movement else { return };
        if orbit != Fx::ZERO {
            self.course.progress = self.course.progress.wrapping_add((orbit.to_bits() >> 8) as u16);
        }
        // A body is placed now as well, so that it collides where it is going to show.
        if self.kind().has_body {
            let from = self.position;
            self.place_if_locked();
            let by = self.position - from;
            if self.kind().stride.touches && self.is_fast(by) && self.shared().could_have_flown(by, orbit) {
                self.position = from;
                self.shared().glide_far(by);
            }
        }
    }

    /// Whether its parent's speed and its orbit account for a move. Anything more is a leap, such as a teleport.
    #[inline(never)]
    fn could_have_flown(self, by: Vector, orbit: Fx) -> bool {
        let parent = self.parent.and_then(|parent| self.world.body(parent));
        let swing = if orbit == Fx::ZERO { 0 } else { self.offset.steps().saturating_mul(3) };
        let pull = parent.map_or(0, |parent| parent.velocity.floor().steps());
        by.floor().steps() <= swing.saturating_add(pull).saturating_add(2)
    }

    #[inline(always)]
    fn place_if_locked(&mut self) {
        let camera = self.world.camera.position();
        match self.kind().movement {
            Movement::ParentLock { orbit } => {
                let Some(slot) = self.parent.and_then(|parent| self.world.actors.find(parent)) else { return };
                self.world.actors.lift(self.slot, self.world.actors.slot(slot).height());
                let Slot { body: parent, state, .. } = self.world.actors.slot(slot);
                let (anchor, facing, mirrored) = (parent.point(), parent.facing, parent.playback.is_mirrored());
                if orbit == Fx::ZERO {
                    self.position = parent.turned_point::<A::Game>(state, self.offset).into();
                    self.facing = facing;
                    let mirrored = mirrored && self.kind().mirrors;
                    self.playback.set_mirrored(mirrored);
                } else {
                    let angle = (self.course.progress >> 8) as u8;
                    let turned =
                        Vector::polar(angle, self.offset.x) + Vector::polar(angle.wrapping_add(64), self.offset.y);
                    self.position = Vector::from(anchor) + turned;
                }
            }
            Movement::CameraLock => self.position = (camera + self.offset).into(),
            Movement::ParallaxLock { band } => {
                let on_screen = self.offset - self.world.backdrop_scroll(band.into());
                let x = (on_screen.x.wrapping_add(PARALLAX_MARGIN) & 511) - PARALLAX_MARGIN;
                self.position = (camera + Point::new(x, on_screen.y)).into();
            }
            _ => {}
        }
    }
}
