//! Patterns, each kept once however it is mirrored or flipped.

use std::collections::HashMap;

use telson_assets::Result;
use telson_megadrive::layout::{BLANK_PATTERN, PATTERN_END, PATTERN_WORDS, attribute};

use super::palettes::Palette;
use super::patch::{Patch, SIDE};

/// How many patterns a scene can have.
pub const ROOM: usize = (PATTERN_END - BLANK_PATTERN) as usize;

/// A patch as entries of a palette line.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Indexed {
    width: usize,
    entries: Vec<u8>,
}

impl Indexed {
    pub fn new(columns: u8, entries: Vec<u8>) -> Self {
        Self { width: usize::from(columns) * SIDE as usize, entries }
    }

    /// Its patterns in the order of a sprite's: down each column in turn.
    pub fn words(&self) -> impl Iterator<Item = u16> {
        (0..self.width).step_by(SIDE as usize).flat_map(|left| {
            let fours = self.entries.chunks(self.width).flat_map(move |row| row[left..][..SIDE as usize].chunks(4));
            fours.map(|four| four.iter().fold(0, |word, &entry| word << 4 | u16::from(entry)))
        })
    }

    fn reflected(&self, attributes: u16) -> Self {
        let mut entries = self.entries.clone();
        let [mirrored, flipped] = [attribute::MIRRORED, attribute::FLIPPED].map(|bit| attributes & bit != 0);
        if flipped {
            entries.reverse();
        }
        if mirrored != flipped {
            entries.chunks_mut(self.width).for_each(<[u8]>::reverse);
        }
        Self { entries, ..*self }
    }
}

/// A growing run of patterns.
#[derive(Clone, Default)]
pub struct Bank {
    pub words: Vec<u16>,
    known: HashMap<Indexed, usize>,
}

impl Bank {
    pub fn patterns(&self) -> usize {
        self.words.len() / usize::from(PATTERN_WORDS)
    }

    /// Where the patterns of `indexed` start, and the attribute bits that turn them the right way.
    pub fn find_or_add(&mut self, indexed: Indexed) -> (usize, u16) {
        let reflections = [0, attribute::MIRRORED, attribute::FLIPPED, attribute::MIRRORED | attribute::FLIPPED];
        let found = reflections.into_iter().find_map(|bits| Some((*self.known.get(&indexed.reflected(bits))?, bits)));
        found.unwrap_or_else(|| {
            let first = self.add(&indexed);
            self.known.insert(indexed, first);
            (first, 0)
        })
    }

    fn add(&mut self, indexed: &Indexed) -> usize {
        let first = self.patterns();
        self.words.extend(indexed.words());
        first
    }
}

/// The patterns in video memory, from the blank one on.
#[derive(Clone)]
pub struct VideoMemory(pub Bank);

impl VideoMemory {
    pub fn new() -> Self {
        let mut bank = Bank::default();
        bank.find_or_add(Indexed::new(1, vec![0; (SIDE * SIDE) as usize]));
        Self(bank)
    }

    /// The plane or sprite word that shows a patch.
    pub fn word(&mut self, patch: &Patch<'_>, palette: &Palette) -> Result<u16> {
        let (indexed, line) = palette.index(patch, &patch.colours());
        let (first, reflection) = self.0.find_or_add(indexed);
        Ok(self.pattern(first, patch)? | line | reflection)
    }

    /// A pattern that nothing else shares, since it will change.
    pub fn reserve(&mut self, patch: &Patch<'_>, indexed: &Indexed) -> Result<u16> {
        let first = self.0.add(indexed);
        self.pattern(first, patch)
    }

    fn pattern(&self, first: usize, patch: &Patch<'_>) -> Result<u16> {
        if self.0.patterns() > ROOM {
            return Err(patch.place().error(format_args!(
                "this goes past the {ROOM} different 8x8 patterns that the Mega Drive holds at once. The font and \
                 strips count in every scene, and sprites in every level. Repeat or mirror more of the art, or set \
                 `streamed = true` for large sprite sheets in telson.toml"
            )));
        }
        Ok(BLANK_PATTERN + first as u16)
    }
}
