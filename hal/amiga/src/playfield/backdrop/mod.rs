//! A backdrop that the blitter draws behind the tiles.
//!
//! Transparent pixels of tiles have the first of four registers, the [`SHADES`](crate::layout::SHADES), so the two lowest
//! planes are free there to hold the backdrop. The copper gives those registers new colours down the screen, and makes
//! them alike on lines that have fewer planes.
//!
//! A band that moves against the level is drawn on each frame's page. That is best done above the view, where the display
//! leaves the blitter twice the cycles. A frame that is too late for that draws only from the highest BOB down before those.
//! The rest wait for its end, and even for the top of the next, where the blitter keeps ahead of the beam.
//!
//! A band at rest **settles** into the clean bitmap, and then costs no more than the tiles that come into view.

mod blits;
mod effort;
mod openings;
mod placing;
mod swaying;

use core::ops::{Range, RangeInclusive};

use telson::{Point, Rect};

use self::blits::Part;
use self::effort::{Effort, Work};
use self::openings::{Opening, Openings};
use self::placing::Placing;
use super::{Canvas, Playfield, areas, offset};
use crate::blitter;
use crate::chip::Address;
use crate::data::{Blitting, Slice};
use crate::layout::{LevelLayout, Shape};
use crate::overtime::{self, Stopwatch};
use crate::restore::Area;
use crate::sway::Sway;

/// How many lines of one plane settle on a frame. With no time to spare it is the fewest, and only if bands have stopped.
const SETTLING_ROWS: RangeInclusive<i16> = 32..=64;
/// A frame that takes more of the beam's lines than this from the next is in danger.
const SAFE_DEBT: i16 = 60;
/// One that is handed over more than this many after the vertical blank has nearly been lost.
const SAFE_OVERTIME: i16 = 20;
/// One that gets to its backdrop after the first of these lines is in danger too. After the second, it has time for
/// none of it.
const LATE_STARTS: [i16; 2] = [128, 192];
/// A frame that gets to its backdrop before this line draws all of it at once.
const EARLY_START: i16 = 96;
/// So few rows are no burden even then.
const FEW_ROWS: u16 = 48;
/// The beam's lines to save once a frame has nearly been lost.
const RELIEF: i16 = 12;
/// It is not worth starting on fewer.
const FEWEST_LINES: i16 = 12;
const EVERY_LINE: Range<i16> = i16::MIN..i16::MAX;
const NO_LINE: Range<i16> = Range { start: i16::MAX, end: i16::MIN };

pub struct Backdrop {
    slices: &'static [Slice],
    art: Address,
    blitting: Blitting,
    /// Whether it scrolls by line, and so never settles.
    sways: bool,
    effort: Effort,
    work: Work,
    placing: Placing,
    openings: Openings,
    /// The level's lines that show between the strips.
    view: Range<i16>,
    camera_y: i16,
    /// Whether all cells are new, so that the frame is late anyway.
    is_afresh: bool,
    /// Whether the last frame has missed its vertical blank, so that settling could lose this one.
    is_pressed: bool,
    /// The level's lines from the first that is settled to the last.
    settled: Range<i16>,
    /// The picture's lines that the frame lacks, which have only their first shade. Every line means one colour for all.
    pub hidden: Range<i16>,
    clean: Address,
    /// The page's bitmap, and the lines that it still lacks.
    bitmap: Address,
    owed: Range<i16>,
}

impl Backdrop {
    pub const NONE: Self = Self {
        slices: &[],
        art: Address::NONE,
        blitting: Blitting::NONE,
        sways: false,
        camera_y: 0,
        effort: Effort::NONE,
        work: Work::NONE,
        placing: Placing::START,
        openings: Openings::NONE,
        view: 0..0,
        is_afresh: false,
        is_pressed: false,
        settled: 0..0,
        hidden: 0..0,
        clean: Address::NONE,
        bitmap: Address::NONE,
        owed: 0..0,
    };

    #[cold]
    pub fn load(&mut self, shape: &Shape, &LevelLayout { art, slices, blitting, staging, .. }: &LevelLayout) {
        let (effort, openings) = (Effort::new(slices, shape.view_height), Openings::blank(staging));
        let (blitting, sways) = (*blitting, staging.backdrop_sways != 0);
        *self = Self { slices, art, blitting, sways, effort, openings, ..Self::NONE };
    }

    pub fn clear(&mut self) {
        (self.slices, self.owed) = (&[], 0..0);
    }

    #[inline(always)]
    pub fn is_blitted(&self) -> bool {
        !self.slices.is_empty()
    }

    /// Whether the last frame has had to draw any of it on the page.
    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.work.rows != 0
    }

    /// See [`Openings::note`].
    #[inline(always)]
    pub fn note(&mut self, row: i16, bit: u32, opacities: [u8; 2]) {
        self.openings.note(row, bit, opacities);
    }

    /// For when some cells have been noted.
    #[inline(always)]
    pub fn outdate(&mut self, cells: &Rect) {
        self.openings.outdate(cells);
    }

    /// Whether the clean bitmap has any of it.
    #[inline(always)]
    pub fn has_settled(&self) -> bool {
        self.is_blitted() && !self.settled.is_empty()
    }

    /// Roughly how many of the beam's lines it could take besides those that it has had on this frame: for what the page
    /// lacks, and for bands that are at rest only until the camera moves.
    #[inline(always)]
    pub fn further_lines(&self) -> i16 {
        let resting_rows = if self.is_blitted() { self.effort.moving_rows().saturating_sub(self.work.rows) } else { 0 };
        self.owed.end - self.owed.start + (resting_rows - resting_rows / 4) as i16
    }

    /// Whether the page still lacks some.
    #[inline(always)]
    pub fn is_owed(&self) -> bool {
        !self.owed.is_empty()
    }

    /// For when all cells are about to be drawn afresh.
    pub fn forget(&mut self) {
        self.placing.forget();
        self.settled = 0..0;
    }

    /// Comes first on a frame.
    #[inline(always)]
    pub fn make_way(&mut self) {
        let line = overtime::line();
        if line > LATE_STARTS[0] && self.blitting.must_move == 0 && self.placing.is_placed {
            self.placing.hides_loose_lines = true;
            if line > LATE_STARTS[1] && self.work.rows > FEW_ROWS {
                self.effort.shed(i16::MAX);
            }
        }
    }

    /// Takes the scroll of the frame that is being drawn. Returns the picture's line that is shown at the top of the view.
    #[inline(never)]
    pub fn aim(&mut self, view: Rect, camera: Point, backdrop_y: i16, bands: &[i16]) -> i16 {
        let (bands, width) = (&bands[..bands.len().min(self.effort.bands.into())], self.blitting.width as i16);
        self.is_afresh = self.placing.follow(camera, backdrop_y, bands, width, self.effort.moving);
        (self.view, self.camera_y) = (view.top + camera.y..view.bottom + camera.y, camera.y);
        camera.y - self.placing.top
    }

    /// The level's line from which the page lacks none.
    #[inline(always)]
    pub fn first_drawn(&self) -> i16 {
        if self.is_owed() { self.owed.end } else { i16::MIN }
    }

    /// Must come before a BOB is drawn with its top at a line of the level. Says whether any was lacking from there down.
    #[inline(always)]
    pub fn draw_from(&mut self, shape: &Shape, sway: &Sway, top: i16) -> bool {
        let is_lacking = top < self.first_drawn();
        if is_lacking {
            // BOBs that stand side by side then take one turn.
            let start = (top & !15).max(self.owed.start);
            let end = core::mem::replace(&mut self.owed.end, start);
            self.draw(shape, sway, start..end);
        }
        is_lacking
    }

    /// Draws the lines that no BOB has needed, from the top down, until the beam's line `deadline`. Says whether
    /// they are finished.
    #[inline(never)]
    fn draw_the_rest(&mut self, shape: &Shape, sway: &Sway, deadline: i16) -> bool {
        while self.is_owed() {
            // A line seldom takes longer than this.
            let lines = deadline.saturating_sub(overtime::line()) / 4 * 3;
            if lines < FEWEST_LINES {
                return false;
            }
            let end = self.owed.end.min(self.owed.start.saturating_add(lines));
            self.draw(shape, sway, self.owed.start..end);
            self.owed.start = end;
        }
        true
    }

    /// For after each frame, with the beam's lines that it has had left over, those that it has taken from the next, and
    /// those by which it was handed over before the vertical blank.
    #[inline(always)]
    pub fn adapt(&mut self, spare_lines: i16, debt: i16, lead: i16) {
        if self.blitting.must_move == 0 && !self.is_afresh {
            let (is_behind, is_nearly_lost) = (debt > SAFE_DEBT, lead < -SAFE_OVERTIME);
            self.effort.adapt(self.work, spare_lines, is_behind);
            if is_nearly_lost && self.is_moving() {
                self.effort.shed(RELIEF);
            }
            self.placing.hides_loose_lines |= is_behind || is_nearly_lost;
            self.is_pressed = lead < 0;
        }
    }

    #[inline(always)]
    fn rows_to_settle(&self, idle_lines: i16) -> i16 {
        match (idle_lines / 2).min(*SETTLING_ROWS.end()) {
            _ if self.sways => 0,
            _ if self.is_afresh => i16::MAX,
            _ if self.placing.is_rushing => 0,
            rows if SETTLING_ROWS.contains(&rows) => rows,
            rows @ FEWEST_LINES.. if self.placing.hides_loose_lines => rows,
            _ if self.is_pressed => 0,
            _ if self.effort.moving < self.effort.bands && !self.placing.hides_loose_lines => *SETTLING_ROWS.start(),
            _ => 0,
        }
    }

    /// Draws some of the level's lines that are in view on the page.
    #[inline(never)]
    fn draw(&mut self, shape: &Shape, sway: &Sway, lines: Range<i16>) {
        let stopwatch = Stopwatch::start();
        if shape.sways && self.sways {
            self.blit_swaying(shape, sway, lines);
        } else {
            // SAFETY: lines are owed only once the openings have been found.
            unsafe { self.blit(shape, self.bitmap, self.openings.all(), (Part::Loose, lines)) };
        }
        self.work.lines += stopwatch.lines();
    }
}

impl Playfield {
    /// See [`Backdrop::draw_the_rest`].
    #[inline(always)]
    pub fn finish_backdrop(&mut self, shape: &Shape, deadline: i16) -> bool {
        !self.backdrop.is_owed() || self.backdrop.draw_the_rest(shape, &self.sway, deadline)
    }

    /// It comes after the page has been restored and has its tiles, and before any BOB. The last frame has had
    /// `idle_lines` to spare.
    #[inline(never)]
    pub fn start_backdrop(&mut self, shape: &Shape, canvas: &mut Canvas, idle_lines: i16) {
        let (stopwatch, top) = (Stopwatch::start(), self.backdrop.placing.top);
        let mut room = self.backdrop.rows_to_settle(idle_lines);
        let (mut owed, mut settled, mut rows, mut has_settled) = (NO_LINE, NO_LINE, 0, false);
        let mut hidden = if self.backdrop.placing.is_rushing { EVERY_LINE } else { NO_LINE };
        for number in 0..self.backdrop.effort.bands {
            let lines = self.backdrop.effort.extent(number).lines.clone();
            let band = self.backdrop.placing.band(number);
            if band.is_at_rest() && band.settled < lines.end && room > 0 {
                (room, has_settled) = (self.settle(shape, canvas, number, room), true);
            }
            let middle = self.backdrop.placing.band(number).settled.max(lines.start);
            if lines.start < middle {
                settled = settled.start.min(top + lines.start)..top + middle;
            }
            let Range { start, end } = shared(&(top + middle..top + lines.end), &self.backdrop.view);
            if start < end && self.backdrop.placing.hides_loose_lines && number >= self.backdrop.effort.moving {
                hidden = hidden.start.min(middle)..hidden.end.max(lines.end);
            } else if start < end {
                (owed, rows) = (owed.start.min(start)..end, rows + self.backdrop.effort.extent(number).rows);
            }
        }
        let backdrop = &mut self.backdrop;
        (backdrop.owed, backdrop.settled) = (0..0, settled);
        (backdrop.placing.hides_loose_lines, backdrop.hidden) = (!hidden.is_empty(), hidden);
        if !owed.is_empty() {
            backdrop.openings.find(shape, &self.held, self.first_line, backdrop.blitting.width);
            (backdrop.clean, backdrop.bitmap) = (canvas.chip.clean(shape), canvas.chip.bitmap(shape, canvas.page));
            backdrop.owed = owed;
            // A resting BOB is cut from the clean bitmap, which lacks the backdrop.
            canvas.farthest = None;
            if let Some(footprint) = canvas.resting[usize::from(canvas.page)].take() {
                areas(shape, footprint).for_each(|(area, _)| canvas.restore(shape, area));
            }
        }
        backdrop.work = Work { lines: if has_settled { stopwatch.lines() } else { 0 }, rows, has_settled };
        if overtime::line() < EARLY_START {
            backdrop.draw_from(shape, &self.sway, i16::MIN);
        }
    }

    /// Draws up to `room` more rows of a band in the clean bitmap, and sees to the pages. Returns the room that is left.
    #[inline(never)]
    fn settle(&mut self, shape: &Shape, canvas: &mut Canvas, band: u16, mut room: i16) -> i16 {
        let (top, held) = (self.backdrop.placing.top, self.held.top << 4..self.held.bottom << 4);
        for slice in self.backdrop.slices.iter().filter(|slice| slice.band == band) {
            let own = slice.top.max(self.backdrop.placing.band(band).settled)..slice.top + slice.lines as i16;
            let Range { start, end } = shared(&(top + own.start..top + own.end), &held);
            let lines = start..end.min(start.saturating_add(room >> (slice.planes >> 1)));
            if !lines.is_empty() {
                let openings = self.openings_of(shape, Rect { top: lines.start, bottom: lines.end, ..self.held });
                // SAFETY: they are held.
                unsafe { self.backdrop.blit(shape, canvas.chip.clean(shape), &openings, (Part::Loose, lines.clone())) };
                self.pass_on_planes(shape, canvas, &openings, slice.planes);
                room -= (lines.len() as i16) << (slice.planes >> 1);
            }
            if !own.is_empty() {
                self.backdrop.placing.settle(band, if lines.end < end { lines.end } else { top + own.end });
            }
            if lines.end < end {
                return 0;
            }
        }
        room
    }

    #[inline(always)]
    fn pass_on_planes(&self, shape: &Shape, canvas: &mut Canvas, openings: &[Opening], planes: u16) {
        let words = shape.held_columns() as u16;
        for &Opening { top, end, .. } in openings.iter().filter(|opening| opening.top < opening.end) {
            for plane in 0..planes {
                let area = Area {
                    offset: offset(shape, self.held.left, self.line_of(shape, top))
                        + u32::from(plane * shape.plane_bytes()),
                    modulo: shape.line_bytes() - 2 * words,
                    size: blitter::size(words, (end - top) as u16),
                };
                canvas.restore(shape, area);
                canvas.other_stains.add(area);
            }
        }
    }

    /// Those that cover some held columns of cells and lines of pixels, on each side of the bitmaps' wrap.
    #[inline(always)]
    fn openings_of(&self, shape: &Shape, area: Rect) -> [Opening; 3] {
        // The column before the level's first has no word before it, and is never in view.
        let (columns, line) = (area.left.max(0)..area.right, self.line_of(shape, area.top));
        let wrap = area.bottom.min(area.top + shape.ring_lines() - line);
        let first = Opening::new(shape, columns, area.top..wrap, line, self.backdrop.blitting.width);
        [
            first,
            if wrap < area.bottom { first.after_wrap(shape, line, area.bottom) } else { Opening::END },
            Opening::END,
        ]
    }

    /// For cells that have just been drawn in the clean bitmap and the mask.
    #[inline(never)]
    pub(super) fn settle_again(&self, shape: &Shape, clean: Address, cells: &Rect) {
        let rows = self.backdrop.openings.open_rows(cells);
        let lines = shared(&self.backdrop.settled, &(rows.start << 4..rows.end << 4));
        if !lines.is_empty() {
            let openings = self.openings_of(shape, Rect { top: lines.start, bottom: lines.end, ..*cells });
            // SAFETY: the cells are held.
            unsafe { self.backdrop.blit(shape, clean, &openings, (Part::Settled, lines)) };
        }
    }
}

#[inline(always)]
fn shared(one: &Range<i16>, other: &Range<i16>) -> Range<i16> {
    one.start.max(other.start)..one.end.min(other.end)
}
