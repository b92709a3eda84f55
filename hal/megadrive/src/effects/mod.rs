//! Picture effects that scroll parts of a plane, or change colours on the way down the screen.

pub mod beam;
mod line_colours;
mod lines;
mod reel;

use telson::asset::Band;
use telson::hal::{ColumnOffsets, Raster, Scenery, Scroll};
use telson::{Point, Rect};
use telson_hal_shared::take_flag;

pub use self::line_colours::LineColours;
use self::lines::Lines;
use self::reel::{BackdropReel, LevelReel};
use crate::dma;
use crate::layout::{EffectsLayout, Sizes, slices};
use crate::plane::Plane;
use crate::vdp::{Command, mode3};

/// Scrolls planes by line or by column, and draws what that or a large backdrop brings into view.
pub struct Slicer {
    /// How each plane is cut.
    slices: [u16; 2],
    lines: Lines,
    offsets: [ColumnOffsets; 2],
    /// Each plane's pixel at the view's corner.
    corners: [Point; 2],
    /// For vertical scroll memory.
    columns: [[i16; 2]; 20],
    columns_wait: bool,
    level: LevelReel,
    backdrop: BackdropReel,
}

impl Slicer {
    /// What its tables take of a vertical blank's [budget](dma::budget).
    pub const COST: u16 = 560;

    pub const fn new() -> Self {
        Self {
            slices: [slices::NONE; 2],
            lines: Lines::new(),
            offsets: [[0; _]; 2],
            corners: [Point::ZERO; 2],
            columns: [[0; 2]; _],
            columns_wait: false,
            level: LevelReel::new(),
            backdrop: BackdropReel::new(),
        }
    }

    /// Starts a scene, and returns its bits of [`Mode3`](crate::vdp::Register::Mode3).
    pub fn load(&mut self, layout: &EffectsLayout, bands: &[Band], sizes: Sizes) -> u8 {
        (self.slices, self.offsets, self.columns_wait) = (layout.slices, [[0; _]; 2], false);
        self.lines.load(layout.slices, bands, sizes);
        self.level = LevelReel::of(layout, sizes.view_columns);
        self.backdrop.load(layout, bands, sizes);
        let bits = |slices, bits| if layout.slices.contains(&slices) { bits } else { 0 };
        bits(slices::LINES, mode3::SCROLL_LINES) | bits(slices::COLUMNS, mode3::SCROLL_COLUMNS)
    }

    /// Whether it draws the level's plane.
    #[inline(always)]
    pub fn has_level(&self) -> bool {
        self.slices[0] != slices::NONE
    }

    #[inline(always)]
    pub fn set_scroll(&mut self, sizes: Sizes, scroll: Scroll<'_>) {
        self.corners = [scroll.camera, Point::new(scroll.bands.first().copied().unwrap_or(0), scroll.backdrop_y)];
        self.lines.set_scroll(sizes, scroll);
        self.backdrop.set_scroll(scroll);
    }

    #[inline(always)]
    pub fn set_raster(&mut self, sizes: Sizes, raster: &Raster<'_>) {
        self.lines.set_runs(raster.lines);
        if self.slices[0] == slices::COLUMNS || self.slices[1] == slices::COLUMNS {
            self.set_columns(sizes, raster.columns);
        }
    }

    /// The hardware has no entry for a column that sticks out to the left of the screen.
    #[inline(never)]
    fn set_columns(&mut self, sizes: Sizes, offsets: [Option<&ColumnOffsets>; 2]) {
        for (plane, offsets) in offsets.into_iter().enumerate() {
            if let Some(offsets) = offsets.filter(|_| self.slices[plane] == slices::COLUMNS) {
                self.offsets[plane] = *offsets;
            }
            let Point { x, y } = self.corners[plane];
            let (y, spill, margin) =
                (y.wrapping_sub(sizes.inset().y), usize::from(x & 15 != 0), usize::from(sizes.left() / 2));
            let (pairs, offsets) = (
                &mut self.columns[margin.saturating_sub(spill)..],
                &self.offsets[plane][spill.saturating_sub(margin)..],
            );
            pairs.iter_mut().zip(offsets).for_each(|(pair, &offset)| pair[plane] = y.wrapping_sub(offset));
        }
        self.columns_wait = true;
    }

    #[inline(always)]
    pub fn draw(&mut self, plane: &Plane, scenery: &impl Scenery) {
        let offsets = |plane: usize| Some(&self.offsets[plane]).filter(|_| self.slices[plane] == slices::COLUMNS);
        if self.has_level() {
            self.level.follow(self.corners[0], offsets(0), plane, scenery);
        }
        self.backdrop.follow(self.corners[1].y, offsets(1));
    }

    /// Draws again the cells of `areas` that the level's plane holds.
    #[inline(always)]
    pub fn redraw(&self, areas: &[Rect], plane: &mut Plane, scenery: &impl Scenery) {
        self.level.redraw(areas, plane, scenery);
    }

    #[inline(always)]
    pub fn send(&mut self, sizes: Sizes) {
        self.lines.send(sizes);
        if take_flag(&mut self.columns_wait) {
            dma::send_from_ram(&self.columns, Command::write_vsram(0));
        }
    }
}
