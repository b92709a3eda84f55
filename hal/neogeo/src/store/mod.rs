//! Saves: in an MVS's backup RAM, and on an AES's memory card.

mod backup;
mod card;

use telson::hal::Store;

use self::backup::Backup;
use self::card::Card;
use crate::bios;

/// Only the main loop may call this, while it holds the frame.
pub fn lend(work: &mut dyn FnMut(&mut dyn Store)) {
    if bios::is_arcade() && bios::is_mvs() { work(&mut Backup) } else { work(&mut Card) }
}
