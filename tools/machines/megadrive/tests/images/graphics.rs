//! Converts games, and reads the result as the VDP would.

use std::path::Path;

use image::{Rgba, RgbaImage, imageops};
use telson::asset::Tile;
use telson::hal::Colour;
use telson_assets::Project;
use telson_assets::model::{Depths, Mask, TileArt};
use telson_machine_megadrive::graphics::convert;
use telson_megadrive::colour::{self, LEVELS};
use telson_megadrive::layout::*;

fn load(folder: &str) -> Project {
    Project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(folder)).unwrap()
}

fn tour() -> Project {
    load("tools/cli/tests/tour/wide")
}

/// Video and colour memory with a scene loaded.
struct Vdp<'art> {
    graphics: Graphics<'art>,
    scene: SceneLayout,
    memory: Vec<u16>,
}

impl<'art> Vdp<'art> {
    fn new(graphics: Graphics<'art>, scene: usize) -> Self {
        let mut vdp = Self { graphics, scene: graphics.scenes[scene], memory: vec![0xA5A5; 0x8000] };
        vdp.scene.uploads.into_iter().for_each(|upload| vdp.upload(upload));
        vdp
    }

    fn upload(&mut self, Upload { start, words, address }: Upload) {
        let source = &self.graphics.words[start as usize..][..words.into()];
        self.memory[usize::from(address / 2)..][..words.into()].copy_from_slice(source);
    }

    /// A pixel of a sprite that is `size` pixels, or of a plane's cell.
    fn pixel(&self, word: u16, (width, height): (u32, u32), x: u32, y: u32) -> Rgba<u8> {
        let x = if word & attribute::MIRRORED != 0 { width - 1 - x } else { x };
        let y = if word & attribute::FLIPPED != 0 { height - 1 - y } else { y };
        let pattern = u32::from(word & 0x7FF) + x / 8 * height / 8 + y / 8;
        let entry = self.memory[(pattern * 16 + y % 8 * 2 + x % 8 / 4) as usize] >> (12 - x % 4 * 4) & 15;
        let index = self.scene.colours as usize + usize::from((word >> 13 & 3) * 16 + entry);
        let Colour { red, green, blue } = colour::appearance(self.graphics.words[index]);
        Rgba(if entry == 0 { [0; 4] } else { [red, green, blue, 255] })
    }

    #[track_caller]
    fn assert_plane(&self, words: &[u16], pitch: u16, source: &RgbaImage) {
        let word = |x, y| words[(y / 8 * u32::from(pitch) + x / 8) as usize];
        let shown =
            RgbaImage::from_fn(source.width(), source.height(), |x, y| self.pixel(word(x, y), (8, 8), x % 8, y % 8));
        assert!(shown == *source);
    }

    fn tile_words(&self, tile: Tile) -> Vec<u16> {
        let pairs = self.graphics.tiles[self.scene.first_tile as usize + usize::from(tile.0)];
        pairs.into_iter().flat_map(|pair| [(pair >> 16) as u16, pair as u16]).collect()
    }

    /// A picture with its origin in the middle of 256x256 pixels.
    fn sprite(&mut self, first_piece: usize) -> RgbaImage {
        let mut canvas = RgbaImage::new(256, 256);
        let pieces = self.graphics.pieces;
        let next = |piece: &Piece| (piece.next != 0).then(|| pieces[usize::from(piece.next)]);
        for piece in std::iter::successors(Some(pieces[first_piece]), next) {
            let mut word = piece.word;
            if piece.streamed_patterns != 0 {
                let slot =
                    self.scene.first_free_pattern + (self.scene.stream_slots - 1) * self.graphics.sizes.slot_patterns;
                self.upload(Upload {
                    start: piece.start,
                    words: u16::from(piece.streamed_patterns) * 16,
                    address: slot * 32,
                });
                word |= slot;
            }
            let size = (u32::from(piece.size >> 2) * 8 + 8, u32::from(piece.size & 3) * 8 + 8);
            let pixels = RgbaImage::from_fn(size.0, size.1, |x, y| self.pixel(word, size, x, y));
            let [x, y] = [piece.x, piece.y].map(|place| 128 + i64::from(place) - i64::from(PIECE_MARGIN));
            imageops::overlay(&mut canvas, &pixels, x, y);
        }
        canvas
    }

    fn assert_interface(&self, project: &Project) {
        for (word, glyph) in self.graphics.glyphs.iter().zip(&project.font.as_ref().unwrap().glyphs) {
            self.assert_plane(&[*word], 1, glyph);
        }
        for (layout, strip) in self.graphics.panels.iter().zip(&project.panels).filter(|(layout, _)| layout.scene == 0)
        {
            let pitch = window_pitch(self.graphics.sizes.view_columns);
            self.assert_plane(&self.graphics.words[layout.cells as usize..], pitch, &strip.pixels);
        }
    }

    fn assert_sprites(&mut self, project: &Project) {
        for (index, picture) in project.pictures.iter().enumerate() {
            let mut source = RgbaImage::new(256, 256);
            let [x, y] = [picture.offset.x, picture.offset.y].map(|place| 128 + i64::from(place));
            imageops::replace(&mut source, &picture.pixels, x, y);
            assert!(self.sprite(2 * index) == source, "{}", picture.place);
            assert!(self.sprite(2 * index + 1) == imageops::flip_horizontal(&source), "{}", picture.place);
        }
    }
}

fn assert_round_trip(project: &Project) {
    let art = convert(project).unwrap();
    let graphics = art.graphics();
    (0..graphics.scenes.len()).for_each(|scene| Vdp::new(graphics, scene).assert_interface(project));
    for (id, level) in project.levels.iter().enumerate() {
        let mut vdp = Vdp::new(graphics, 1 + id);
        assert_eq!(colour::appearance(graphics.words[vdp.scene.colours as usize]), level.background);
        for (index, animation) in level.tile_animations.iter().enumerate() {
            let first = graphics.animations[vdp.scene.first_animation as usize + index];
            for (picture, pixels) in animation.pictures.iter().enumerate().rev() {
                vdp.upload(Upload { start: first.start + 64 * picture as u32, ..first });
                vdp.assert_plane(&vdp.tile_words(animation.tile), 2, pixels);
            }
        }
        vdp.assert_sprites(project);
        for (tile, source) in (0..).map(Tile).zip(&level.tiles) {
            vdp.assert_plane(&vdp.tile_words(tile), 2, &source.pixels);
            for (square, word) in (0..4).map(Mask::quarter).zip(vdp.tile_words(tile)) {
                let opaque = Mask::opaque(&source.pixels) & square;
                let front = source.depths.front & square;
                if !opaque.is_empty() && (front == opaque || !source.foreground) {
                    assert_eq!(word & attribute::IN_FRONT != 0, source.foreground);
                }
            }
        }
        if let Some(backdrop) = &level.backdrop {
            let mut repeated = RgbaImage::new(512, 256);
            (0..512)
                .step_by(backdrop.pixels.width() as usize)
                .for_each(|x| imageops::replace(&mut repeated, &backdrop.pixels, x, 0));
            vdp.assert_plane(&vdp.memory[usize::from(BACKDROP_PLANE / 2)..], PLANE_COLUMNS, &repeated);
        }
    }
    for (layout, panel) in graphics.panels.iter().zip(&project.panels).filter(|(layout, _)| layout.scene != 0) {
        let vdp = Vdp::new(graphics, layout.scene.into());
        vdp.assert_plane(&vdp.memory[usize::from(LEVEL_PLANE / 2)..], PLANE_COLUMNS, &panel.pixels);
    }
}

#[test]
fn a_game_decodes_back_to_its_pictures() {
    let as_shown = |shown: &Project| convert(shown).map(|_| shown.clone());
    let (project, differences) = load("examples/platformer").convert_nearly("Mega Drive", as_shown).unwrap();
    assert_eq!(differences.warnings, []);
    assert_round_trip(&project);
}

#[test]
fn large_and_streamed_art_decodes_back_at_256_wide() {
    assert_round_trip(&load("tools/cli/tests/tour/narrow"));
}

/// The `number`th of the 512 colours.
fn shade(number: u32) -> Rgba<u8> {
    let [red, green, blue] = [0, 3, 6].map(|shift| LEVELS[(number >> shift & 7) as usize]);
    Rgba([red, green, blue, 255])
}

/// A game with nothing but one level, which has these tiles after the blank one.
fn game_of(tiles: impl IntoIterator<Item = RgbaImage>) -> Project {
    let mut project = Project { pictures: Vec::new(), panels: Vec::new(), ..tour() };
    project.levels.retain(|level| level.backdrop.is_none());
    let level = &mut project.levels[0];
    level.tiles.truncate(1);
    level.overlays.clear();
    let place = |number| level.place.part(format!("tile {number}"));
    let tiles: Vec<_> = (1..)
        .zip(tiles)
        .map(|(n, pixels)| TileArt { pixels, depths: Depths::default(), foreground: false, place: place(n) })
        .collect();
    level.tiles.extend(tiles);
    project
}

/// A tile with `count` colours, from `first` on, in each square.
fn colourful(first: u32, count: u32) -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| shade(first + (y % 8 * 8 + x % 8) % count))
}

/// A tile of four squares that no other number has, however it is turned.
fn numbered(number: u32) -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| match (4 * number + y / 8 * 2 + x / 8, y % 8 * 8 + x % 8) {
        (_, 63) => shade(2),
        (square, bit) => shade(square.checked_shr(bit).unwrap_or(0) & 1),
    })
}

fn error(project: &Project) -> String {
    convert(project).unwrap_err().to_string()
}

#[test]
fn mirrored_and_flipped_tiles_take_no_more_patterns() {
    let tile = numbered(5);
    let turned = [imageops::flip_horizontal(&tile), imageops::flip_vertical(&tile), imageops::rotate180(&tile), tile];
    let project = game_of(turned);
    assert_round_trip(&project);
    let usage = convert(&project).unwrap().usage().to_string();
    assert_eq!(usage, "level empty: 5 of 1612 patterns, 3+0+0+0 of 4x15 colours");
}

#[test]
fn other_colours_go_to_the_nearest() {
    let art = convert(&game_of([RgbaImage::from_pixel(16, 16, Rgba([59, 70, 99, 255]))])).unwrap();
    let vdp = Vdp::new(art.graphics(), 1);
    vdp.assert_plane(&vdp.tile_words(Tile(1)), 2, &RgbaImage::from_pixel(16, 16, Rgba([52, 52, 87, 255])));
}

#[test]
fn a_square_has_at_most_15_colours() {
    let mut tile = colourful(0, 15);
    tile.put_pixel(9, 1, shade(15));
    let message = error(&game_of([colourful(0, 15), tile]));
    assert!(message.starts_with("assets/levels/empty.tmx, tile 2, the 8x8 pixels at (8, 0): 16 colours"), "{message}");
}

#[test]
fn a_scene_has_at_most_60_colours() {
    let full_lines = || (0..4).map(|line| colourful(15 * line, 15));
    assert_round_trip(&game_of(full_lines()));
    let message = error(&game_of(full_lines().chain([colourful(60, 1)])));
    assert!(message.contains("tile 5, the 8x8 pixels at (0, 0): this goes past the 60 colours"), "{message}");
}

#[test]
fn colours_that_straddle_full_lines_are_refused() {
    let message = error(&game_of((0..4).map(|line| colourful(15 * line, 15)).chain([colourful(14, 2)])));
    assert!(message.contains("tile 5, the 8x8 pixels at (0, 0): these 2 colours must share"), "{message}");
}

#[test]
fn video_memory_fills_to_its_last_pattern_and_no_further() {
    let nearly_full = || (0..402).map(numbered);
    let mut three_squares = numbered(402);
    imageops::replace(&mut three_squares, &RgbaImage::new(8, 8), 0, 0);
    assert_round_trip(&game_of(nearly_full().chain([three_squares])));
    let message = error(&game_of(nearly_full().chain([numbered(402)])));
    assert!(message.contains("tile 403, the 8x8 pixels at (8, 8): this goes past the 1612"), "{message}");
}

#[test]
fn a_level_must_leave_room_for_each_streamed_picture() {
    let message = error(&Project { pictures: tour().pictures, ..game_of((0..380).map(numbered)) });
    assert!(message.starts_with("assets/sprites/giant.png"), "{message}");
    assert!(message.contains("assets/levels/empty.tmx leaves the Mega Drive room for"), "{message}");
}

#[test]
fn a_thin_post_on_a_wall_takes_plane_b_or_else_stays_behind_with_a_warning() {
    let post = Mask([0x3000; 16]);
    let pixels = RgbaImage::from_fn(16, 16, |x, y| shade(if post.has(x, y) { 7 } else { 56 }));
    let mut project = game_of([pixels.clone()]);
    let tile = &mut project.levels[0].tiles[1];
    (tile.depths.front, tile.foreground) = (post, true);
    let in_front = |words: &[u16]| Vec::from_iter(words.iter().map(|word| word & attribute::IN_FRONT != 0));

    let art = convert(&project).unwrap();
    let vdp = Vdp::new(art.graphics(), 1);
    let [on_a, on_b] = [1, 1 + vdp.scene.behind_tiles].map(|tile| vdp.tile_words(Tile(tile)));
    let right = Mask([0x00FF; 16]);
    vdp.assert_plane(&on_a, 2, &(post | right).cut(&pixels));
    vdp.assert_plane(&on_b, 2, &(!(post | right)).cut(&pixels));
    assert_eq!([in_front(&on_a), in_front(&on_b)], [[true, false, true, false], [false; 4]]);
    assert_eq!(art.foreground_warnings(&project), []);

    project.levels[0].backdrop = tour().levels.into_iter().find_map(|level| level.backdrop);
    let art = convert(&project).unwrap();
    assert_eq!(in_front(&Vdp::new(art.graphics(), 1).tile_words(Tile(1))), [false; 4]);
    assert!(art.foreground_warnings(&project)[0].to_string().contains("tile 1: an 8x8 square has both"));
}
