//! Takes a game to any frame of its journal.
//!
//! A game cannot be copied, since its scripts are futures. So the way back is a replay from the start, and pictures of the
//! nearby frames hide the time that this takes.

use std::collections::BTreeMap;

use log::LevelFilter;
use telson::hal::Store;

use super::journal::Journal;
use super::subject::{Moment, Subject};
use crate::SaveMemory;

/// How many frames on each side of the one on the screen have their pictures kept.
const NEARBY_FRAMES: u32 = 300;
/// How many frames are replayed in a tick. The window answers between them.
const STRIDE: u32 = 2000;

pub struct Timeline {
    pub journal: Journal,
    switch_on: Box<dyn Fn() -> Box<dyn Subject>>,
    game: Box<dyn Subject>,
    frames_run: u32,
    moments: BTreeMap<u32, Moment>,
    /// The last frame whose log has been printed.
    logged: u32,
    /// Where saves outlast the game. A replay leaves it alone.
    store: Option<Box<dyn Store>>,
}

impl Timeline {
    pub fn new(
        switch_on: Box<dyn Fn() -> Box<dyn Subject>>,
        store: Option<Box<dyn Store>>,
        journal: Option<Journal>,
    ) -> Self {
        let (is_new, journal) = (journal.is_none(), journal.unwrap_or_default());
        let mut timeline =
            Self { journal, game: switch_on(), switch_on, frames_run: 0, moments: BTreeMap::new(), logged: 0, store };
        if is_new {
            timeline.journal.first_saves = timeline.stored().as_flattened().to_vec();
        }
        timeline.load_first_saves();
        timeline
    }

    pub fn game(&self) -> &dyn Subject {
        &*self.game
    }

    pub fn game_mut(&mut self) -> &mut dyn Subject {
        &mut *self.game
    }

    /// Whether the game itself is at the journal's frame.
    pub fn has_arrived(&self) -> bool {
        self.frames_run == self.journal.frame
    }

    /// What that frame looked like, if it is known yet.
    pub fn moment(&self) -> Option<&Moment> {
        self.moments.get(&self.journal.frame)
    }

    pub fn shows_its_frame(&self) -> bool {
        self.has_arrived() || self.moment().is_some()
    }

    /// Forgets the input, and starts with whatever has been saved by now.
    pub fn start_afresh(&mut self) {
        let overlays = self.journal.overlays;
        (self.journal, self.moments, self.logged) = Default::default();
        (self.journal.first_saves, self.journal.overlays) = (self.stored().as_flattened().to_vec(), overlays);
        self.restart();
    }

    /// Goes some of the way to the journal's frame.
    pub fn travel(&mut self) {
        if self.frames_run > self.journal.frame {
            self.restart();
        }
        for _ in 0..STRIDE.min(self.journal.frame - self.frames_run) {
            self.run_frame(true);
        }
        self.forget_far_moments();
    }

    /// Runs the frame that has just been added to the journal, and returns how many video frames it takes.
    pub fn run_new_frame(&mut self) -> u16 {
        // What came after a rewind is no longer going to happen.
        self.moments.split_off(&self.journal.frame);
        self.logged = self.frames_run;
        let saves_before = self.game.saves().to_vec();
        let video_frames = self.run_frame(false);
        if **self.game.saves() != *saves_before {
            self.keep_saves();
        }
        self.forget_far_moments();
        video_frames
    }

    fn run_frame(&mut self, is_replay: bool) -> u16 {
        let (frame, level) = (self.frames_run + 1, log::max_level());
        let is_wanted = frame + NEARBY_FRAMES > self.journal.frame && !self.moments.contains_key(&frame);
        log::set_max_level(if frame > self.logged { level } else { LevelFilter::Off });
        let (video_frames, moment) = self.game.run(self.journal.input(frame), is_replay, is_wanted);
        log::set_max_level(level);
        self.moments.extend(moment.map(|moment| (frame, moment)));
        (self.frames_run, self.logged) = (frame, self.logged.max(frame));
        video_frames
    }

    fn forget_far_moments(&mut self) {
        self.moments.retain(|frame, _| frame.abs_diff(self.journal.frame) <= NEARBY_FRAMES);
    }

    fn restart(&mut self) {
        (self.game, self.frames_run) = ((self.switch_on)(), 0);
        self.load_first_saves();
    }

    fn load_first_saves(&mut self) {
        *self.game.saves() = SaveMemory::from_bytes(&self.journal.first_saves).unwrap_or(SaveMemory::BLANK);
    }

    /// A store says for itself when it fails, here and below.
    fn stored(&mut self) -> SaveMemory {
        let mut memory = SaveMemory::BLANK;
        for place in (0..).take_while(|&place| SaveMemory::BLANK.room(place) > 0) {
            let mut bytes = SaveMemory::BLANK[0];
            let is_read = self.store.as_mut().is_some_and(|store| store.read(place, &mut bytes).is_ok());
            if is_read && bytes != SaveMemory::BLANK[0] {
                _ = memory.write(place, &bytes);
            }
        }
        memory
    }

    /// Makes the whole store the same as the game's, since it may hold a later save than a rewound game knows of.
    fn keep_saves(&mut self) {
        let (stored, own) = (self.stored(), *self.game.saves());
        for place in 0..stored.len().max(own.len()) {
            let [old, new] = [&stored, &own].map(|memory| memory.get(place).unwrap_or(&SaveMemory::BLANK[0]).to_vec());
            if let Some(store) = self.store.as_mut().filter(|_| old != new) {
                _ = store.write(place, &new);
            }
        }
    }
}
