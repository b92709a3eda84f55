//! The converter's result, and the files that carry it into a cartridge.

use telson_machine::rust;
use telson_megadrive::layout::{Graphics, PanelLayout, Piece, SceneLayout, Sizes, Upload};

use super::Usage;

/// A game's art, ready for the Mega Drive. It owns the tables of a [`Graphics`].
#[derive(Debug, Default)]
pub struct Art {
    pub(super) words: Vec<u16>,
    pub(super) scenes: Vec<SceneLayout>,
    pub(super) panels: Vec<PanelLayout>,
    pub(super) glyphs: Vec<u16>,
    pub(super) tiles: Vec<[u32; 2]>,
    pub(super) animations: Vec<Upload>,
    pub(super) pieces: Vec<Piece>,
    pub(super) sizes: Sizes,
    pub(super) usage: Usage,
}

impl Art {
    /// The tables, as the HAL sees them.
    pub fn graphics(&self) -> Graphics<'_> {
        let Self { words, scenes, panels, glyphs, tiles, animations, pieces, sizes, .. } = self;
        Graphics { words, scenes, panels, glyphs, tiles, animations, pieces, sizes: *sizes }
    }

    /// How much of the hardware each scene takes.
    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    /// The names and contents of a module with the static `GRAPHICS`, and of the file that goes beside it.
    /// The module calls the HAL's crate `hal`.
    pub fn files(&self) -> [(&'static str, Vec<u8>); 2] {
        rust::graphics_files(&Graphics { words: &[], ..self.graphics() }, &self.words)
    }

    /// Adds words that go to `address` in video memory.
    pub(super) fn store(&mut self, words: impl IntoIterator<Item = u16>, address: u16) -> Upload {
        let start = self.words.len();
        self.words.extend(words);
        Upload { start: start as u32, words: (self.words.len() - start) as u16, address }
    }
}
