//! The reference picture: what the screen holds, in the art's own colours and with no sprite limits.

use telson::asset::{Glyph, Level};
use telson::hal::{Colour, Palette, PanelSlot, Scene, Sprite};
use telson::{Point, Rect};

use crate::Raster;
use crate::art::{Art, Bitmap, LevelArt};
use crate::screen::{Panel, Screen};

pub(crate) fn draw(screen: &Screen, art: &Art) -> Raster {
    draw_with_gaps(screen, art, None)
}

/// `gaps` is for the strips' transparent pixels.
pub(crate) fn draw_with_gaps(screen: &Screen, art: &Art, gaps: Option<[u8; 3]>) -> Raster {
    let view = screen.view;
    let mut canvas = Canvas { screen, art, image: Raster::black(view) };
    let strip_height = |slot| screen.panel(slot).map_or(0, |panel| 8 * i16::from(panel.art.rows));
    let between_strips =
        Rect { top: strip_height(PanelSlot::Top), bottom: view.bottom - strip_height(PanelSlot::Bottom), ..view };

    if let Scene::Level(level) = screen.scene {
        canvas.level(level, between_strips);
    }
    if let Some(gap) = gaps {
        view.points().filter(|&at| !between_strips.contains(at)).for_each(|at| canvas.image[at] = gap);
    }
    for (slot, top, clip) in [
        (PanelSlot::Main, 0, between_strips),
        (PanelSlot::Right, 0, between_strips),
        (PanelSlot::Top, 0, view),
        (PanelSlot::Bottom, between_strips.bottom, view),
    ] {
        if let Some(panel) = screen.panel(slot) {
            canvas.panel(panel, top, clip);
        }
    }
    canvas.image
}

struct Canvas<'a> {
    screen: &'a Screen,
    art: &'a Art,
    image: Raster,
}

impl Canvas<'_> {
    fn level(&mut self, level: &Level, between_strips: Rect) {
        let art = &self.art.levels[usize::from(level.id)];
        self.paint(self.screen.view, self.screen.view, |_| Some(art.background));
        if let Some(backdrop) = &art.backdrop {
            self.backdrop(level, backdrop);
        }
        self.tiles(level, art, false, between_strips);
        for sprite in self.screen.sprites.iter().rev() {
            self.sprite(sprite, |_| true);
        }
        self.tiles(level, art, true, between_strips);
    }

    fn backdrop(&mut self, level: &Level, bitmap: &Bitmap) {
        let (view, scroll) = (self.screen.view, self.screen.scroll());
        for row in 0..bitmap.height {
            let band = level.backdrop.bands.iter().rposition(|band| band.top <= row);
            if let Some(left) = band.and_then(|band| scroll.bands.get(band)) {
                let line = Rect::new(0, row - scroll.backdrop_y, view.width(), 1);
                self.paint(line, view, |at| bitmap.pixel(left.wrapping_add(at.x).rem_euclid(bitmap.width), row));
            }
        }
    }

    fn tiles(&mut self, level: &Level, art: &LevelArt, foreground: bool, clip: Rect) {
        let screen = self.screen;
        let camera = screen.scroll().camera;
        for cell in screen.view.moved(camera).cells().points() {
            let Some(layers) = screen.plane.layers(cell) else { continue };
            let [scenery, block] = layers.map(|tile| {
                match level.contents.tile_animations.iter().position(|animation| animation.tile == tile) {
                    Some(animation) => &art.animations[animation][usize::from(screen.tile_pictures[animation])],
                    None => &art.tiles[usize::from(tile.0)],
                }
            });
            let front: [u16; 16] = std::array::from_fn(|row| scenery.front[row] | block.front[row]);
            let (drawn, corner) = (if foreground { front } else { front.map(|row| !row) }, cell.cell_corner() - camera);
            if drawn != [0; 16] {
                self.paint(Rect::new(corner.x, corner.y, 16, 16), clip, |Point { x, y }| {
                    let has = |mask: &[u16; 16]| mask[y as usize] << x >= 0x8000;
                    let of_block = block.bitmap.pixel(x, y).filter(|_| !has(&scenery.over_blocks));
                    of_block.or(scenery.bitmap.pixel(x, y)).filter(|_| has(&drawn))
                });
            }
        }
    }

    fn sprite(&mut self, sprite: &Sprite, shows: impl Fn(Point) -> bool) {
        let art = &self.art.pictures[usize::from(sprite.picture.0)];
        let bounds = if sprite.mirrored { art.bounds().mirrored() } else { art.bounds() };
        let area = bounds.moved(sprite.position);
        self.paint(area, self.screen.view, |at| {
            let x = if sprite.mirrored { art.bitmap.width - 1 - at.x } else { at.x };
            art.bitmap.pixel(x, at.y).filter(|_| shows(area.corner() + at))
        });
    }

    fn panel(&mut self, panel: &Panel, top: i16, clip: Rect) {
        let (bitmap, glyphs) = (&self.art.panels[usize::from(panel.art.id)], &self.art.glyphs);
        let area = Rect::new(self.screen.view.right - bitmap.width, top, bitmap.width, bitmap.height);
        let is_bare = |at: Point| panel.rows[at.y as usize / 8][at.x as usize / 8] == Glyph::SPACE;
        self.paint(area, clip, |at| bitmap.pixel(at.x, at.y).filter(|_| is_bare(at)));
        if self.screen.scene == Scene::MainPanel(panel.art) {
            let shows = |at: Point| clip.contains(at) && is_bare(at);
            self.screen.sprites.iter().rev().for_each(|sprite| self.sprite(sprite, shows));
        }
        self.paint(area, clip, |at| {
            if let Some(is_ink) = panel.ink(at) {
                return glyphs.last()?.pixel((!is_ink).into(), 0);
            }
            match panel.rows[at.y as usize / 8][at.x as usize / 8] {
                Glyph::SPACE => None,
                Glyph(glyph) => glyphs.get(usize::from(glyph))?.pixel(at.x % 8, at.y % 8),
            }
        });
    }

    /// Paints the part of `area` that is inside `clip`. `colour_at` counts from the corner of `area`.
    fn paint(&mut self, area: Rect, clip: Rect, colour_at: impl Fn(Point) -> Option<[u8; 3]>) {
        let (screen, shown) = (self.screen, area.clipped(clip));
        let is_as_drawn = screen.swaps.is_empty() && screen.brightness == Palette::FULL;
        for y in (shown.top..shown.bottom).filter(|_| shown.left < shown.right) {
            let row = &mut self.image.pixels[y as usize * self.image.width..];
            for (pixel, x) in row[shown.left as usize..shown.right as usize].iter_mut().zip(shown.left - area.left..) {
                if let Some(colour) = colour_at(Point { x, y: y - area.top }) {
                    *pixel = if is_as_drawn { colour } else { through_palette(screen, colour) };
                }
            }
        }
    }
}

fn through_palette(screen: &Screen, [red, green, blue]: [u8; 3]) -> [u8; 3] {
    let colour = Colour { red, green, blue };
    let swap = screen.swaps.iter().find(|(from, _)| *from == colour);
    let Colour { red, green, blue } = swap.map_or(colour, |&(_, to)| to);
    [red, green, blue].map(|level| (u16::from(level) * u16::from(screen.brightness) / u16::from(Palette::FULL)) as u8)
}

#[cfg(test)]
mod tests;
