//! Saved games.

mod copies;
mod errands;
mod saved;
mod shape;

use alloc::rc::Rc;
use core::cell::Cell;
use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::copies::Found;
pub(crate) use self::errands::Errands;
use self::errands::{Errand, Known, Task};
pub use self::saved::Saved;
use crate::asset::Project;
use crate::{Game, Script};

/// What a game keeps when the power is off. It needs `saves = true` in `telson.toml`.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Records {
///     high_score: u32,
/// }
///
/// impl telson::Save for Records {
///     const VERSION: u8 = 1;
/// }
/// ```
pub trait Save: Serialize + DeserializeOwned {
    /// Raise it whenever the fields change.
    const VERSION: u8;

    /// Makes one from a save of another type. Keep the type of the version before, and [read](Saved::read) that.
    ///
    /// ```
    /// # use telson::{Save, Saved};
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct OldRecords { high_score: u16 }
    /// # impl Save for OldRecords { const VERSION: u8 = 1; }
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct Records { high_score: u32 }
    /// impl Save for Records {
    ///     const VERSION: u8 = 2;
    ///
    ///     fn carry_over(saved: &Saved) -> Option<Self> {
    ///         saved.read().map(|old: OldRecords| Self { high_score: old.high_score.into() })
    ///     }
    /// }
    /// ```
    fn carry_over(_saved: &Saved) -> Option<Self> {
        None
    }
}

/// Why a save or a load did not happen.
///
/// ```
/// # woods::game!();
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Records { coins: u32 }
/// # impl Save for Records { const VERSION: u8 = 1; }
/// async fn carry_on(script: Script<Woods>) {
///     match script.load::<Records>().await {
///         Ok(records) => script.game(|game| game.coins = records.coins),
///         Err(SaveError::Blank) => {}
///         Err(error) => script.say(error.message()).await,
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SaveError {
    /// Nothing has been saved yet.
    Blank,
    /// There is no memory card, disk or save memory.
    Missing,
    /// The store holds something that is not this game's.
    Foreign,
    /// The disk or card is write-protected.
    WriteProtected,
    /// The data is over 750 bytes, or the card or disk has no room for it.
    Full,
    /// Neither copy can be read, or what was written did not stay, or the type has changed and its version has not.
    Damaged,
    /// The save has this other [`Save::VERSION`].
    Version(u8),
    /// The store has a save that the game has not been able to load. Only [`Script::overwrite_save`] replaces that.
    Occupied,
}

impl SaveError {
    /// At most 20 characters for a panel, in capitals.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Blank => "NO SAVED GAME",
            Self::Missing => "NOTHING TO SAVE ON",
            Self::Foreign => "NOT THIS GAME'S DATA",
            Self::WriteProtected => "WRITE-PROTECTED",
            Self::Full => "NO ROOM TO SAVE",
            Self::Damaged => "THE SAVE IS DAMAGED",
            Self::Version(_) => "FROM ANOTHER VERSION",
            Self::Occupied => "ANOTHER SAVE IS HERE",
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for SaveError {}

impl<G: Game> Script<G> {
    /// Replaces the game's save, with play frozen. If the power fails meanwhile, the old one is left. So is one that
    /// the game has not been able to load: see [`SaveError::Occupied`].
    pub async fn save<T: Save>(self, data: &T) -> Result<(), SaveError> {
        self.visit_store(Task::Save(Saved::of(data)?, |old| old.read::<T>().is_some())).await.map(drop)
    }

    /// Saves over whatever the store has, even another game's save. Ask the player first.
    pub async fn overwrite_save<T: Save>(self, data: &T) -> Result<(), SaveError> {
        self.visit_store(Task::Overwrite(Saved::of(data)?)).await.map(drop)
    }

    /// Reads the game's save, with play frozen. One of another type is [carried over](Save::carry_over), or is an error.
    pub async fn load<T: Save>(self) -> Result<T, SaveError> {
        let Found { saved, checksum, .. } = self.visit_store(Task::Load).await?;
        match saved.read() {
            Some(data) => {
                self.with(|world| world.errands.known = Known::Save(checksum));
                Ok(data)
            }
            None if saved.version != T::VERSION => Err(SaveError::Version(saved.version)),
            None => {
                crate::warn!("the save is of another type with the same `VERSION`");
                Err(SaveError::Damaged)
            }
        }
    }

    async fn visit_store(self, task: Task) -> Result<Found, SaveError> {
        const { assert!(G::Project::SAVE_ID.is_some(), "a game that saves or loads needs `saves = true` in telson.toml") };
        let errand = Rc::new(Errand { task, outcome: Cell::new(None) });
        self.with(|world| world.errands.waiting.push(Rc::clone(&errand)));
        self.freeze_until(|_| errand.outcome.take()).await
    }
}
