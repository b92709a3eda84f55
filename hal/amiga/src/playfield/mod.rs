//! The level's tiles, in bitmaps that hold the view and a margin of one cell.
//!
//! A bitmap wraps round from its last line to its first, where the copper starts again. Sideways, each column of
//! cells is a word further on than the last, and lands on memory that the farthest one has given up. The margin's
//! new cells are drawn in each frame's spare time, so that they are ready when they come into view.

mod animated;
mod backdrop;
mod backlog;
mod canvas;
mod cells;
mod foreground;
pub mod mask;
mod tiles;

use core::ops::RangeInclusive;

use m68k_rt::in_word;
use telson::hal::Scenery;
use telson::{Level, Point, Rect};

use self::animated::Animated;
pub use self::backdrop::Backdrop;
use self::backlog::Backlog;
pub use self::canvas::{Canvas, Footprint};
pub use self::foreground::Foreground;
use self::mask::Mask;
use self::tiles::Timing;
use crate::chip::Address;
use crate::data::{Animation, Staging, TileLayout};
use crate::layout::{LevelLayout, Shape};
use crate::restore::Area;
use crate::sway::Sway;
use crate::{blitter, overtime};

/// How many cells are drawn between two looks at the beam.
const BATCH: i16 = 4;
const MARGIN_BATCH: i16 = 9;
const BLITTED_BATCH: i16 = 6;
/// The margin may take this many lines more, since it costs more still if it is not ready.
const MARGIN_GRACE: i16 = 24;
/// Roughly how far the beam goes while a cell of the margin is drawn.
const LINES_A_CELL: i16 = 4;
/// The same for a cell of the backlog's.
const LINES_A_CHANGE: i16 = 9;
/// Fewer of those are not worth starting on, and more could overrun.
const CHANGES_A_BATCH: RangeInclusive<i16> = 6..=16;
/// However full a frame is, it draws this many of those in view if it has owed the last one no time,
const LEAST_CHANGES: i16 = 12;
/// which is so if it gets to them before this line,
const ON_TIME: i16 = 32;
/// or if so many frames have drawn none.
const PATIENCE: u8 = 16;

pub struct Playfield {
    tiles: &'static [TileLayout],
    animations: &'static [Animation],
    art: Address,
    pub camera: Point,
    pub backdrop: Backdrop,
    pub staging: Staging,
    pub mask: Option<Mask>,
    pub sway: Sway,
    /// The cells that the bitmaps have room for.
    pub held: Rect,
    /// The bitmaps' line that has the top of those.
    first_line: i16,
    /// What is still to be drawn of the margin's newest column and row.
    pending: [Rect; 2],
    backlog: Backlog,
    frames_starved: u8,
    is_wiping: bool,
    animated: Animated,
    pub foreground: Foreground,
    /// Each cell's tile, found as in [`Cells`](cells::Cells).
    drawn: [[u16; 32]; 32],
}

impl Playfield {
    pub const EMPTY: Self = Self {
        tiles: &[],
        animations: &[],
        art: Address::NONE,
        camera: Point::ZERO,
        backdrop: Backdrop::NONE,
        staging: Staging::NONE,
        mask: None,
        sway: Sway::NONE,
        held: Rect::EMPTY,
        first_line: 0,
        pending: [Rect::EMPTY; 2],
        backlog: Backlog::NONE,
        frames_starved: 0,
        is_wiping: false,
        animated: Animated::NONE,
        foreground: Foreground::NONE,
        drawn: [[0; 32]; 32],
    };

    #[cold]
    pub fn load(
        &mut self,
        shape: &Shape,
        level: &LevelLayout,
        tiles: &'static [TileLayout],
        animations: &'static [Animation],
    ) {
        (self.art, self.tiles, self.animations, self.held) = (level.art, tiles, animations, Rect::EMPTY);
        (self.staging, self.mask) = (*level.staging, Mask::of(shape, level));
        self.sway.clear();
        if shape.blits_backdrops {
            self.backdrop.load(shape, level);
        }
        (0..animations.len() as u16).for_each(|animation| self.animate(animation, 0));
        (self.animated, self.foreground) = (Animated::NONE, Foreground::NONE);
        self.drawn = [[0; _]; _];
    }

    /// The bitmaps' line that has a held line of the level.
    #[inline(always)]
    pub fn line_of(&self, shape: &Shape, y: i16) -> i16 {
        let line = self.first_line + y - (self.held.top << 4);
        if line >= shape.ring_lines() { line - shape.ring_lines() } else { line }
    }

    /// The held line of the level that the bitmaps' first has, or the one below all that are held.
    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub fn wrap(&self, shape: &Shape) -> i16 {
        (self.held.top << 4) + shape.ring_lines() - self.first_line
    }

    /// Makes sure of every tile in view. The backlog's are drawn until the beam's line `last_line`, and others that can wait
    /// until `deadline`.
    #[inline(always)]
    pub fn follow<S: Scenery>(
        &mut self,
        shape: &Shape,
        canvas: &mut Canvas,
        camera: Point,
        scenery: &S,
        [deadline, last_line]: [i16; 2],
    ) {
        self.camera = camera;
        let held = Rect::new((camera.x >> 4) - 1, (camera.y >> 4) - 1, shape.held_columns(), shape.held_rows());
        if held != self.held {
            self.hold(shape, canvas, held, scenery);
        }
        // The margins at the sides then show.
        if shape.sways && self.staging.tiles_sway != 0 {
            let column = core::mem::replace(&mut self.pending[0], Rect::EMPTY);
            self.redraw(shape, canvas, column, scenery);
        }
        // A whole margin has several frames.
        let margin_cells = (self.pending[0].height() + self.pending[1].width()).min(2 * MARGIN_BATCH);
        let [deadline, last_line] = [deadline, last_line].map(|line| line - LINES_A_CELL * margin_cells);
        if S::CAN_WIPE && !self.backlog.is_empty() {
            self.work_off_backlog(shape, canvas, scenery, [deadline, last_line]);
        }
        self.update_animated(shape, canvas, Timing::Now, deadline);
    }

    /// Draws what can wait, until the beam's line `deadline`. What is soon due can go on until `last_line`.
    #[inline(always)]
    pub fn draw_ahead(
        &mut self,
        shape: &Shape,
        canvas: &mut Canvas,
        scenery: &impl Scenery,
        [deadline, last_line]: [i16; 2],
    ) {
        // Half of the way to the next camera, a corner of the margin may show.
        let timing = if shape.interpolates { Timing::Now } else { Timing::Ahead };
        let is_blitted = shape.blits_backdrops && self.backdrop.is_blitted();
        let most = if is_blitted { BLITTED_BATCH } else { MARGIN_BATCH };
        loop {
            let [column, row] = self.pending;
            // No frame has time for a whole margin as well as a blitted backdrop, so there it keeps pace with the camera.
            let pixels_left = |at: i16, is_first: bool| if is_first { at & 15 } else { !at & 15 };
            let (across, down) = (
                pixels_left(self.camera.x, column.left == self.held.left),
                pixels_left(self.camera.y, row.top == self.held.top),
            );
            // The frame that has brought it has had to search for openings.
            let due = |cells: i16, pixels: i16| if is_blitted && pixels < 14 { cells } else { 0 };
            let (of_column, of_row) = (due(column.height() - across, across), due(row.width() - down - down / 2, down));
            let (is_column_due, is_row_due) = (of_column > 0, of_row > 0);
            let limit = if is_column_due || is_row_due { last_line - MARGIN_GRACE } else { deadline };
            let batch = if overtime::line() - MARGIN_GRACE >= limit {
                break;
            } else if is_column_due || !is_row_due && column.top < column.bottom && column.height() >= row.width() / 2 {
                self.pending[0].top = column.bottom.min(column.top + most.max(of_column));
                Rect { bottom: self.pending[0].top, ..column }
            } else if row.left < row.right {
                self.pending[1].left = row.right.min(row.left + most.max(of_row));
                Rect { right: self.pending[1].left, ..row }
            } else {
                break;
            };
            self.draw(shape, canvas, batch, scenery, timing);
        }
        // The rest of such a backdrop is still to be drawn, through a mask that must match the page.
        if !is_blitted {
            self.update_animated(shape, canvas, Timing::Ahead, deadline);
        }
    }

    /// For cells that the game has changed.
    #[inline(never)]
    pub fn change<S: Scenery>(&mut self, shape: &Shape, canvas: &mut Canvas, areas: &[Rect], scenery: &S) {
        // A wipe's last change is the one that ends it.
        let can_wait = S::CAN_WIPE && core::mem::replace(&mut self.is_wiping, scenery.is_wiping()) | self.is_wiping;
        let held = self.held;
        for area in areas.iter().map(|area| area.clipped(held)).filter(|area| !area.is_empty()) {
            if !(can_wait && self.backlog.put_off(area)) {
                self.redraw(shape, canvas, area, scenery);
            }
        }
    }

    /// Draws its cells that are in view until the beam's line `last_line`, and then the others until `deadline`.
    #[inline(never)]
    fn work_off_backlog(
        &mut self,
        shape: &Shape,
        canvas: &mut Canvas,
        scenery: &impl Scenery,
        [deadline, last_line]: [i16; 2],
    ) {
        let shows_margins = shape.interpolates || shape.sways && self.staging.tiles_sway != 0;
        let pixels = Rect::new(self.camera.x, self.camera.y, shape.view_width, shape.view_height);
        let view = if shows_margins { self.held } else { pixels.cells() };
        let patience = if overtime::line() < ON_TIME { 0 } else { PATIENCE };
        self.frames_starved = self.frames_starved.saturating_add(1);
        for (timing, deadline) in [(Timing::Now, last_line), (Timing::Ahead, deadline.min(last_line))] {
            let is_in_view = timing == Timing::Now;
            loop {
                let least = if is_in_view && self.frames_starved > patience { LEAST_CHANGES } else { 0 };
                let most = ((deadline - overtime::line()) / LINES_A_CHANGE).clamp(least, *CHANGES_A_BATCH.end());
                let take = || self.backlog.take(&self.held, (&view, is_in_view), most);
                let Some(batch) = CHANGES_A_BATCH.contains(&most).then(take).flatten() else { break };
                self.draw(shape, canvas, batch, scenery, timing);
                self.frames_starved = 0;
            }
        }
    }

    fn redraw(&mut self, shape: &Shape, canvas: &mut Canvas, area: Rect, scenery: &impl Scenery) {
        self.draw(shape, canvas, area, scenery, Timing::Now);
    }

    pub fn animate(&mut self, animation: u16, picture: u8) {
        let Animation { tile, first } = self.animations[usize::from(animation)];
        self.tiles[usize::from(tile)].start.set(self.tiles[first as usize + usize::from(picture)].start.get());
        self.animated.change(animation + 1);
    }

    /// Before a level's first frame, neither page is on screen.
    #[inline(never)]
    fn hold(&mut self, shape: &Shape, canvas: &mut Canvas, held: Rect, scenery: &impl Scenery) {
        // A game can make a level of any width. The bitmaps have room only for those that the build has seen.
        let is_in_reach =
            (held.left + 1) as u16 <= shape.widest_level && held.top.unsigned_abs() <= Level::SIDE_LIMIT as u16;
        assert!(is_in_reach, "the camera is outside every level");
        let before = core::mem::replace(&mut self.held, held);
        let moved = held.corner() - before.corner();
        self.first_line = held.top.rem_euclid(shape.held_rows()) << 4;
        if before.is_empty() || moved.x.abs() + moved.y.abs() > shape.held_rows() / 2 {
            self.pending = [Rect::EMPTY; 2];
            self.backlog.clear();
            canvas.forget_stains();
            if shape.blits_backdrops {
                self.backdrop.forget();
            }
            self.redraw(shape, canvas, held, scenery);
            if before.is_empty() {
                let (whole, chip) = (Area::whole(shape.bitmap_bytes()), canvas.chip);
                let [from, to] = [chip.clean(shape), chip.bitmap(shape, !canvas.page)].map(|bitmap| whole.of(bitmap));
                // SAFETY: it is all of a bitmap.
                unsafe { blitter::wait().copy(from, to, whole.size) };
                canvas.other_stains.clear();
            }
            return;
        }
        // The new outermost line can wait. The last one, and any between the two, are now in view.
        let inner = |moved: i16, [first, last]: [i16; 2]| match moved {
            ..0 => ([first + 1, first - moved], first),
            _ => ([last - moved, last - 1], last - 1),
        };
        if moved.x != 0 {
            let ([left, right], edge) = inner(moved.x, [held.left, held.right]);
            let unfinished = core::mem::replace(&mut self.pending[0], Rect { left: edge, right: edge + 1, ..held });
            [unfinished, Rect { left, right, ..held }]
                .into_iter()
                .for_each(|area| self.redraw(shape, canvas, area, scenery));
        }
        if moved.y != 0 {
            let ([top, bottom], edge) = inner(moved.y, [held.top, held.bottom]);
            let unfinished = core::mem::replace(&mut self.pending[1], Rect { top: edge, bottom: edge + 1, ..held });
            [unfinished, Rect { top, bottom, ..held }]
                .into_iter()
                .for_each(|area| self.redraw(shape, canvas, area, scenery));
        }
    }

    /// There may be a screenful of these, so rather than lose a frame, some get their new pictures late.
    #[inline(always)]
    fn update_animated(&mut self, shape: &Shape, canvas: &mut Canvas, timing: Timing, deadline: i16) {
        while self.animated.has_news()
            && overtime::line() < deadline
            && let Some(run) = self.animated.take_outdated(&self.held, BATCH)
        {
            self.paint(shape, canvas, &run, timing);
        }
    }
}

/// Where a line of the bitmaps has a column of the level, which may be -1.
#[inline(always)]
pub fn offset(shape: &Shape, column: i16, line: i16) -> u32 {
    (u32::from(line as u16) * u32::from(shape.line_bytes()))
        .wrapping_add_signed(in_word((2 * column + 2) as u16).into())
}

/// The parts that one blit each can reach, with their lines.
#[inline(always)]
pub fn areas(shape: &Shape, (footprint, mut line): Footprint) -> impl Iterator<Item = (Area, u16)> {
    let (words, mut lines_left) = (footprint.width() as u16, footprint.height() as u16);
    core::iter::from_fn(move || {
        line -= if line >= shape.ring_lines() { shape.ring_lines() } else { 0 };
        let lines = lines_left.min((shape.ring_lines() - line) as u16).min(blitter::TALLEST / shape.most_planes);
        let (offset, size) = (offset(shape, footprint.left, line), blitter::size(words, lines * shape.planes()));
        (line, lines_left) = (line + lines as i16, lines_left - lines);
        (lines != 0).then_some((Area { offset, modulo: shape.plane_bytes() - 2 * words, size }, lines))
    })
}
