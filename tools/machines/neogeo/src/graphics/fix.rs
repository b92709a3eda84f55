//! The fix layer's tiles: the system's font, the game's, and its strips.

use std::collections::HashMap;

use m68k_rt::font;
use telson::{Point, Rect};
use telson_assets::model::Panel;
use telson_assets::{Project, Result};
use telson_neogeo::layout::{PanelLayout, fix};

use super::art::Art;
use super::palettes::Palettes;
use super::patch::Patch;

const SIDE: i16 = 8;

pub struct FixTiles {
    pub rom: Vec<u8>,
    numbers: HashMap<Vec<u8>, u16>,
}

impl Default for FixTiles {
    fn default() -> Self {
        let system_tile = |tile: u16| {
            let rows = (tile % fix::ON_BLACK)
                .checked_sub(font::FIRST.into())
                .and_then(|glyph| font::GLYPHS.get(usize::from(glyph)));
            // The BIOS clears the layer with the last tile.
            let paper = if tile >= fix::ON_BLACK && rows.is_some() { 2 } else { 0 };
            let pixel =
                |index: usize| if rows.is_some_and(|rows| rows[index / 8] << (index % 8) >= 0x80) { 1 } else { paper };
            encoded(&Vec::from_iter((0..64).map(pixel)))
        };
        Self { rom: (0..fix::FIRST_FREE).flat_map(system_tile).collect(), numbers: HashMap::new() }
    }
}

impl FixTiles {
    /// The word of the fix layer that shows `patch`.
    fn word(&mut self, patch: &Patch<'_>, palettes: &Palettes) -> Result<u16> {
        let palette = palettes.number(patch);
        let pixels = palettes.entries(palette, patch);
        let next = fix::FIRST_FREE + self.numbers.len() as u16;
        let number = *self.numbers.entry(pixels).or_insert_with_key(|pixels| {
            self.rom.extend(encoded(pixels));
            next
        });
        if number >= fix::TILES {
            let room = fix::TILES - fix::FIRST_FREE;
            let problem =
                format!("the font and strips have over {room} different squares of 8x8. Use fewer or plainer strips");
            return Err(patch.place().error(problem));
        }
        Ok(palette << 12 | number)
    }
}

/// Pairs of columns, from the third pair round to the second. The left pixel of each is in the low half of its byte.
fn encoded(pixels: &[u8]) -> Vec<u8> {
    [4, 6, 0, 2].into_iter().flat_map(|left| pixels.chunks(8).map(move |row| row[left] | row[left + 1] << 4)).collect()
}

/// Adds the font and the strips to `art`, and their colours to `palettes`.
pub fn add(art: &mut Art, project: &Project, palettes: Palettes) -> Result<Palettes> {
    let fonts = project.font.iter();
    let glyphs = fonts
        .flat_map(|font| font.glyphs.iter().zip(&font.places))
        .map(|(glyph, place)| Patch::new(glyph, Point::ZERO, SIDE, place));
    let glyphs: Vec<_> = glyphs.map(|glyph| [glyph.clone(), glyph.on_black()]).collect();
    let strips: Vec<_> =
        project.panels.iter().map(|panel| if panel.is_main() { Vec::new() } else { squares(panel) }).collect();
    let (of_strips, palettes) = if project.settings.has_steady_strips {
        let steady =
            palettes.with(glyphs.iter().map(|[plain, _]| plain).chain(strips.iter().flatten()), fix::PALETTES - 1)?;
        art.steady_palettes = steady.len();
        (steady.clone(), steady.sealed().with(glyphs.iter().map(|[_, on_black]| on_black), fix::PALETTES - 1)?)
    } else {
        let all = palettes.with(glyphs.as_flattened().iter().chain(strips.iter().flatten()), fix::PALETTES - 1)?;
        (all.clone(), all)
    };

    for [plain, on_black] in &glyphs {
        let words = [art.fix_tiles.word(plain, &of_strips)?, art.fix_tiles.word(on_black, &palettes)?];
        art.glyphs.push(words);
    }
    for (squares, panel) in strips.iter().zip(&project.panels) {
        let words: Vec<_> =
            squares.iter().map(|square| art.fix_tiles.word(square, &of_strips)).collect::<Result<_>>()?;
        art.panels.push(PanelLayout { cells: art.words.len() as u32, scene: 0, side_columns: panel.side_columns() });
        art.words.extend(words);
    }
    Ok(palettes)
}

/// Column by column.
fn squares(panel: &Panel) -> Vec<Patch<'_>> {
    let turned = Rect::new(0, 0, panel.pixels.height() as i16 / SIDE, panel.pixels.width() as i16 / SIDE);
    turned
        .points()
        .map(|at| Patch::new(&panel.pixels, Point::new(at.y * SIDE, at.x * SIDE), SIDE, &panel.place))
        .collect()
}
