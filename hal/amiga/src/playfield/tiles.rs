//! Draws cells in the clean bitmap, and sees that the pages get them.

use core::mem::MaybeUninit;

use telson::hal::Scenery;
use telson::{Point, Rect};

use super::cells::bit;
use super::{Canvas, Playfield, mask, offset};
use crate::blitter;
use crate::chip::Address;
use crate::layout::Shape;
use crate::restore::Area;

/// When new tiles in the clean bitmap reach the page that is being drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    Now,
    /// Before the next frame that is drawn on it.
    Ahead,
}

impl Playfield {
    /// Draws those of some cells that are held.
    #[inline(never)]
    pub(super) fn draw(
        &mut self,
        shape: &Shape,
        canvas: &mut Canvas,
        area: Rect,
        scenery: &impl Scenery,
        timing: Timing,
    ) {
        let area = area.clipped(self.held);
        if !area.is_empty() {
            self.look_up(shape, &area, scenery);
            if shape.blits_backdrops {
                self.backdrop.outdate(&area);
            }
            self.paint(shape, canvas, &area, timing);
        }
    }

    #[inline(always)]
    fn look_up(&mut self, shape: &Shape, cells: &Rect, scenery: &impl Scenery) {
        let mut room = [MaybeUninit::uninit(); 32];
        if cells.width() == 1 {
            let tiles = tiles_from(scenery, cells.corner(), Point::new(0, 1), &mut room[..cells.height() as usize]);
            self.note::<true>(shape, cells.corner(), tiles);
        } else {
            for first in (cells.top..cells.bottom).map(|row| Point::new(cells.left, row)) {
                let tiles = tiles_from(scenery, first, Point::new(1, 0), &mut room[..cells.width() as usize]);
                self.note::<false>(shape, first, tiles);
            }
        }
    }

    /// Takes the new tiles of a column or a row.
    #[inline(never)]
    fn note<const IS_COLUMN: bool>(&mut self, shape: &Shape, mut cell: Point, tiles: &[u16]) {
        let (layouts, mut bit) = (self.tiles, bit(cell.x));
        for &tile in tiles {
            let drawn = &mut self.drawn[cell.y as usize & 31][cell.x as usize & 31];
            if *drawn != tile
                && let Some(new) = layouts.get(usize::from(tile))
                && let Some(old) = layouts.get(usize::from(core::mem::replace(drawn, tile)))
            {
                if shape.blits_backdrops && old.opacity != new.opacity {
                    self.backdrop.note(cell.y, bit, [old.opacity, new.opacity]);
                }
                if old.front != new.front && (old.front == 0 || new.front == 0) {
                    self.foreground.flip(cell.y, bit, old.front == 0);
                }
                if old.animation | new.animation != 0 {
                    self.animated.note(cell, [old.animation, new.animation]);
                }
            }
            if IS_COLUMN { cell.y += 1 } else { (cell.x, bit) = (cell.x + 1, bit.rotate_left(1)) }
        }
    }

    /// Draws held cells with the tiles that they have been found to have.
    #[inline(never)]
    pub(super) fn paint(&mut self, shape: &Shape, canvas: &mut Canvas, cells: &Rect, timing: Timing) {
        let (mut piece, words) = (Rect { bottom: cells.top, ..*cells }, cells.width() as u16);
        while piece.bottom != cells.bottom {
            // One blit reaches a piece.
            let (line, most) = (self.line_of(shape, piece.bottom << 4), blitter::TALLEST / (16 * shape.most_planes));
            let rows = (cells.bottom - piece.bottom).min((shape.ring_lines() - line) >> 4).min(most as i16);
            (piece.top, piece.bottom) = (piece.bottom, piece.bottom + rows);
            let area = Area {
                offset: offset(shape, piece.left, line),
                modulo: shape.plane_bytes() - 2 * words,
                size: blitter::size(words, 16 * rows as u16 * shape.planes()),
            };
            let (clean, row_bytes) = (canvas.chip.clean(shape), 16 * shape.line_bytes());
            blitter::wait().choose_copying().set_modulos(0, shape.plane_bytes() - 2);
            if words == 1 {
                self.stamp::<32>(shape, piece.corner(), rows as u16, (clean + area.offset, row_bytes));
            } else {
                let mut to = clean + area.offset;
                for row in piece.top..piece.bottom {
                    self.stamp::<1>(shape, Point::new(piece.left, row), words, (to, 2));
                    to = to + row_bytes.into();
                }
            }
            if let Some(mask) = self.mask.as_ref().filter(|_| shape.has_depth || shape.blits_backdrops) {
                let place = mask::place(shape, piece.left, line);
                mask.draw(shape, clean + area.offset, place, [words, 16 * rows as u16]);
                if shape.blits_backdrops && self.backdrop.has_settled() {
                    self.settle_again(shape, clean, &piece);
                }
            }
            canvas.other_stains.add(area);
            if timing == Timing::Now { canvas.restore(shape, area) } else { canvas.stains.add(area) }
        }
    }

    /// Copies the tiles of a row, or with a `STEP` of 32 a column. The blitter has been set up for that.
    #[inline(never)]
    fn stamp<const STEP: u16>(&self, shape: &Shape, first: Point, count: u16, (mut to, bytes): (Address, u16)) {
        let (tiles, art, size) = (self.tiles, self.art, blitter::size(1, 16 * shape.planes()));
        let (fixed, mut moving) = (slot(first) & !(31 * STEP), slot(first) & (31 * STEP));
        let drawn = &self.drawn.as_flattened()[usize::from(fixed)..][..=usize::from(31 * STEP)];
        for _ in 0..count {
            let tile = tiles.get(usize::from(drawn[usize::from(moving & (31 * STEP))]));
            // SAFETY: the cell is held, and `hold` has checked that a bitmap has room for those.
            unsafe { blitter::wait().copy_alike(art + tile.map_or(0, |tile| tile.start.get()), to, size) };
            (to, moving) = (to + bytes.into(), moving + STEP);
        }
    }
}

/// Fills some room with the tiles of a line of cells.
#[inline(never)]
fn tiles_from<'room>(
    scenery: &impl Scenery,
    mut cell: Point,
    step: Point,
    room: &'room mut [MaybeUninit<u16>],
) -> &'room [u16] {
    for tile in &mut *room {
        tile.write(scenery.tile(cell).0);
        cell = cell + step;
    }
    // SAFETY: each has just been written.
    unsafe { room.assume_init_ref() }
}

/// A cell's place among all that have been drawn.
#[inline(always)]
fn slot(cell: Point) -> u16 {
    (cell.y as u16 & 31) << 5 | cell.x as u16 & 31
}
