//! The animations that variables hold, by number.

use crate::*;

pub const HOP_L: Word = Word(1);

pub fn numbered(number: Word) -> Option<&'static Animation> {
    const ALL: &[&Animation] = &[art::hop_l::ALL];
    ALL.get((number - 1).0 as usize).copied()
}
