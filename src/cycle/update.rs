//! Each actor's update in the play cycle, compiled for its type.

use core::hint::cold_path;

use super::Tracer;
use crate::actor::{Anyone, RollCall, SlotId, has_own_update, with_actor};
use crate::asset::{FrameOrder, Project};
use crate::cast::{Cast, Setup, Uses};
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
            let own = with_actor!(self, slot, |me: A, trace: Tracer<'world>| -> Option<bool> {
                if const { has_own_update::<A>() } { Some(me.start_update(trace)) } else { None }
            });
            let is_halfway = match own {
                None if const { Uses::<G>::SHARING } => Me::<Anyone<G>>::new(self, slot).start_update(tracer.lend()),
                own => own == Some(true),
            };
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
        let is_own = with_actor!(self, slot, |me: A, trace: Tracer<'world>| -> bool {
            if const { A::KIND.scripted && has_own_update::<A>() } {
                me.act(trace);
            }
            const { !A::KIND.scripted || has_own_update::<A>() }
        });
        if const { Uses::<G>::SHARING } && !is_own {
            Me::<Anyone<G>>::new(self, slot).act(tracer);
        }
    }
}

impl<A: Actor> Me<'_, A> {
    /// Returns whether the rest has to wait for the actor's scripts.
    // Unoptimised, all the types' updates in one function are more than a browser can compile.
    #[cfg_attr(target_arch = "m68k", inline(always))]
    fn start_update(&mut self, mut trace: Tracer<'_>) -> bool {
        if !self.is_alive() {
            cold_path();
            return false;
        }
        trace.actor(self.world.actors.slot(self.slot).state.index());
        self.think(trace.lend());
        if !self.kind().scripted {
            self.act(trace);
        }
        self.kind().scripted
    }

    #[inline(always)]
    fn think(&mut self, mut trace: Tracer<'_>) {
        trace.actor_step(ATTACK);
        self.attack();
        trace.actor_step(OVERLAP_BLOCKS);
        self.note_look(self.point());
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
        } else if self.is_alive() {
            // Through `hook`, it might not be inlined.
            A::on_move(self);
        }
        self.come_down();
        trace.actor_step(RIDE_PLATFORM);
        self.ride_platform();
        self.drift_with_terrain();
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
        if self.kind().depth_follows_y {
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
            self.rare_hook(A::on_off_left);
        } else if point.x >= view.right {
            self.rare_hook(A::on_off_right);
        }
        if point.y < 0 {
            self.rare_hook(A::on_off_top);
        } else if point.y >= view.bottom {
            self.rare_hook(A::on_off_bottom);
        }
    }

    #[inline(always)]
    fn record_position(&mut self) {
        if self.kind().has_body {
            let area = self.kind().body.moved(self.point());
            if self.kind().rideable {
                self.moved = area.corner() - self.recorded.corner();
            }
            self.recorded = area;
            self.push_others_aside();
        }
    }
}
