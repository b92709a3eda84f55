//! A script's calls for saves.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::Cell;

use super::copies::Found;
use super::errands::{Errand, Known, Task};
use super::shelf::Shelf;
use super::{Save, SaveError, SaveRoom, Saved};
use crate::asset::Project;
use crate::{Game, Script};

/// One of the places for a save, in a game with `save_slots` in `telson.toml`. [`Script::save_slot`] gives it.
///
/// ```
/// use telson::{Game, Save, SaveError, Script};
///
/// async fn copy<G: Game, T: Save>(script: Script<G>, from: usize, to: usize) -> Result<(), SaveError> {
///     let data: T = script.save_slot(from).load().await?;
///     script.save_slot(to).save(&data).await
/// }
/// ```
pub struct SaveSlot<G: Game> {
    script: Script<G>,
    number: u8,
}

impl<G: Game> Clone for SaveSlot<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for SaveSlot<G> {}

impl<G: Game> SaveSlot<G> {
    const ROOM: SaveRoom = G::Project::SAVE_ROOM;

    /// [`Script::save`] for this slot. No other slot is changed, even if the power fails.
    pub async fn save<T: Save>(self, data: &T) -> Result<(), SaveError> {
        self.visit(Task::Save(Saved::of(data, Self::ROOM.bytes)?, |old| old.read::<T>().is_some())).await.map(drop)
    }

    /// [`Script::overwrite_save`] for this slot.
    pub async fn overwrite<T: Save>(self, data: &T) -> Result<(), SaveError> {
        self.visit(Task::Overwrite(Saved::of(data, Self::ROOM.bytes)?)).await.map(drop)
    }

    /// [`Script::load`] for this slot.
    pub async fn load<T: Save>(self) -> Result<T, SaveError> {
        let Found { saved, checksum, .. } = self.visit(Task::Load).await?;
        let data = saved.load()?;
        self.script.with(|world| world.errands.known.as_mut()[usize::from(self.number())] = Known::Save(checksum));
        Ok(data)
    }

    /// Makes the slot blank, whatever save it has. Ask the player first.
    pub async fn erase(self) -> Result<(), SaveError> {
        self.visit(Task::Erase).await.map(drop)
    }

    /// In a game with one slot it is a constant.
    #[inline(always)]
    fn number(self) -> u8 {
        if Self::ROOM.slots == 1 { 0 } else { self.number }
    }

    async fn visit(self, task: Task) -> Result<Found, SaveError> {
        const { assert!(G::Project::SAVE_ID.is_some(), "a game that saves or loads needs `saves = true` in telson.toml") };
        let errand = Rc::new(Errand { task, slot: self.number(), outcome: Cell::new(None) });
        self.script.with(|world| world.errands.waiting.push(Rc::clone(&errand)));
        self.script.freeze_until(|_| errand.outcome.take()).await
    }
}

impl<G: Game> Script<G> {
    /// Replaces the game's save, with play frozen. If the power fails meanwhile, the old one is left. So is one that
    /// the game has not been able to load: see [`SaveError::Occupied`].
    pub fn save<T: Save>(self, data: &T) -> impl Future<Output = Result<(), SaveError>> {
        self.first_slot().save(data)
    }

    /// Saves over whatever the store has, even another game's save. Ask the player first.
    pub fn overwrite_save<T: Save>(self, data: &T) -> impl Future<Output = Result<(), SaveError>> {
        self.first_slot().overwrite(data)
    }

    /// Reads the game's save, with play frozen. One of another type is [carried over](Save::carry_over), or is an error.
    pub fn load<T: Save>(self) -> impl Future<Output = Result<T, SaveError>> {
        self.first_slot().load()
    }

    /// One of the game's `save_slots`, counted from 0. That is the one that [`save`](Self::save) and
    /// [`load`](Self::load) use.
    ///
    /// # Panics
    /// If there is no such slot.
    #[track_caller]
    pub fn save_slot(self, number: usize) -> SaveSlot<G> {
        const { assert!(!G::Project::SAVE_ROOM.is_small(), "a game with slots needs `save_slots` in telson.toml") };
        assert!(number < G::Project::SAVE_ROOM.slots, "there is no such slot for a save");
        SaveSlot { script: self, number: number as u8 }
    }

    /// What `describe` makes of each slot's save, or why there is none, from one look at the store. Only one `T` is in
    /// memory at a time.
    pub async fn list_saves<T: Save, Line>(self, mut describe: impl FnMut(T) -> Line) -> Vec<Result<Line, SaveError>> {
        let shelf = self.save_slot(0).visit(Task::List).await.map(|found| Shelf(found.saved.bytes));
        let load = |slot| shelf.as_ref().map_err(|&error| error)?.get(slot)?.saved.load();
        (0..G::Project::SAVE_ROOM.slots).map(|slot| load(slot).map(&mut describe)).collect()
    }

    fn first_slot(self) -> SaveSlot<G> {
        SaveSlot { script: self, number: 0 }
    }
}
