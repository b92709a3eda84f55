//! BOBs that are not simply between the tiles and the foreground.

use telson::Point;
use telson::hal::Stratum;

use super::Placed;
use super::bobs::{Easel, Manner, Part};
use crate::blitter::{self, Lines};
use crate::data::Shade;
use crate::layout::Shape;
use crate::playfield::mask;
use crate::restore::Area;

/// As the blitter's first control: where both A and C are set.
const BOTH: u16 = 0x0BA0;

impl Easel<'_> {
    /// Lights and shadows come first, and then the others from the back.
    #[inline(never)]
    pub fn draw_in_stratum(&mut self, shape: &Shape, placed: Placed) {
        let (shade, lighting) = (placed.picture.shade(), self.playfield.staging.lighting());
        let manner = match placed.stratum {
            Stratum::Shade if lighting.bit_of(shade).is_some() => Manner::Shade,
            Stratum::Shade if shade == Shade::Light => return,
            Stratum::Behind if self.playfield.mask.is_some() => Manner::Behind,
            Stratum::Before => {
                self.playfield.draw_foreground(shape, self.canvas);
                self.has_foreground = false;
                Manner::Plain
            }
            _ => Manner::Plain,
        };
        self.draw_straight(shape, placed, manner);
    }

    /// Where the tiles scroll by line, the AGA chips have time to move each step of a BOB the other way.
    #[inline(always)]
    pub fn draw_straight(&mut self, shape: &Shape, placed: Placed, manner: Manner) {
        if self.straightens(shape) {
            self.draw_in_steps(shape, placed, manner);
        } else {
            self.draw_in_parts(shape, placed, manner);
        }
    }

    #[inline(always)]
    pub fn straightens(&self, shape: &Shape) -> bool {
        shape.sways && shape.is_aga() && self.playfield.staging.tiles_sway != 0
    }

    #[inline(never)]
    fn draw_in_steps(&mut self, shape: &Shape, placed: Placed, manner: Manner) {
        let (reach, shown) = (self.reach, placed.area().clipped(self.reach));
        self.reach.bottom = shown.top;
        while !shown.is_empty() && self.reach.bottom < shown.bottom {
            let step = self.playfield.sway.from(self.reach.bottom)[0];
            (self.reach.top, self.reach.bottom) = (self.reach.bottom, step.end.min(shown.bottom));
            self.draw_in_parts(shape, Placed { corner: placed.corner - Point::new(step.level, 0), ..placed }, manner);
        }
        self.reach = reach;
    }

    /// A light or a shadow is made with one plane, which goes in the last.
    ///
    /// # Safety
    /// The part is held.
    #[inline(always)]
    pub unsafe fn cut_shade(&mut self, shape: &Shape, part: &Part) {
        let area = Area {
            offset: part.area.offset + u32::from(shape.line_bytes() - shape.plane_bytes()),
            modulo: shape.line_bytes() - 2 * part.words,
            size: blitter::size(part.words, part.lines),
        };
        self.canvas.stains.add(area);
        let to = area.of(self.bitmap);
        // SAFETY: the caller's promise.
        unsafe { blitter::wait().cut(part.from, part.mask, to.start, to, [part.shift, part.last_mask], area.size) };
    }

    /// It goes through a mask of the pixels that are both its own and transparent in the tiles.
    ///
    /// # Safety
    /// The part is held.
    #[inline(never)]
    pub unsafe fn cut_behind(&mut self, shape: &Shape, part: &Part) {
        let Some(open) = self.playfield.mask.as_ref().map(|mask| mask.start) else { return };
        let (bytes, size, shift) = (2 * part.words, blitter::size(part.words, part.lines), part.shift << 12);
        let plane_bytes = part.from.modulo.wrapping_add(bytes);
        let of_picture = |start| Lines { start, modulo: (plane_bytes * shape.planes()).wrapping_sub(bytes) };
        let start = open + mask::place(shape, part.corner.x, part.corner.y).into();
        let open = Lines { start, modulo: shape.plane_bytes() - bytes };
        let both = Lines { start: self.canvas.chip.scratch(shape), modulo: 0 };
        self.canvas.stains.add(part.area);
        // SAFETY: the caller's promise, and in such a game the scratch has room for a plane of the held cells.
        unsafe {
            blitter::wait().blit([BOTH | shift, 0, part.last_mask], [of_picture(part.mask), open, open, both], size);
            for plane in 0..shape.planes() {
                let from = of_picture(part.from.start + u32::from(plane * plane_bytes));
                let start = self.bitmap + part.area.offset + u32::from(plane * shape.plane_bytes());
                let to = Lines { start, modulo: shape.line_bytes() - bytes };
                blitter::wait().blit([blitter::COOKIE_CUT, shift, u16::MAX], [both, from, to, to], size);
            }
        }
    }
}
