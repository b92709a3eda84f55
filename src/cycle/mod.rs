//! The order of a frame. Its steps get their names and numbers in [`trace`].

mod pace;
mod play;
mod render;
mod update;

pub(crate) use pace::Pacer;

use crate::asset::{FrameOrder, Project};
use crate::hal::{Extras, Hal, Playfield};
use crate::script::Held;
use crate::trace::render::*;
use crate::trace::{self, Mark, Step};
use crate::{Buttons, Game, Script};

/// What stands in for a frame's input in a replay.
#[derive(Clone, Copy)]
pub(crate) struct Scripted {
    pub pads: Option<[Buttons; 2]>,
    pub extras: Option<Extras>,
}

/// One frame being run.
pub(crate) struct Frame<'hal, G: Game, H> {
    /// Borrowed once for the frame, and let go only while scripts run.
    world: Held<G>,
    pacer: &'static Pacer,
    hal: &'hal mut H,
    number: u32,
}

impl<'hal, G: Game, H: Hal> Frame<'hal, G, H> {
    #[inline(always)]
    pub fn next(script: Script<G>, pacer: &'static Pacer, hal: &'hal mut H) -> Self {
        let mut world = Held::new(script);
        world.frame += 1;
        note(hal, Mark::Frame);
        Self { number: world.frame, world, pacer, hal }
    }

    /// Runs the frame.
    #[inline(always)]
    pub fn run(self, scripted: Scripted) {
        match G::Project::FRAME_ORDER {
            FrameOrder::Classic => self.run_classic(scripted),
            FrameOrder::Planned => self.run_planned(scripted),
        }
    }

    #[inline(always)]
    fn run_classic(mut self, scripted: Scripted) {
        let is_bitmap = H::PLAYFIELD == Playfield::Bitmap;
        self.render(READ_PADS).read_controls(scripted);
        self.render(UPDATE_STRIPS).update_strips();
        self.render(UPDATE_MAIN_PANEL).update_main_panel();
        if self.render(END_WITHOUT_LEVEL).finish_unless_level_shows().is_continue() {
            self.render(CATCH_UP).hal.catch_up();
            self.redraw_dirty_tiles();
            if is_bitmap {
                self.render(DRAW_TILES_BEFORE_ACTORS).draw_tiles();
                self.draw_tiles_ahead();
                // A backdrop may be drawn under the actors too.
                self.set_scroll();
            }
            self.draw_actors();
            self.render_if(is_bitmap, DRAW_FOREGROUND).draw_foreground();
            self.render_if(!is_bitmap, FADE).fade();
            if !is_bitmap {
                self.render_if(H::PLAYFIELD == Playfield::Planes, SET_SCROLL).set_scroll();
                self.render(DRAW_TILES).draw_tiles();
            }
            self.render(PRESENT).present();
        }
        self.run_logic();
    }

    /// The play cycle comes straight after the controls, so that a press shows in the very next picture.
    #[inline(always)]
    fn run_planned(mut self, scripted: Scripted) {
        let is_bitmap = H::PLAYFIELD == Playfield::Bitmap;
        self.render(CATCH_UP).hal.catch_up();
        if !is_bitmap {
            self.redraw_dirty_tiles();
        }
        self.render(READ_PADS).read_controls(scripted);
        self = self.run_logic();
        self.render(UPDATE_STRIPS).update_strips();
        self.render(UPDATE_MAIN_PANEL).update_main_panel();
        self.hal.refresh_panels(self.number);
        if self.render(END_WITHOUT_LEVEL).finish_unless_level_shows().is_continue() {
            if is_bitmap {
                // Actors are drawn over tiles, so any in view that `DRAW_TILES` has not made ready cannot wait for it.
                self.redraw_dirty_tiles();
                self.draw_tiles();
                self.set_scroll();
            }
            self.draw_actors();
            self.render_if(is_bitmap, DRAW_FOREGROUND).draw_foreground();
            self.render(FADE).fade();
            if !is_bitmap {
                self.render_if(H::PLAYFIELD == Playfield::Planes, SET_SCROLL).set_scroll();
            }
            if is_bitmap {
                self.render(DRAW_TILES).draw_tiles_ahead()
            } else {
                self.render(DRAW_TILES).draw_tiles()
            }
            self.render(PRESENT).present();
        }
    }

    #[inline(always)]
    fn run_logic(mut self) -> Self {
        self.world = if self.world.is_playing() {
            play::play_cycle(self.world, &mut Tracer(&mut |mark| self.hal.trace(self.number, mark)))
        } else {
            self.world.let_go(Script::run_while_stopped)
        };
        self.world = self.world.finish_logic();
        if let Some(game) = G::Project::SAVE_ID
            && !self.world.errands.is_empty()
        {
            self.world.errands = core::mem::take(&mut self.world.errands).run(game, self.hal);
            self.pacer.restart(self.hal);
        }
        self
    }

    #[inline(always)]
    fn render(&mut self, step: Step) -> &mut Self {
        self.render_if(true, step)
    }

    /// For a step that some machines leave to their vertical blank: they are told now, and report it then.
    #[inline(always)]
    fn render_if(&mut self, happens_here: bool, step: Step) -> &mut Self {
        if happens_here {
            self.report(step);
        }
        self
    }

    #[inline(always)]
    fn report(&mut self, step: Step) {
        if trace::ENABLED {
            self.hal.trace(self.number, step.into());
        }
    }
}

/// Reports what only a profile wants to know.
#[inline(always)]
fn note(hal: &mut impl Hal, mark: Mark) {
    if trace::PROFILING {
        hal.trace(0, mark);
    }
}

/// Reports the steps of the play cycle, which has no other use for the HAL.
struct Tracer<'hal>(&'hal mut dyn FnMut(Mark));

impl Tracer<'_> {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        if trace::ENABLED {
            (self.0)(step.into());
        }
    }

    #[inline(always)]
    fn actor(&mut self, index: u16) {
        if trace::PROFILING {
            (self.0)(Mark::Actor(index));
        }
    }

    #[inline(always)]
    fn actor_step(&mut self, step: Step) {
        if trace::ENABLED && !trace::PROFILING {
            (self.0)(step.into());
        }
    }

    #[inline(always)]
    fn lend(&mut self) -> Tracer<'_> {
        Tracer(self.0)
    }
}
