//! Seeing inside a running game: pausing, stepping and rewinding it, and drawing what its picture does not show.
//!
//! It stands between a shell and a game. It hears the shell's keys and draws into the game's pixels, so it is the same in a
//! window and on a page. Only the launcher of `telson watch` calls it, so no other program has it.

mod font;
mod journal;
mod keys;
mod overlays;
mod pen;
mod subject;
mod timeline;

use telson::Game;
use telson::asset::Project;

use self::journal::Journal;
use self::keys::{Command, Keyboard};
use self::overlays::Overlay;
use self::subject::Subject;
use self::timeline::Timeline;
use crate::controls::Controls;
use crate::{Input, Playing, Raster, Session, Setup};

/// How often the journal is handed over while nothing in it changes but the frame.
const KEEPING_TICKS: u32 = 15;

/// What keeps an inspector's journal for the next build of the game. That may come at any moment.
pub type Keeper = Box<dyn FnMut(&[u8])>;

/// A game that can be inspected.
pub struct Inspector {
    timeline: Timeline,
    keyboard: Keyboard,
    keeper: Keeper,
    ticks: u32,
    /// For how many more ticks the last frame stays on the screen.
    showings: u16,
}

impl Inspector {
    /// Goes back to where an earlier build's `journal` ends. With an empty one, the game starts as usual.
    pub fn new<G: Game>(Setup { media, pal, store, checks_heap }: Setup, journal: &[u8], keeper: Keeper) -> Self {
        let switch_on = move || Box::new(Session::<G>::new(Setup { media, pal, store: None, checks_heap })) as _;
        let store = store.filter(|_| G::Project::SAVE_ID.is_some());
        let journal = Journal::from_bytes(journal);
        let keyboard = Keyboard::new(journal.is_none());
        Self { timeline: Timeline::new(Box::new(switch_on), store, journal), keyboard, keeper, ticks: 0, showings: 0 }
    }

    /// The frame that is on the screen.
    pub fn frame(&self) -> u32 {
        self.timeline.journal.frame
    }

    /// The hash of the game's state in that frame, unless the game is still on its way there.
    pub fn state(&self) -> Option<u32> {
        self.timeline.has_arrived().then(|| self.game().state())
    }

    fn game(&self) -> &dyn Subject {
        self.timeline.game()
    }

    fn obey(&mut self, command: Command, controls: &mut Controls) {
        let journal = &mut self.timeline.journal;
        match command {
            Command::Pause => journal.is_paused ^= true,
            Command::Back(frames) => {
                (journal.is_paused, journal.frame) =
                    (true, journal.frame.saturating_sub(frames).max(journal.frame.min(1)))
            }
            Command::Forward => {
                journal.is_paused = true;
                if journal.frame < journal.frames() {
                    journal.frame += 1;
                } else if self.timeline.has_arrived() {
                    self.play(controls);
                }
            }
            Command::Restart => self.timeline.start_afresh(),
            Command::Toggle(overlay) => journal.overlays ^= overlay.bit(),
        }
    }

    /// Runs a new frame. Its input is kept first, so that the next build comes to any panic in it.
    fn play(&mut self, controls: &mut Controls) {
        let input = controls.read(self.game().devices());
        if self.timeline.journal.add(input) {
            self.keep();
        }
        self.showings = self.timeline.run_new_frame();
    }

    fn keep(&mut self) {
        (self.keeper)(&self.timeline.journal.to_bytes());
    }

    fn status(&self) -> String {
        let (journal, frame) = (&self.timeline.journal, self.frame());
        match (journal.is_paused, self.timeline.shows_its_frame()) {
            (_, false) => format!("replaying to frame {frame}"),
            (true, _) => format!("paused at frame {frame} of {}", journal.frames()),
            (false, _) => String::new(),
        }
    }
}

impl Playing for Inspector {
    fn ticks_a_second(&self) -> u32 {
        self.game().ticks_a_second()
    }

    fn tick(&mut self, controls: &mut Controls) {
        let commands = self.keyboard.read(controls, self.timeline.game().devices());
        commands.iter().for_each(|&command| self.obey(command, controls));
        self.ticks = self.ticks.wrapping_add(1);
        if !commands.is_empty() || self.ticks.is_multiple_of(KEEPING_TICKS) {
            self.keep();
        }

        if !self.timeline.has_arrived() {
            // Each frame of a rewind would otherwise be a replay from the start.
            if !(Keyboard::is_rewinding(controls) && self.timeline.shows_its_frame()) {
                self.timeline.travel();
            }
        } else if !self.timeline.journal.is_paused {
            if self.showings == 0 {
                self.play(controls);
            }
            self.showings = self.showings.saturating_sub(1);
        }
    }

    fn picture(&self) -> Raster {
        let (moment, shown) = (self.timeline.moment(), self.timeline.journal.overlays);
        let is_shown = |overlay: Overlay| shown & overlay.bit() != 0;
        let mut picture = overlays::draw(self.game(), moment, is_shown);
        pen::footnotes(&mut picture, &[self.keyboard.legend(), vec![self.status()]].concat());
        picture
    }

    fn sound(&mut self, rate: u32, samples: &mut [[f32; 2]]) {
        if self.timeline.has_arrived() && !self.timeline.journal.is_paused {
            self.timeline.game_mut().sound(rate, samples);
        } else {
            samples.fill([0.0; 2]);
        }
    }

    fn played(&self) -> &Input {
        self.game().played()
    }
}
