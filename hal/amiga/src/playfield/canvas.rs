//! The two pages' bitmaps, as far as they differ from the clean one.

use telson::{Point, Rect};

use super::offset;
use crate::blitter;
use crate::chip::{Address, Chip, Page};
use crate::layout::Shape;
use crate::restore::{Area, Stains};

/// The page that is being drawn, and what it and the other will need restored.
pub struct Canvas {
    pub chip: Chip,
    pub page: Page,
    pub stains: Stains,
    pub other_stains: Stains,
    /// On each page, the farthest BOB if it is large and at rest. It is not among the stains.
    pub resting: [Option<Footprint>; 2],
    /// That of the last frame's farthest BOB.
    pub farthest: Option<Footprint>,
}

/// The level's columns of cells and lines of pixels that a BOB changes, and the bitmaps' line that has the first.
pub type Footprint = (Rect, i16);

impl Canvas {
    pub const NONE: Self = Self {
        chip: Chip(Address::NONE),
        page: false,
        stains: Stains::new(),
        other_stains: Stains::new(),
        resting: [None; 2],
        farthest: None,
    };

    #[inline(always)]
    pub fn restore(&self, shape: &Shape, area: Area) {
        let [from, to] = [self.chip.clean(shape), self.chip.bitmap(shape, self.page)].map(|bitmap| area.of(bitmap));
        // SAFETY: the area is part of the held cells.
        unsafe { blitter::wait().copy(from, to, area.size) };
    }

    /// Restores one of the other page's stains, if it is among the first lines of a view from `camera`. Says whether
    /// there are more to try.
    #[inline(always)]
    pub fn restore_behind_beam(&mut self, shape: &Shape, camera: Point, lines: i16, stain: &mut u16) -> bool {
        let bytes_of = |lines: i16| i32::from(lines) * i32::from(shape.line_bytes() as i16);
        let corner = offset(
            shape,
            (camera.x >> 4) - 1,
            ((camera.y + shape.ring_lines()) as u16 % shape.ring_lines() as u16) as i16,
        );
        let is_behind = |area: Area| {
            let start = area.offset.wrapping_sub(corner) as i32;
            let start = if start < 0 { start + bytes_of(shape.ring_lines()) } else { start };
            start + i32::from(area.size >> 6) * i32::from(area.modulo + 2 * (area.size & 63)) <= bytes_of(lines)
        };
        if let Some(area) = self.other_stains.take_if(stain, is_behind) {
            let [from, to] = [self.chip.clean(shape), self.chip.bitmap(shape, !self.page)].map(|it| area.of(it));
            // SAFETY: a stain is an area of a bitmap that has been drawn on.
            unsafe { blitter::wait().copy(from, to, area.size) };
        }
        self.other_stains.are_listed()
    }

    /// For while the other page is not on screen.
    #[cold]
    pub fn restore_other(&mut self, shape: &Shape) {
        while let Some(area) = self.other_stains.take_if(&mut 0, |_| true) {
            let [from, to] = [self.chip.clean(shape), self.chip.bitmap(shape, !self.page)].map(|it| area.of(it));
            // SAFETY: a stain is an area of a bitmap that has been drawn on.
            unsafe { blitter::wait().copy(from, to, area.size) };
        }
    }

    /// For when both pages are to be drawn afresh.
    pub fn forget_stains(&mut self) {
        self.stains.clear();
        self.other_stains.clear();
        self.resting = [None; 2];
    }
}
