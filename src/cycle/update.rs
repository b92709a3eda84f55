//! Each actor's update in the play cycle, compiled for its type.

use super::Tracer;
use crate::actor::{RollCall, SlotId, with_actor};
use crate::asset::{FrameOrder, Project};
use crate::cast::{Setup, Uses};
use crate::script::{Held, Owner};
use crate::trace::update::*;
use crate::{Actor, Game, Me, World};

/// Updates the actors that are active now. One that spawns meanwhile has its first update on the next tick.
#[inline(always)]
pub(super) fn update_actors<G: Game>(mut world: Held<G>, trace: &mut Tracer<'_>) -> Held<G> {
    let mut roll = RollCall::start(&world.actors);
    while !roll.is_over()
        && let Some(slot) = world.update_until_scripted(&mut roll, trace.lend())
    {
        let actor = Owner::Actor(world.actors.handle(slot));
        world = world.tick_scripts(|owner| owner == actor);
        world.finish_scripted_update(slot, trace.lend());
    }
    world
}

impl<G: Game> World<G> {
    /// Stops halfway through an actor that can have scripts, and returns its slot.
    #[inline(never)]
    fn update_until_scripted(&mut self, roll: &mut RollCall, mut tracer: Tracer<'_>) -> Option<SlotId> {
        // A copy stays in registers.
        let mut rest = roll.clone();
        while let Some(slot) = rest.next(&self.actors) {
            let trace = tracer.lend();
            let is_halfway = with_actor!(self, slot, |me: A, trace: Tracer<'world>| -> bool { me.start_update(trace) });
            if Uses::<G>::ACTOR_SCRIPTS && is_halfway {
                *roll = rest;
                return Some(slot);
            }
        }
        None
    }

    #[inline(never)]
    fn finish_scripted_update(&mut self, slot: SlotId, mut tracer: Tracer<'_>) {
        let trace = tracer.lend();
        with_actor!(self, slot, |me: A, trace: Tracer<'world>| {
            if A::KIND.scripted {
                me.act(trace);
            }
        });
    }
}

impl<A: Actor> Me<'_, A> {
    /// Returns whether the rest has to wait for the actor's scripts.
    #[inline(always)]
    fn start_update(&mut self, mut trace: Tracer<'_>) -> bool {
        if !self.is_alive() {
            return false;
        }
        trace.actor(A::INDEX);
        self.think(trace.lend());
        if !A::KIND.scripted {
            self.act(trace);
        }
        A::KIND.scripted
    }

    #[inline(always)]
    fn think(&mut self, mut trace: Tracer<'_>) {
        trace.actor_step(ATTACK);
        self.attack();
        trace.actor_step(OVERLAP_BLOCKS);
        self.overlap_blocks();
        trace.actor_step(OVERLAP_EVENTS);
        self.overlap_events();
        trace.actor_step(TICK_ACTOR);
        self.hook(A::on_tick);
        self.count_down();
    }

    #[inline(always)]
    fn act(&mut self, mut trace: Tracer<'_>) {
        let order = <A::Game as Setup>::Project::FRAME_ORDER;
        trace.actor_step(APPLY_PUSH);
        self.apply_push();
        trace.actor_step(MOVE);
        if self.playback.holds::<A::Game>() {
            self.stand_still();
        } else {
            self.hook(A::on_move);
        }
        trace.actor_step(RIDE_PLATFORM);
        self.ride_platform();
        trace.actor_step(SCROLL_WITH_CAMERA);
        self.scroll_with_camera();
        trace.actor_step(REPEAT_CUE);
        self.repeat_cue();
        if order == FrameOrder::Planned {
            trace.actor_step(LEAVE_VIEW);
            self.run_off_screen_hooks();
        }
        trace.actor_step(ANIMATE);
        self.animate();
        if order == FrameOrder::Classic {
            trace.actor_step(LEAVE_VIEW);
            self.run_off_screen_hooks();
        }
        trace.actor_step(RECORD_POSITION);
        self.record_position();
        self.recycle_if_far();
        trace.actor_step(FOLLOW_DEPTH);
        if A::KIND.depth_follows_y {
            self.set_depth(self.point().y);
        }
    }

    #[inline(always)]
    fn run_off_screen_hooks(&mut self) {
        let (view, point) = (<A::Game as Setup>::Project::VIEW, self.point() - self.world.camera.position());
        if point.x as u16 >= view.right as u16 || point.y as u16 >= view.bottom as u16 {
            self.stay_near_level();
        }
        if point.x < 0 {
            self.hook(A::on_off_left);
        } else if point.x >= view.right {
            self.hook(A::on_off_right);
        }
        if point.y < 0 {
            self.hook(A::on_off_top);
        } else if point.y >= view.bottom {
            self.hook(A::on_off_bottom);
        }
    }

    #[inline(always)]
    fn record_position(&mut self) {
        if !A::KIND.body.is_empty() {
            let area = A::KIND.body.moved(self.point());
            if A::KIND.rideable {
                self.moved = area.corner() - self.recorded.corner();
            }
            self.recorded = area;
        }
    }
}
