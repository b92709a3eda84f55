//! The main loop.

use core::cell::{RefCell, RefMut};

use crate::actor::{SlotMemory, count_world};
use crate::asset::Project;
use crate::cycle::{Frame, Pacer, Scripted};
use crate::hal::{Hal, Replay};
use crate::script::Held;
use crate::{Game, Script, World};

/// How a replay ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A hash of the game's state, the same on every machine.
    pub state: u32,
    /// How many engine frames ran.
    pub frames: u32,
    /// How many video frames repeated the last picture because the next was late. Scene loads do not count.
    pub lost_frames: u32,
}

/// A game and everything that runs it. It must be `'static` to run, because scripts refer to it.
pub struct Engine<G: Game> {
    world: RefCell<World<G>>,
    slots: SlotMemory<G>,
    pacer: Pacer,
    /// Borrowed while frames run, so that a script cannot start one within another.
    running: RefCell<()>,
}

impl<G: Game> Default for Engine<G> {
    #[inline(always)]
    fn default() -> Self {
        count_world();
        Self {
            world: RefCell::new(World::new()),
            slots: SlotMemory::default(),
            pacer: Pacer::default(),
            running: RefCell::new(()),
        }
    }
}

impl<G: Game> Engine<G> {
    /// Runs [`Game::on_start`], unless that has been done.
    pub fn start(&'static self) {
        let script = Script::new(&self.world);
        if self.world().scripts.attach(script) {
            self.world().actors.make_slots(&self.slots);
            match G::Project::FIRST_LEVEL {
                None => G::on_start(&mut self.world()),
                Some(level) => G::on_start_in(&mut self.world(), G::Project::LEVELS[level]),
            }
            Held::new(script).finish_logic();
        }
    }

    /// Runs frames until the replay ends, or for good without one.
    #[inline(always)]
    pub fn run<H: Hal>(&'static self, hal: &mut H, mut replay: Option<Replay<'_>>) -> Outcome {
        let _running = self.set_running();
        self.world().map.contents_of = H::contents_of;
        self.start();
        let (mut frames_alike, mut pads) = (0, None);
        loop {
            if frames_alike == 0
                && let Some(replay) = &mut replay
            {
                let played = self.world().frame;
                let Some((frames, held)) = replay.next_span(played, &|| self.state()) else { break };
                (frames_alike, pads) = (frames, Some(held));
            }
            frames_alike = frames_alike.wrapping_sub(1);
            let extras = replay.as_mut().filter(|_| G::Project::DEVICES.has_extras()).map(Replay::next_extras);
            self.next_frame(hal).run(Scripted { pads, extras });
        }
        self.wait_until_shown(hal);
        let (frames, trail) = (self.world().frame, replay.map_or(0, |replay| replay.trail));
        Outcome { state: self.state() ^ trail, frames, lost_frames: self.pacer.lost_frames() }
    }

    /// Runs one frame with the machine's own pads.
    pub fn frame(&'static self, hal: &mut impl Hal) {
        let _running = self.set_running();
        self.start();
        self.next_frame(hal).run(Scripted { pads: None, extras: None });
    }

    /// Waits until all of the last frame is on screen.
    pub fn wait_until_shown(&self, hal: &mut impl Hal) {
        hal.catch_up();
        self.world().redraw_late_tiles(hal);
    }

    /// The world, between frames.
    pub fn world(&self) -> RefMut<'_, World<G>> {
        self.world.borrow_mut()
    }

    /// A hash of the game's state, the same on every machine.
    #[cold]
    pub fn state(&self) -> u32 {
        self.world().state_hash()
    }

    #[inline(never)]
    fn set_running(&self) -> RefMut<'_, ()> {
        self.running.borrow_mut()
    }

    #[inline(always)]
    fn next_frame<'hal, H: Hal>(&'static self, hal: &'hal mut H) -> Frame<'hal, G, H> {
        Frame::next(Script::new(&self.world), &self.pacer, hal)
    }
}
