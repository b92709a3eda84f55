//! Where the tiles let a backdrop show, by cells.

use core::ops::Range;

use telson::Rect;

use super::super::cells::{Cells, bit, bits, span};
use super::super::{mask, offset};
use crate::data::{Opacity, Staging};
use crate::layout::{Shape, TALLEST_VIEW};

/// Leaving out fewer cells than this at each end does not pay for another blit.
const SLACK: i16 = 4;

/// Cells that one blit can reach, with the column before them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Opening {
    /// The level's lines.
    pub top: i16,
    pub end: i16,
    /// Where a bitmap has its corner, and where the mask has.
    pub offset: u32,
    pub mask_offset: u16,
    /// The level's pixel there, wrapped to within the held cells' width of the picture's.
    pub left: u16,
    pub words: u16,
    /// Whether it has no tiles, and so needs no mask.
    pub is_clear: bool,
    /// Whether the column before has any.
    pub has_tiles_before: bool,
}

impl Opening {
    /// Comes after the last.
    pub const END: Self = Self {
        top: i16::MAX,
        end: i16::MAX,
        offset: 0,
        mask_offset: 0,
        left: 0,
        words: 0,
        is_clear: false,
        has_tiles_before: false,
    };

    /// Its top is at `ring_line` of the bitmaps. `width` is the picture's.
    #[inline(always)]
    pub fn new(shape: &Shape, columns: Range<i16>, lines: Range<i16>, ring_line: i16, width: u16) -> Self {
        let first = columns.start - 1;
        Self {
            top: lines.start,
            end: lines.end,
            offset: offset(shape, first, ring_line),
            mask_offset: mask::place(shape, first, ring_line),
            left: ((first << 4) as u16).wrapping_add(width) % width,
            words: (columns.end - first) as u16,
            is_clear: false,
            has_tiles_before: false,
        }
    }

    /// What goes on from the bitmaps' first line down to `end`, if this starts at their `ring_line` and ends with their last.
    #[inline(always)]
    pub fn after_wrap(self, shape: &Shape, ring_line: i16, end: i16) -> Self {
        let offset = self.offset - u32::from(ring_line as u16) * u32::from(shape.line_bytes());
        Self {
            top: self.end,
            end,
            offset,
            mask_offset: self.mask_offset - ring_line as u16 * shape.plane_bytes(),
            ..self
        }
    }
}

pub struct Openings {
    /// The cells with any opaque pixel, and those with any transparent one.
    filled: Cells,
    open: Cells,
    /// From the top down, and then [`Opening::END`].
    all: [Opening; TALLEST_VIEW as usize / 16 + 2],
    /// The held cells that those were found among, unless some have changed since.
    found_in: Rect,
    /// Whether the margins at the sides can show too.
    is_wide: bool,
    /// Whether an opening that is clear can have tiles in the column before, which must then be restored. That pays only if each line is a blit.
    can_spoil: bool,
}

impl Openings {
    pub const NONE: Self = Self {
        filled: Cells::NONE,
        open: Cells::NONE,
        all: [Opening::END; _],
        found_in: Rect::EMPTY,
        is_wide: false,
        can_spoil: false,
    };

    #[inline(always)]
    pub fn all(&self) -> &[Opening] {
        &self.all
    }

    /// The rows of some cells, without those at the top and the bottom in which it does not.
    #[inline(always)]
    pub fn open_rows(&self, cells: &Rect) -> Range<i16> {
        let (mut rows, columns) = (cells.top..cells.bottom, bits(cells.left, cells.right));
        let is_solid = |row: i16| self.open.0[row as usize & 31] & columns == 0;
        while !rows.is_empty() && is_solid(rows.start) {
            rows.start += 1;
        }
        while !rows.is_empty() && is_solid(rows.end - 1) {
            rows.end -= 1;
        }
        rows
    }

    /// For when every cell is blank.
    pub fn blank(staging: &Staging) -> Self {
        let (is_wide, can_spoil) = (staging.tiles_sway != 0, staging.backdrop_sways != 0);
        Self { is_wide, can_spoil, open: Cells([u32::MAX; _]), ..Self::NONE }
    }

    /// Takes note of a cell whose tile has another [`Opacity`], given the old and the new.
    #[inline(always)]
    pub fn note(&mut self, row: i16, bit: u32, [old, new]: [u8; 2]) {
        for (cells, opacity) in [(&mut self.filled, Opacity::Clear), (&mut self.open, Opacity::Solid)] {
            if old == opacity as u8 || new == opacity as u8 {
                *cells.row(row) ^= bit;
            }
        }
    }

    /// For when some cells have been noted.
    #[inline(always)]
    pub fn outdate(&mut self, cells: &Rect) {
        if cells.overlaps(self.reach()) {
            self.found_in = Rect::EMPTY;
        }
    }

    /// Brings them up to date. `first_line` is the bitmaps' that has the top of the held cells.
    #[inline(always)]
    pub fn find(&mut self, shape: &Shape, held: &Rect, first_line: i16, width: u16) {
        if *held != self.found_in {
            self.search(shape, held, first_line, width);
        }
    }

    /// The cells that can be in view, and the column before them.
    #[inline(always)]
    fn reach(&self) -> Rect {
        let (held, margin) = (self.found_in, i16::from(self.is_wide));
        let [left, right] = [(held.left - margin).max(-1), held.right - 1 + margin];
        Rect { left, top: held.top + 1, right, bottom: held.bottom - 1 }
    }

    #[inline(never)]
    fn search(&mut self, shape: &Shape, held: &Rect, ring_line: i16, width: u16) {
        self.found_in = *held;
        let cells = self.reach();
        let wrap = (held.top + ((shape.ring_lines() - ring_line) >> 4)).min(cells.bottom);
        let mut count = 0;
        for (rows, ring_line) in [(cells.top..wrap, ring_line + 16), (wrap..cells.bottom, 0)] {
            let whole =
                Opening::new(shape, cells.left + 1..cells.right, rows.start << 4..rows.end << 4, ring_line, width);
            count = self.search_in(shape, &whole, cells.left + 1, count);
        }
        self.all[usize::from(count)] = Opening::END;
    }

    /// Adds those that are within one, whose first column is `left`, after so many. Returns how many there are then.
    #[inline(never)]
    fn search_in(&mut self, shape: &Shape, whole: &Opening, left: i16, mut count: u16) -> u16 {
        let (mut row, end, in_view) = (whole.top >> 4, whole.end >> 4, bits(left, left + whole.words as i16 - 1));
        while row < end {
            let (open, top) = (*self.open.row(row) & in_view, row);
            row += 1;
            if open == 0 {
                continue;
            }
            let columns = if open == in_view { left..left + whole.words as i16 - 1 } else { span(open, left) };
            let (inside, before) = (bits(columns.start, columns.end), bit(columns.start - 1));
            // A copy spoils the word before it, which would show if that were a margin's.
            let touched = if self.can_spoil { inside } else { inside | before };
            let is_clear = !self.is_wide && *self.filled.row(top) & touched == 0;
            // The next rows share it if they have nothing outside it, and something near each of its ends.
            let near = SLACK.min(columns.end - columns.start);
            let ends = [bits(columns.start, columns.start + near), bits(columns.end - near, columns.end)];
            while row < end {
                let open = *self.open.row(row) & in_view;
                let fits = open & !inside == 0 && open & ends[0] != 0 && open & ends[1] != 0;
                if !fits || !self.is_wide && (*self.filled.row(row) & touched == 0) != is_clear {
                    break;
                }
                row += 1;
            }
            let (lines, bytes) = (((top << 4) - whole.top) as u16, 2 * (columns.start - left) as u16);
            self.all[usize::from(count)] = Opening {
                top: top << 4,
                end: row << 4,
                offset: whole.offset + u32::from(lines) * u32::from(shape.line_bytes()) + u32::from(bytes),
                mask_offset: whole.mask_offset + lines * shape.plane_bytes() + bytes,
                left: whole.left + 8 * bytes,
                words: (columns.end - columns.start + 1) as u16,
                is_clear,
                has_tiles_before: self.can_spoil && (top..row).any(|row| *self.filled.row(row) & before != 0),
            };
            count += 1;
        }
        count
    }
}
