//! The converter's result, and the files that carry it into a cartridge.

use telson_assets::Error;
use telson_machine::rust;
use telson_neogeo::layout::{
    BandLayout, Graphics, Levels, PALETTE_COLOURS, PanelLayout, Piece, SceneLayout, TileLayout,
};

use super::fix::FixTiles;
use super::tiles::SpriteTiles;

/// A game's art, ready for the NeoGeo. It owns the tables of a [`Graphics`], and the pixels.
#[derive(Default)]
pub struct Art {
    pub(super) words: Vec<u16>,
    pub(super) scenes: Vec<SceneLayout>,
    pub(super) palettes: Vec<[Levels; PALETTE_COLOURS]>,
    pub(super) panels: Vec<PanelLayout>,
    pub(super) glyphs: Vec<[u16; 2]>,
    pub(super) tiles: Vec<TileLayout>,
    pub(super) animations: Vec<u32>,
    pub(super) bands: Vec<BandLayout>,
    pub(super) pieces: Vec<Piece>,
    view_width: i16,
    pub(super) sprite_tiles: SpriteTiles,
    pub(super) fix_tiles: FixTiles,
    /// A line for each level, on what it uses and leaves.
    pub usage: Vec<String>,
    /// The levels whose layers leave little of each line for actors.
    pub warnings: Vec<Error>,
}

impl Art {
    /// The most bytes of sprite tiles.
    pub const SPRITE_ROM_ROOM: usize = 128 << u16::BITS;
    /// The most bytes of the fix layer's tiles.
    pub const FIX_ROM_ROOM: usize = 32 * telson_neogeo::layout::fix::TILES as usize;

    pub(super) fn new(view_width: i16) -> Self {
        Self { view_width, ..Self::default() }
    }

    /// The tables, as the HAL sees them.
    pub fn graphics(&self) -> Graphics<'_> {
        let Self { words, scenes, palettes, panels, glyphs, tiles, animations, bands, pieces, view_width, .. } = self;
        Graphics { words, scenes, palettes, panels, glyphs, tiles, animations, bands, pieces, view_width: *view_width }
    }

    /// The sprite tiles, with the bytes of the two C ROMs in turn.
    pub fn sprite_rom(&self) -> &[u8] {
        &self.sprite_tiles.rom
    }

    /// The fix layer's tiles: the S ROM.
    pub fn fix_rom(&self) -> &[u8] {
        &self.fix_tiles.rom
    }

    /// The names and contents of a module with the static `GRAPHICS`, and of the file that goes beside it.
    /// The module calls the HAL's crate `hal`.
    pub fn files(&self) -> [(&'static str, Vec<u8>); 2] {
        rust::graphics_files(&Graphics { words: &[], ..self.graphics() }, &self.words)
    }

    /// Adds a run of words, and returns its index.
    pub(super) fn store(&mut self, words: impl IntoIterator<Item = u16>) -> u32 {
        let start = self.words.len();
        self.words.extend(words);
        start as u32
    }
}
