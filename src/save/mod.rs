//! Saved games.

mod copies;

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::copies::{Contents, DATA_BYTES};
use crate::asset::Project;
use crate::hal::Hal;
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
    /// Raise it whenever the fields change. To carry an older save over, keep its type and load that.
    const VERSION: u8;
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
    /// Neither copy can be read, or what was written did not stay.
    Damaged,
    /// The save has this other [`Save::VERSION`].
    Version(u8),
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
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for SaveError {}

/// A visit to the store, which a script waits for.
pub(crate) struct Errand {
    to_write: Option<Contents>,
    outcome: Cell<Option<Result<Contents, SaveError>>>,
}

impl<G: Game> Script<G> {
    /// Replaces the game's save, with play frozen. If the power fails meanwhile, the old one is left.
    pub async fn save<T: Save>(self, data: &T) -> Result<(), SaveError> {
        let mut bytes = vec![0; DATA_BYTES];
        let length = postcard::to_slice(data, &mut bytes).map_err(|_| SaveError::Full)?.len();
        bytes.truncate(length);
        self.visit_store(Some(Contents { version: T::VERSION, bytes })).await.map(drop)
    }

    /// Reads the game's save, with play frozen.
    pub async fn load<T: Save>(self) -> Result<T, SaveError> {
        match self.visit_store(None).await? {
            Contents { version, .. } if version != T::VERSION => Err(SaveError::Version(version)),
            Contents { bytes, .. } => match postcard::take_from_bytes(&bytes) {
                Ok((data, [])) => Ok(data),
                _ => Err(SaveError::Damaged),
            },
        }
    }

    async fn visit_store(self, to_write: Option<Contents>) -> Result<Contents, SaveError> {
        const { assert!(G::Project::SAVE_ID.is_some(), "a game that saves or loads needs `saves = true` in telson.toml") };
        let errand = Rc::new(Errand { to_write, outcome: Cell::new(None) });
        self.with(|world| world.errands.push(Rc::clone(&errand)));
        self.freeze_until(|_| errand.outcome.take()).await
    }
}

/// Runs the errands of the game with this [id](Project::SAVE_ID).
#[cold]
#[inline(never)]
pub(crate) fn run_errands(errands: Vec<Rc<Errand>>, game: u32, hal: &mut impl Hal) {
    hal.with_store(&mut |store| {
        for errand in &errands {
            errand.outcome.set(Some(match &errand.to_write {
                Some(contents) => copies::write(store, game, contents).map(|()| Contents::default()),
                None => copies::read(store, game),
            }));
        }
    });
}
