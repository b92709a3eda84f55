//! The visits to the store that scripts wait for, and the rule for what a save may replace.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::Cell;

use super::copies::{Found, Survey};
use super::{SaveError, Saved};
use crate::hal::{Hal, Store};

/// What a script wants of the store.
pub(super) enum Task {
    Load,
    /// With whether its type can read another save.
    Save(Saved, fn(&Saved) -> bool),
    Overwrite(Saved),
}

pub(super) struct Errand {
    pub task: Task,
    /// What a load has found.
    pub outcome: Cell<Option<Result<Found, SaveError>>>,
}

/// What the game has learnt of its save since it started.
#[derive(Clone, Copy, Default)]
pub(super) enum Known {
    #[default]
    Nothing,
    /// Its last load found none, so it plays from the beginning. A card with one may have been put in since.
    Absent,
    /// It has loaded or saved the one with this checksum.
    Save(u32),
}

/// A game's dealings with its store.
#[derive(Default)]
pub(crate) struct Errands {
    pub(super) waiting: Vec<Rc<Errand>>,
    pub(super) known: Known,
}

impl Errands {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Runs those of the game with this [id](crate::asset::Project::SAVE_ID).
    #[cold]
    #[inline(never)]
    pub fn run(mut self, game: u32, hal: &mut impl Hal) -> Self {
        let waiting = core::mem::take(&mut self.waiting);
        hal.with_store(&mut |store| {
            for errand in &waiting {
                errand.outcome.set(Some(self.perform(&errand.task, store, game)));
            }
        });
        self
    }

    fn perform(&mut self, task: &Task, store: &mut dyn Store, game: u32) -> Result<Found, SaveError> {
        let survey = Survey::of(store, game);
        let (survey, saved) = match task {
            Task::Load => return survey.and_then(Survey::into_save).inspect_err(|_| self.known = Known::Absent),
            Task::Save(saved, can_read) => (survey.and_then(|survey| self.allow(survey, *can_read))?, saved),
            Task::Overwrite(saved) => (survey?, saved),
        };
        if matches!(self.known, Known::Absent) {
            // Even a write that fails may leave a copy, which is then the game's own.
            self.known = Known::Nothing;
        }
        self.known = Known::Save(survey.replace(store, game, saved)?);
        Ok(Found::default())
    }

    fn allow(&self, survey: Survey, can_read: fn(&Saved) -> bool) -> Result<Survey, SaveError> {
        let is_replaceable = |found: &Found| match self.known {
            Known::Absent => false,
            Known::Save(checksum) if checksum == found.checksum => true,
            _ => can_read(&found.saved),
        };
        if survey.has_anothers() {
            crate::warn!("the store has another game's save. If this game was renamed, give it a `save_name`");
        } else if survey.newer().is_none_or(is_replaceable) {
            return Ok(survey);
        }
        Err(SaveError::Occupied)
    }
}
