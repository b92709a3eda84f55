//! The visits to the store that scripts wait for, and the rule for what a save may replace.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::Cell;

use super::copies::{Found, SMALL, Survey};
use super::shelf::{ENTRY_HEAD_BYTES, Shelf};
use super::{SaveError, Saved};
use crate::asset::{Array, Project};
use crate::hal::{Hal, Store};

/// What a script wants of a slot.
pub(super) enum Task {
    Load,
    /// With whether its type can read another save.
    Save(Saved, fn(&Saved) -> bool),
    Overwrite(Saved),
    Erase,
    /// What it finds has the bytes of the whole [`Shelf`].
    List,
}

pub(super) struct Errand {
    pub task: Task,
    pub slot: u8,
    /// What a load has found.
    pub outcome: Cell<Option<Result<Found, SaveError>>>,
}

/// What the game has learnt of a slot since it started.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Nothing,
    /// Its last load found no save, so it plays from the beginning. A card with one may have been put in since.
    Absent,
    /// It has loaded or saved the one with this checksum.
    Save(u32),
}

impl Known {
    /// Whether a save may go over what the slot has, in a store that may have another game's.
    fn allow(self, old: Option<&Found>, has_anothers: bool, can_read: fn(&Saved) -> bool) -> Result<(), SaveError> {
        let is_replaceable = |found: &Found| match self {
            Self::Absent => false,
            Self::Save(checksum) if checksum == found.checksum => true,
            _ => can_read(&found.saved),
        };
        if has_anothers {
            crate::warn!("the store has another game's save. If this game was renamed, give it a `save_name`");
        } else if old.is_none_or(is_replaceable) {
            return Ok(());
        }
        Err(SaveError::Occupied)
    }

    /// For a slot whose save the player has been shown, or that is being written. Even a write that fails may leave a
    /// copy, which is then the game's own.
    fn forget_absence(&mut self) {
        if matches!(self, Self::Absent) {
            *self = Self::Nothing;
        }
    }
}

/// A game's dealings with its store.
pub(crate) struct Errands<P: Project> {
    pub(super) waiting: Vec<Rc<Errand>>,
    pub(super) known: P::SaveSlots<Known>,
}

impl<P: Project> Default for Errands<P> {
    fn default() -> Self {
        Self { waiting: Vec::new(), known: Array::of(Known::Nothing) }
    }
}

impl<P: Project> Errands<P> {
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
                errand.outcome.set(Some(if const { P::SAVE_ROOM.is_small() } {
                    self.perform(&errand.task, store, game)
                } else {
                    self.perform_on_shelf(&errand.task, errand.slot.into(), store, game)
                }));
            }
        });
        self
    }

    fn perform(&mut self, task: &Task, store: &mut dyn Store, game: u32) -> Result<Found, SaveError> {
        let (survey, known) = (Survey::of::<SMALL>(store, game), &mut self.known.as_mut()[0]);
        let (Task::Save(saved, _) | Task::Overwrite(saved)) = task else {
            return survey.and_then(Survey::into_save).inspect_err(|_| *known = Known::Absent);
        };
        let survey = survey?;
        if let Task::Save(_, can_read) = task {
            known.allow(survey.newer(), survey.has_anothers(), *can_read)?;
        }
        known.forget_absence();
        *known = Known::Save(survey.replace(store, game, saved)?);
        Ok(Found::default())
    }

    fn perform_on_shelf(
        &mut self,
        task: &Task,
        slot: usize,
        store: &mut dyn Store,
        game: u32,
    ) -> Result<Found, SaveError> {
        let saved = if let Task::Save(saved, _) | Task::Overwrite(saved) = task { Some(saved) } else { None };
        let (most_bytes, all_known) = (P::SAVE_ROOM.copy_bytes(), self.known.as_mut());
        let found = Shelf::find(store, game, most_bytes, saved.map_or(0, |saved| ENTRY_HEAD_BYTES + saved.bytes.len()));
        if let Task::Load | Task::List = task {
            let shelf = found.and_then(|(survey, shelf)| survey.into_save().map(|_| shelf));
            if let Task::Load = task {
                let found = shelf.and_then(|shelf| shelf.get(slot));
                return found.inspect_err(|_| all_known[slot] = Known::Absent);
            }
            for (slot, known) in all_known.iter_mut().enumerate() {
                if shelf.as_ref().is_ok_and(|shelf| shelf.has(slot)) {
                    known.forget_absence();
                } else {
                    *known = Known::Absent;
                }
            }
            return shelf.map(|Shelf(bytes)| Found::new(Saved { bytes, ..Saved::default() }, 0));
        }
        let ((survey, mut shelf), known) = (found?, &mut all_known[slot]);
        match task {
            Task::Save(_, can_read) => {
                let old = shelf.has(slot).then(|| shelf.get(slot)).transpose()?;
                known.allow(old.as_ref(), survey.has_anothers(), *can_read)?;
            }
            Task::Erase if survey.has_anothers() => return Err(SaveError::Occupied),
            Task::Erase if !shelf.has(slot) => return Ok(Found::default()),
            _ => {}
        }
        shelf.remove(slot);
        let now_known = saved.map_or(Known::Absent, |saved| Known::Save(shelf.add(slot, saved)));
        if shelf.0.len() > most_bytes {
            return Err(SaveError::Full);
        }
        known.forget_absence();
        shelf.write(survey, store, game)?;
        *known = now_known;
        Ok(Found::default())
    }
}
