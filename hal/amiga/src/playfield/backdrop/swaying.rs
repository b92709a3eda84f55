//! Draws a backdrop that scrolls by line, with a blit for each step of its [`Sway`].

use core::ops::Range;

use m68k_rt::in_word;

use super::openings::Opening;
use super::{Backdrop, shared};
use crate::blitter::{self, Lines, Shift};
use crate::chip::Address;
use crate::data::Slice;
use crate::layout::Shape;
use crate::restore::Area;
use crate::sway::{Step, Sway};

/// The most that a line moves, unless the picture's width is a power of two.
const REACH: u16 = telson::asset::Slicing::REACH as u16;

impl Backdrop {
    /// Draws some of the level's lines that are in view on the page.
    #[inline(never)]
    pub(super) fn blit_swaying(&self, shape: &Shape, sway: &Sway, lines: Range<i16>) {
        let (mut openings, mut steps) = (self.openings.all(), sway.from(lines.start - self.camera_y));
        for slice in self.slices {
            let top = slice.top + self.placing.top;
            let mut own = shared(&(top..top + slice.lines as i16), &lines);
            while let Some((opening, later)) = openings.split_first().filter(|(it, _)| it.top.max(own.start) < own.end)
            {
                let piece = shared(&own, &(opening.top..opening.end));
                if !piece.is_empty() {
                    own.start = piece.end;
                    while let [step, later @ ..] = steps
                        && step.end <= piece.start - self.camera_y
                    {
                        steps = later;
                    }
                    steps = self.blit_piece(shape, steps, slice, opening, piece);
                }
                if opening.end <= own.start {
                    openings = later;
                }
            }
        }
    }

    /// Takes the steps from that of its first line, and returns them from that of its last.
    #[inline(never)]
    fn blit_piece<'sway>(
        &self,
        shape: &Shape,
        steps: &'sway [Step],
        slice: &Slice,
        opening: &Opening,
        lines: Range<i16>,
    ) -> &'sway [Step] {
        let (width, bytes, below) = (self.blitting.width, 2 * opening.words, (lines.start - opening.top) as u16);
        let row_bytes = Slice::row_bytes(width, shape.view_width);
        let (line_bytes, wrap) = (row_bytes * slice.planes, if width.is_power_of_two() { width - 1 } else { u16::MAX });
        let column = (self.placing.band(slice.band).column as u16 + opening.left + width - REACH) % width + REACH;
        let rows = u32::from((lines.start - slice.top - self.placing.top) as u16) * u32::from(line_bytes);
        let start = self.art + self.blitting.mask + u32::from(opening.mask_offset + below * shape.plane_bytes());
        let mask = (!opening.is_clear).then_some(Lines { start, modulo: shape.plane_bytes() - bytes });
        let (lines, mut later) = (lines.start - self.camera_y..lines.end - self.camera_y, steps);
        let offset = opening.offset + u32::from(below) * u32::from(shape.line_bytes());
        let mut start = self.bitmap + offset;
        let mut picture =
            Picture { row: self.art + slice.start + rows, line_bytes, column, wrap, words: opening.words };
        for _ in 0..slice.planes {
            blitter::wait().start_sliding(
                line_bytes - bytes,
                mask,
                Lines { start, modulo: shape.line_bytes() - bytes },
            );
            // SAFETY: the lines are an opening's, which is held.
            later = unsafe {
                if mask.is_some() {
                    picture.slide::<true>(steps, lines.clone())
                } else {
                    picture.slide::<false>(steps, lines.clone())
                }
            };
            (start, picture.row) = (start + shape.plane_bytes().into(), picture.row + row_bytes.into());
        }
        // A copy spoils that column.
        if opening.is_clear && opening.has_tiles_before {
            let size = blitter::size(1, (lines.end - lines.start) as u16);
            for offset in (0..slice.planes).map(|plane| offset + u32::from(plane * shape.plane_bytes())) {
                let column = Area { offset, modulo: shape.line_bytes() - 2, size };
                // SAFETY: as above.
                unsafe { blitter::wait().copy(column.of(self.clean), column.of(self.bitmap), size) };
            }
        }
        later
    }
}

/// One plane of a slice, as it shows in an opening.
struct Picture {
    /// Its first line there.
    row: Address,
    line_bytes: u16,
    /// That at the opening's left on a line that is not moved, and the bits that a column can have.
    column: u16,
    wrap: u16,
    words: u16,
}

impl Picture {
    /// Draws some of the view's lines. Returns the steps from that of the last.
    ///
    /// # Safety
    /// As for [`blitter::slide_on`].
    #[inline(never)]
    unsafe fn slide<'sway, const HAS_MASK: bool>(&self, steps: &'sway [Step], lines: Range<i16>) -> &'sway [Step] {
        let Self { mut row, line_bytes, words, .. } = *self;
        let (mut line, mut steps, column, wrap) = (lines.start, steps.iter(), self.column + 15, self.wrap & !15);
        while let [step, ..] = steps.as_slice() {
            let (count, left) = ((step.end.min(lines.end) - line) as u16, column.wrapping_sub(step.backdrop as u16));
            let from = Address(row.0.wrapping_add_signed(in_word((left & wrap) >> 3).into()));
            // SAFETY: the caller's promise.
            unsafe { blitter::slide_on(HAS_MASK, from, Shift::of(!left & 15), (count << 6) + words) };
            line += count as i16;
            if line == lines.end {
                break;
            }
            row = row + u32::from(count) * u32::from(line_bytes);
            steps.next();
        }
        steps.as_slice()
    }
}
