//! The play cycle.

use super::{Tracer, update};
use crate::asset::{FrameOrder, Project};
use crate::script::{Held, Owner};
use crate::trace::play::*;
use crate::{Game, World};

/// One tick.
#[inline(always)]
pub(super) fn play_cycle<G: Game>(mut world: Held<G>, trace: &mut Tracer<'_>) -> Held<G> {
    trace.step(RUN_COMMANDS);
    world.run_commands();
    trace.step(TICK_GAME);
    world.run_level_timer();
    world = world.tick_scripts(|owner| matches!(owner, Owner::Game | Owner::Level));
    trace.step(DISMISS_TALKPAD);
    world.panels.dismiss_talkpad();
    trace.step(AUTO_SCROLL);
    world.camera.auto_scroll();
    trace.step(WAKE_SLEEPERS);
    world.wake_sleepers();
    world = update::update_actors(world, trace);
    world.finish_tick(trace);
    world
}

impl<G: Game> World<G> {
    #[inline(always)]
    fn finish_tick(&mut self, trace: &mut Tracer<'_>) {
        if G::Project::FRAME_ORDER == FrameOrder::Planned {
            trace.step(RESOLVE_STRIKES);
            self.resolve_strikes();
        }
        trace.step(RESOLVE_COLLISIONS);
        self.resolve_collisions();
        if G::Project::FRAME_ORDER == FrameOrder::Classic {
            trace.step(RESOLVE_STRIKES);
            self.resolve_strikes();
        }
        self.settle_actors();
        self.stop_a_stray();
        trace.step(SORT_BY_DEPTH);
        self.actors.sort_by_depth_if_flagged();
        trace.step(FOLLOW_WITH_CAMERA);
        self.follow_with_camera();
        trace.step(ANIMATE_TILES);
        self.animate_tiles();
        trace.step(RUN_BLOCK_CLOCK);
        self.run_block_clock();
        trace.step(RUN_BLINK_CLOCK);
        self.stage.run_blink_clock(G::BLINK_TICKS);
        trace.step(DRIFT_BACKDROP);
        self.drift_backdrop();
    }
}
