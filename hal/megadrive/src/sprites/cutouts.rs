//! Puts a foreground's pixels in front of the actors, where they share a square of the plane with pixels that are behind.
//!
//! Those pixels are also a **cut-out**: a sprite of 8x8, which is in the table only while an actor overlaps it.

use telson::hal::Scenery;
use telson::{Point, Rect};

use super::{ESSENTIAL, Entry, ORIGIN, Sprites, UNCOVERED, capacity};
use crate::Art;
use crate::layout::{SceneLayout, TileWords};

/// All the machine's sprites, but for one that they cover.
const LIMIT: usize = 79;

type Found = heapless::Vec<Entry, LIMIT, u16>;

pub(super) struct Cutouts {
    words: &'static [TileWords],
    columns: &'static [u32],
    /// The camera's column when last it was asked, and whether the view's columns have any.
    near: (i16, bool),
}

impl Cutouts {
    pub const NONE: Self = Self { words: &[], columns: &[], near: (0, false) };

    pub fn of(scene: &SceneLayout) -> Self {
        Self { words: scene.cutouts.items(), columns: scene.cutout_columns.items(), near: (i16::MIN, false) }
    }

    /// The rows that have any, in so many columns.
    #[inline(always)]
    fn rows_in(&self, first: i16, count: usize) -> u32 {
        let later = self.columns.get(usize::from(first.max(0) as u16)..).unwrap_or_default();
        later.iter().take(count).fold(0, |all, rows| all | rows)
    }

    /// Adds those that overlap some pixels of the level. `shift` leads from the hardware's coordinates to those.
    #[inline(never)]
    fn find(&self, area: Rect, shift: Point, scenery: &impl Scenery, found: &mut Found) {
        for cell in area.cells().points().filter(|cell| self.rows_in(cell.x, 1) >> (cell.y & 31) & 1 != 0) {
            let [upper, lower] = self.words[usize::from(scenery.tile(cell).0)];
            let words = [(upper >> 16) as u16, upper as u16, (lower >> 16) as u16, lower as u16];
            for (word, (x, y)) in words.into_iter().zip([(0, 0), (8, 0), (0, 8), (8, 8)]).filter(|(word, _)| *word != 0)
            {
                let corner = cell.cell_corner() + Point::new(x, y);
                let Point { x, y } = corner - shift;
                if Rect::new(corner.x, corner.y, 8, 8).overlaps(area) && !found.iter().any(|it| it.x == x && it.y == y)
                {
                    _ = found.push(Entry { y, size: ESSENTIAL, link: 0, word, x });
                }
            }
        }
    }
}

impl Sprites {
    /// It comes after the actors have been drawn.
    #[inline(always)]
    pub fn cut_out(&mut self, art: &Art, camera: Point, scenery: &impl Scenery) {
        let column = camera.x >> 4;
        if self.cutouts.near.0 != column {
            self.cutouts.near =
                (column, self.cutouts.rows_in(column, usize::from(art.sizes.view_columns / 2 + 1)) != 0);
        }
        if self.cutouts.near.1 {
            self.cover_actors(art, camera - art.sizes.inset() - Point::new(ORIGIN, ORIGIN), scenery);
        }
    }

    #[inline(never)]
    fn cover_actors(&mut self, art: &Art, shift: Point, scenery: &impl Scenery) {
        let mut found = Found::new();
        for entry in self.entries[..self.used().into()].iter().filter(|it| !is_uncovered(art, it)) {
            let (left, top) = (entry.x + shift.x, entry.y + shift.y);
            // A piece touches up to three cells each way.
            let rows = self.cutouts.rows_in(left >> 4, 3);
            if rows != 0 && rows.rotate_right((top >> 4 & 31) as u32) & 7 != 0 {
                let [width, height] = [entry.size >> 2, entry.size].map(|side| 8 * i16::from(side & 3) + 8);
                self.cutouts.find(Rect::new(left, top, width, height), shift, scenery, &mut found);
            }
        }
        if !found.is_empty() {
            self.put_first(art, &found);
        }
    }

    /// As many as the actors have left room for.
    #[inline(never)]
    fn put_first(&mut self, art: &Art, found: &[Entry]) {
        let used = usize::from(self.used);
        let count = found.len().min(capacity(art.sizes) - used);
        let first = self.entries[..used].iter().take_while(|entry| is_uncovered(art, entry)).count();
        self.entries.copy_within(first..used, first + count);
        self.entries[first..][..count].copy_from_slice(&found[..count]);
        self.used += count as u16;
        self.link_in_order();
        if self.patrol.finds_overload(art.sizes, &self.entries[..self.used.into()], true) {
            self.share_lines();
        }
    }
}

#[inline(always)]
fn is_uncovered(art: &Art, entry: &Entry) -> bool {
    (art.sizes.has_strata || art.sizes.is_narrow()) && entry.size & UNCOVERED != 0
}
