//! A running game, for whatever shows it. Nothing here waits, or knows of a window.

use telson::asset::Project;
use telson::hal::{Engine, Extras, Hal, Replay, Store, VideoStandard};
use telson::{Buttons, Game};

use crate::controls::Controls;
use crate::heap::Heap;
use crate::job::Report;
use crate::machine::Machine;
use crate::sound::{Mixer, Tape};
use crate::{Input, Media, Raster, picture};

/// What a window or a page drives.
pub trait Playing {
    /// How often to [tick](Self::tick).
    fn ticks_a_second(&self) -> u32;

    /// Lets one video frame pass.
    fn tick(&mut self, controls: &mut Controls);

    /// The screen, which is always of one size. It is drawn only when it is asked for.
    fn picture(&self) -> Raster;

    /// Fills `samples` with the next of the sound, for left and right. It keeps its own time, as a console's does.
    fn sound(&mut self, rate: u32, samples: &mut [[f32; 2]]);

    /// What has been played, in a build that reports the pads.
    fn played(&self) -> &Input;
}

/// The console that a [`Session`] is on.
pub struct Setup {
    /// The game's art and sound.
    pub media: &'static Media,
    /// Whether it is PAL.
    pub pal: bool,
    /// Where saves go, if they are to outlast it.
    pub store: Option<Box<dyn Store>>,
    /// Whether the game panics if it holds more than a console's heap would.
    pub checks_heap: bool,
}

/// The game `G`, from when it is switched on.
pub struct Session<G: Game> {
    pub(crate) engine: &'static Engine<G>,
    pub(crate) machine: Machine,
    pub(crate) media: &'static Media,
    /// For how many more ticks the last frame stays on the screen.
    showings: u16,
}

impl<G: Game> Session<G> {
    /// No frame has run.
    pub fn new(Setup { media, pal, store, checks_heap }: Setup) -> Self {
        let mut machine = Machine::new::<G>(if checks_heap { Heap::of::<G>() } else { Heap::unlimited() });
        machine.standard = if pal { VideoStandard::Pal } else { VideoStandard::Ntsc };
        (machine.store, machine.mixer) = (store, Some(Mixer::new(&media.sounds)));
        Self { engine: machine.heap.make_engine(), machine, media, showings: 0 }
    }

    /// Runs one engine frame now, and returns how many video frames it takes.
    pub fn frame(&mut self, (pads, extras): ([Buttons; 2], Extras)) -> u16 {
        let vblanks_before = self.machine.vblanks();
        (self.machine.pads, self.machine.extras) = (pads, extras);
        self.machine.heap.count(|| self.engine.frame(&mut self.machine));
        self.engine.wait_until_shown(&mut self.machine);
        self.machine.vblanks().wrapping_sub(vblanks_before)
    }

    /// Runs a whole replay, and returns the state that it ends in. If it `listens`, the report has the sound.
    pub fn replay(&mut self, replay: Replay<'_>, listens: bool) -> u32 {
        self.machine.tape = listens.then(Tape::default);
        self.machine.heap.count(|| self.engine.run(&mut self.machine, Some(replay))).state
    }

    /// How a replay has gone. It has no `state` if it panicked, and then the rest helps to explain that.
    pub fn report(&mut self, state: Option<u32>) -> Report {
        let steps = self.machine.steps.iter().map(|&(frame, step)| (frame, step.code())).collect();
        Report { state, picture: self.picture(), sound: self.machine.tape.take().unwrap_or_default().0, steps }
    }
}

impl<G: Game> Playing for Session<G> {
    fn ticks_a_second(&self) -> u32 {
        self.machine.frames_a_second()
    }

    fn tick(&mut self, controls: &mut Controls) {
        if self.showings == 0 {
            self.showings = self.frame(controls.read(G::Project::DEVICES));
        }
        self.showings = self.showings.saturating_sub(1);
    }

    fn picture(&self) -> Raster {
        picture::draw(&self.machine.screen, &self.media.art)
    }

    fn sound(&mut self, rate: u32, samples: &mut [[f32; 2]]) {
        self.machine.mixer.iter_mut().for_each(|mixer| mixer.mix(rate, samples));
    }

    fn played(&self) -> &Input {
        &self.machine.played
    }
}
