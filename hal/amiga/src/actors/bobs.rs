//! Actors that the blitter cuts into the page.

use telson::{Point, Rect};

use super::Placed;
use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::layout::Shape;
use crate::playfield::{self, Canvas, Footprint, Playfield};
use crate::restore::Area;
use crate::stock;

/// What all of a frame's BOBs have in common.
pub(super) struct Easel<'a> {
    pub playfield: &'a mut Playfield,
    pub canvas: &'a mut Canvas,
    pub bitmap: Address,
    /// What must be drawn of the view.
    pub reach: Rect,
    pub has_foreground: bool,
}

/// How a BOB is cut in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Plain,
    /// Over the clean bitmap.
    Resting,
    /// Behind the tiles.
    Behind,
    /// In the plane of light.
    Shade,
}

/// What one blit can reach of a BOB.
pub(super) struct Part {
    pub from: Lines,
    pub mask: Address,
    pub shift: u16,
    pub last_mask: u16,
    pub area: Area,
    /// The level's column and the bitmaps' line that it starts at.
    pub corner: Point,
    pub words: u16,
    pub lines: u16,
}

impl<'a> Easel<'a> {
    #[inline(always)]
    pub fn new(shape: &Shape, playfield: &'a mut Playfield, canvas: &'a mut Canvas, reach: Rect) -> Self {
        Self {
            bitmap: canvas.chip.bitmap(shape, canvas.page),
            canvas,
            reach,
            has_foreground: !playfield.foreground.is_empty(),
            playfield,
        }
    }

    /// The farthest BOB can be cut straight from the clean bitmap, so one that stays put needs no restoring. This comes
    /// before any other, and says whether it has been drawn.
    #[inline(always)]
    pub fn draw_at_rest(&mut self, shape: &Shape, farthest: Option<Placed>) -> bool {
        if farthest.is_none() && self.canvas.resting[usize::from(self.canvas.page)].is_none() {
            return false;
        }
        self.keep_resting(shape, farthest)
    }

    #[inline(never)]
    fn keep_resting(&mut self, shape: &Shape, farthest: Option<Placed>) -> bool {
        let footprint = farthest.and_then(|placed| self.footprint(shape, placed));
        let resting = footprint.filter(|_| core::mem::replace(&mut self.canvas.farthest, footprint) == footprint);
        let before = core::mem::replace(&mut self.canvas.resting[usize::from(self.canvas.page)], resting);
        if let Some(left_behind) = before.filter(|_| before != resting) {
            playfield::areas(shape, left_behind).for_each(|(area, _)| self.canvas.restore(shape, area));
        }
        farthest
            .filter(|_| resting.is_some())
            .map(|placed| self.draw_in_parts(shape, placed, Manner::Resting))
            .is_some()
    }

    /// Draws any backdrop that is lacking from a BOB down, and says whether there was some.
    #[inline(always)]
    pub fn draw_backdrop_under(&mut self, shape: &Shape, placed: Placed) -> bool {
        let Playfield { backdrop, sway, camera, .. } = self.playfield;
        shape.blits_backdrops
            && backdrop.is_owed()
            && placed.area().overlaps(self.reach)
            && backdrop.draw_from(shape, sway, placed.corner.y + camera.y)
    }

    /// Sideways it is cut off at a word, in the margin, where what the shift brings in does not show.
    #[inline(always)]
    fn footprint(&self, shape: &Shape, placed: Placed) -> Option<Footprint> {
        let (shown, held) = (placed.area().clipped(self.reach), self.playfield.held);
        let (columns, lines) = (placed.area().moved(self.playfield.camera).cells(), shown.moved(self.playfield.camera));
        let footprint = Rect { left: columns.left.max(held.left), right: columns.right.min(held.right), ..lines };
        (!shown.is_empty()).then(|| (footprint, self.playfield.line_of(shape, lines.top)))
    }

    #[inline(never)]
    pub fn draw_in_parts(&mut self, shape: &Shape, placed: Placed, manner: Manner) {
        let Some(footprint @ (Rect { left, top, right, .. }, mut line)) = self.footprint(shape, placed) else {
            return;
        };
        if shape.blits_backdrops && manner != Manner::Shade {
            self.playfield.backdrop.draw_from(shape, &self.playfield.sway, top);
        }
        if placed.picture.bob.get() == 0 {
            stock::make_pose(placed.picture);
        }
        let whole = placed.area().moved(self.playfield.camera);
        let (columns, picture_words) = (whole.cells(), (placed.picture.width as u16 + 15) >> 4);
        // The last word of a line that is cut short would spill into the next.
        let last_mask = if right == columns.right && columns.width() as u16 == picture_words { u16::MAX } else { 0 };
        if self.has_foreground && manner != Manner::Behind {
            self.playfield.cover(&placed.area().clipped(self.reach));
        }

        let planes = if manner == Manner::Shade { 1 } else { shape.planes() };
        let bytes_of = |lines: u16| u32::from(lines) * u32::from(4 * planes * picture_words);
        let start = Address(placed.picture.bob.get()) + u32::from(2 * (left - columns.left) as u16);
        let mut from = Lines {
            start: start + bytes_of((top - whole.top) as u16),
            modulo: 4 * picture_words - 2 * (right - left) as u16,
        };
        let under = if manner == Manner::Resting { self.canvas.chip.clean(shape) } else { self.bitmap };
        for (area, lines) in playfield::areas(shape, footprint) {
            let (mask, shift) = (from.start + u32::from(2 * picture_words), whole.left as u16 & 15);
            let (corner, words) = (Point::new(left, line), (right - left) as u16);
            let part = || Part { from, mask, shift, last_mask, area, corner, words, lines };
            // SAFETY: a footprint is cut down to what is held.
            unsafe {
                match manner {
                    Manner::Behind if shape.has_depth => self.cut_behind(shape, &part()),
                    Manner::Shade if shape.has_raster => self.cut_shade(shape, &part()),
                    _ => {
                        if manner != Manner::Resting {
                            self.canvas.stains.add(area);
                        }
                        let (under, to) = (under + area.offset, area.of(self.bitmap));
                        blitter::wait().cut(from, mask, under, to, [shift, last_mask], area.size);
                    }
                }
            }
            from.start = from.start + bytes_of(lines);
            line = if line + lines as i16 == shape.ring_lines() { 0 } else { line + lines as i16 };
        }
    }
}
