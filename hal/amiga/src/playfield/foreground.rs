//! The tiles that are drawn again in front of actors.

use telson::Rect;

use super::cells::{self, Cells, bit, bits};
use super::{Canvas, Playfield, offset};
use crate::blitter::{self, Lines};
use crate::data::Opacity;
use crate::layout::Shape;

#[repr(C)]
pub struct Foreground {
    /// Those of its cells that actors have been drawn over.
    pub covered: Cells,
    pub cells: Cells,
    pub is_covered: bool,
    count: u16,
}

impl Foreground {
    pub const NONE: Self = Self { covered: Cells::NONE, cells: Cells::NONE, is_covered: false, count: 0 };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// For a cell that has come into it, or has left it.
    #[inline(always)]
    pub fn flip(&mut self, row: i16, bit: u32, has_come: bool) {
        *self.cells.row(row) ^= bit;
        self.count = if has_come { self.count + 1 } else { self.count - 1 };
    }
}

impl Playfield {
    /// Whether any of them touches these pixels of the view.
    #[inline(never)]
    pub fn hides(&self, area: &Rect) -> bool {
        let cells = area.moved(self.camera).cells();
        let in_rows = (cells.top..cells.bottom).fold(0, |all, row| all | self.foreground.cells.0[row as usize & 31]);
        in_rows != 0 && in_rows & bits(cells.left, cells.right) != 0
    }

    /// Notes that an actor has been drawn on these pixels of the view.
    #[inline(never)]
    pub fn cover(&mut self, area: &Rect) {
        let (cells, foreground) = (area.moved(self.camera).cells(), &mut self.foreground);
        let columns = bits(cells.left, cells.right);
        for row in cells.top..cells.bottom {
            let covered = *foreground.cells.row(row) & columns;
            if covered != 0 {
                *foreground.covered.row(row) |= covered;
                foreground.is_covered = true;
            }
        }
    }

    #[inline(always)]
    pub fn draw_foreground(&mut self, shape: &Shape, canvas: &Canvas) {
        if core::mem::take(&mut self.foreground.is_covered) {
            for row in self.held.top..self.held.bottom {
                if *self.foreground.covered.row(row) != 0 {
                    self.draw_covered(shape, canvas, row);
                }
            }
        }
    }

    #[inline(never)]
    fn draw_covered(&mut self, shape: &Shape, canvas: &Canvas, row: i16) {
        let covered = core::mem::take(self.foreground.covered.row(row)) & bits(self.held.left, self.held.right);
        let first = canvas.chip.bitmap(shape, canvas.page) + offset(shape, -1, self.line_of(shape, row << 4));
        let size = blitter::size(1, 16 * shape.planes());
        for column in cells::span(covered, self.held.left).filter(|&column| covered & bit(column) != 0) {
            let Some(tile) = self.tiles.get(usize::from(self.drawn[row as usize & 31][column as usize & 31])) else {
                continue;
            };
            let from = Lines { start: self.art + tile.start.get(), modulo: 0 };
            let to = Lines { start: first + u32::from(2 * (column + 1) as u16), modulo: shape.plane_bytes() - 2 };
            // SAFETY: the cell is held.
            unsafe {
                if tile.front == Opacity::Solid as u8 {
                    blitter::wait().copy(from, to, size);
                } else {
                    let mask = from.start + u32::from(32 * shape.planes());
                    blitter::wait().cut(from, mask, to.start, to, [0, u16::MAX], size);
                }
            }
        }
    }
}
