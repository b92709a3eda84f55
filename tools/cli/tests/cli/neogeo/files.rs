//! The `.neo` file and the ROM set hold the game's pictures.

use std::fs;

use image::RgbaImage;
use telson::hal::Colour;
use telson_assets::Project;
use telson_neogeo::colour;
use telson_neogeo::layout::{Cell, Graphics, Levels, SceneLayout};

use super::build;
use crate::common::tour::neo_parts;

/// The ROMs of tiles, as the video chip reads them with a scene's palettes.
struct Chip<'a> {
    graphics: Graphics<'a>,
    scene: SceneLayout,
    fix: &'a [u8],
    sprites: [&'a [u8]; 2],
}

impl Chip<'_> {
    fn colour(&self, palette: u16, entry: u8) -> Option<Levels> {
        let entry = usize::from(entry.checked_sub(1)?);
        Some(self.graphics.palettes[self.scene.first_palette as usize + usize::from(palette) - 1][entry])
    }

    fn sprite_pixel(&self, [tile, attributes]: Cell, x: u32, y: u32) -> Option<Levels> {
        let [x, y] =
            [(x, 1), (y, 2)].map(|(place, flip)| if attributes & flip == 0 { place % 16 } else { 15 - place % 16 });
        let row = usize::from(tile) * 64 + if x < 8 { 32 } else { 0 } + 2 * y as usize;
        let bit = |plane: usize| (self.sprites[plane / 2][row + plane % 2] >> (x % 8) & 1) << plane;
        self.colour(attributes >> 8, (0..4).map(bit).sum())
    }

    fn fix_pixel(&self, word: u16, x: u32, y: u32) -> Option<Levels> {
        let byte = self.fix[usize::from(word & 0xFFF) * 32 + [16, 24, 0, 8][x as usize % 8 / 2] + y as usize % 8];
        self.colour(word >> 12, byte >> (x % 2 * 4) & 15)
    }

    fn cell(&self, start: u32, index: u32) -> Cell {
        *self.graphics.words[(start + 2 * index) as usize..].first_chunk().unwrap()
    }

    fn picture_pixel(&self, picture: usize, x: i16, y: i16) -> Option<Levels> {
        let pieces = self.graphics.pieces;
        let mut chain = std::iter::successors(pieces.get(2 * picture), |piece| {
            pieces.get(piece.next as usize).filter(|_| piece.next != 0)
        });
        let piece =
            chain.find(|piece| (0..16).contains(&(x - piece.x)) && (0..piece.height).contains(&(y - piece.y)))?;
        let (x, y) = ((x - piece.x) as u32, (y - piece.y) as u32);
        self.sprite_pixel(self.cell(piece.start, y / 16), x, y)
    }
}

#[track_caller]
fn assert_decodes(source: &RgbaImage, decoded: impl Fn(u32, u32) -> Option<Levels>) {
    for (x, y, &image::Rgba([red, green, blue, alpha])) in source.enumerate_pixels() {
        assert_eq!(decoded(x, y), (alpha != 0).then(|| colour::nearest(Colour { red, green, blue })), "at ({x}, {y})");
    }
}

#[test]
fn both_hold_the_same_roms_which_decode_back_to_the_source_pictures() {
    let build = build("wide");
    let read = |name: &str| fs::read(build.folder.join("dist/neogeo").join(name)).unwrap();
    let [p1, s1, m1, v1, c1, c2] =
        ["p1", "s1", "m1", "v1", "c1", "c2"].map(|chip| read(&format!("roms/tour_wide/tour_wide-{chip}.{chip}")));
    let woven = c1.iter().zip(&c2).flat_map(|(&one, &two)| [one, two]).collect();
    assert!(neo_parts(&read("tour-wide.neo")) == [p1.clone(), s1.clone(), m1, v1, Vec::new(), woven]);
    assert_eq!(&p1[0x100..0x108], b"EN-OEG\0O");
    assert!(str::from_utf8(&read("hash/neogeo.xml")).unwrap().contains(r#"<rom name="tour_wide-c2.c2" offset="1""#));

    let project = Project::load(&build.folder).unwrap();
    let art = telson_machine_neogeo::graphics::convert(&project).unwrap();
    let graphics = art.graphics();
    let chip = |scene: usize| Chip { graphics, scene: graphics.scenes[scene], fix: &s1, sprites: [&c1, &c2] };
    for (id, level) in project.levels.iter().enumerate() {
        let chip = chip(1 + id);
        let layouts = &graphics.tiles[chip.scene.first_tile as usize..];
        for (tile, layout) in level.tiles.iter().zip(layouts) {
            let in_front = layouts[usize::from(layout.front)].cell;
            assert_decodes(&tile.pixels, |x, y| {
                chip.sprite_pixel(in_front, x, y).or(chip.sprite_pixel(layout.cell, x, y))
            });
        }
        for (number, picture) in project.pictures.iter().enumerate() {
            let corner = picture.offset;
            assert_decodes(&picture.pixels, |x, y| {
                chip.picture_pixel(number, corner.x + x as i16, corner.y + y as i16)
            });
        }
    }
    for (glyph, &[word, _]) in project.font.as_ref().unwrap().glyphs.iter().zip(graphics.glyphs) {
        assert_decodes(glyph, |x, y| chip(0).fix_pixel(word, x, y));
    }
    for (panel, layout) in project.panels.iter().zip(graphics.panels) {
        let (chip, height) = (chip(layout.scene.into()), panel.pixels.height());
        assert_decodes(&panel.pixels, |x, y| match layout.scene {
            0 => chip.fix_pixel(graphics.words[(layout.cells + x / 8 * height / 8 + y / 8) as usize], x, y),
            _ => chip.sprite_pixel(
                chip.cell(graphics.bands[chip.scene.first_band as usize].start, x / 16 * 14 + y / 16),
                x,
                y,
            ),
        });
    }
}
