//! Cuts a game's pictures into the patches that the hardware draws.

use std::collections::BTreeSet;

use image::RgbaImage;
use telson::{Point, Rect};
use telson_assets::model::{Depths, Level, Panel, Picture};
use telson_assets::{Project, Settings};
use telson_megadrive::layout::PIECE_SIDE;

use super::foreground::{self, Sides};
use super::patch::{Patch, SIDE, colour_at};

/// A game's art, in patches.
pub struct Cut<'project> {
    /// The width of the view, in patterns.
    pub view_columns: u16,
    pub glyphs: Vec<Patch<'project>>,
    pub panels: Vec<CutPanel<'project>>,
    pub pictures: Vec<CutPicture<'project>>,
    pub levels: Vec<CutLevel<'project>>,
}

impl<'project> Cut<'project> {
    pub fn main_panels(&self) -> impl Iterator<Item = &CutPanel<'project>> {
        self.panels.iter().filter(|panel| panel.is_main())
    }
}

pub struct CutPanel<'project> {
    pub source: &'project Panel,
    pub squares: Vec<Patch<'project>>,
}

impl CutPanel<'_> {
    pub fn is_main(&self) -> bool {
        self.source.pixels.height() == u32::from(Settings::HEIGHT)
    }
}

pub struct CutPicture<'project> {
    pub source: &'project Picture,
    pub pieces: Vec<Patch<'project>>,
}

pub struct CutLevel<'project> {
    pub source: &'project Level,
    /// Whether it has plane B too.
    pub is_split: bool,
    /// Which of each tile's squares on plane A are in front of the actors.
    pub in_front: Vec<[bool; 4]>,
    /// Each tile's four squares, and then any four for plane B.
    pub tiles: Vec<Vec<Patch<'project>>>,
    pub animations: Vec<CutAnimation<'project>>,
    pub backdrop: Vec<Patch<'project>>,
}

pub struct CutAnimation<'project> {
    /// Each picture's squares, as a tile has them.
    pub pictures: Vec<Vec<Patch<'project>>>,
}

impl CutAnimation<'_> {
    pub fn pixels(&self) -> impl Iterator<Item = &Vec<Option<u16>>> {
        self.pictures.iter().flatten().map(|square| &square.pixels)
    }

    /// The colours of one quarter in all the pictures. Only its pattern changes, so they share a line.
    pub fn colours(&self, quarter: usize) -> BTreeSet<u16> {
        self.pictures.iter().flat_map(|squares| squares[quarter].colours()).collect()
    }
}

pub fn cut(project: &Project, may_split: bool) -> Cut<'_> {
    // Without panels no text can show, and without levels no sprite.
    let font = project.font.iter().filter(|_| !project.panels.is_empty());
    let pictures = project.pictures.iter().filter(|_| !project.levels.is_empty());
    Cut {
        view_columns: project.settings.width / SIDE as u16,
        glyphs: font
            .flat_map(|font| font.glyphs.iter().zip(&font.places))
            .flat_map(|(glyph, place)| Patch::squares(glyph, place))
            .collect(),
        panels: project.panels.iter().map(cut_panel).collect(),
        pictures: pictures.map(cut_picture).collect(),
        levels: project.levels.iter().map(|level| cut_level(level, may_split)).collect(),
    }
}

fn cut_panel(source: &Panel) -> CutPanel<'_> {
    CutPanel { source, squares: Patch::squares(&source.pixels, &source.place) }
}

fn cut_level(source: &Level, may_split: bool) -> CutLevel<'_> {
    let is_split = may_split && foreground::gains_by_splitting(source);
    let sides = Vec::from_iter(foreground::tiles(source).map(|tile| Sides::of(source, tile, is_split)));
    let squares = |tile: usize, pixels: &RgbaImage, depths: &Depths| {
        let (shared, place) = (sides[tile].shared, &source.tiles[tile].place);
        if shared.is_empty() {
            return Patch::squares(pixels, place);
        }
        let behind = shared & !depths.front;
        [!behind, behind].into_iter().flat_map(|part| Patch::squares(&part.cut(pixels), place)).collect()
    };
    let animations = source.tile_animations.iter().map(|animation| {
        let shots = animation.pictures.iter().zip(&animation.depths);
        CutAnimation {
            pictures: shots.map(|(pixels, depths)| squares(animation.tile.0.into(), pixels, depths)).collect(),
        }
    });
    CutLevel {
        source,
        is_split,
        in_front: sides.iter().map(|sides| sides.in_front).collect(),
        tiles: source.tiles.iter().enumerate().map(|(tile, art)| squares(tile, &art.pixels, &art.depths)).collect(),
        animations: animations.collect(),
        backdrop: source
            .backdrop
            .iter()
            .flat_map(|backdrop| Patch::squares(&backdrop.pixels, &backdrop.place))
            .collect(),
    }
}

/// Cuts rows of hardware sprites from the top down, passing over what is transparent.
fn cut_picture(source: &Picture) -> CutPicture<'_> {
    let (pixels, mut pieces) = (&source.pixels, Vec::new());
    let mut below = Rect::new(0, 0, pixels.width() as i16, pixels.height() as i16);
    while let Some(rest) = opaque_part(pixels, below) {
        let mut row = Rect { bottom: rest.top + PIECE_SIDE, ..rest };
        below.top = row.bottom;
        while let Some(rest) = opaque_part(pixels, row) {
            row.left = rest.left + PIECE_SIDE;
            let area = opaque_part(pixels, Rect { right: row.left, ..rest });
            pieces.extend(area.map(|area| Patch::new(pixels, area, &source.place)));
        }
    }
    CutPicture { source, pieces }
}

fn opaque_part(pixels: &RgbaImage, area: Rect) -> Option<Rect> {
    let opaque = area.points().filter(|&at| colour_at(pixels, at).is_some());
    opaque.map(|Point { x, y }| Rect::new(x, y, 1, 1)).reduce(|all, pixel| Rect {
        left: all.left.min(pixel.left),
        top: all.top,
        right: all.right.max(pixel.right),
        bottom: pixel.bottom,
    })
}
