//! Actors as attached pairs of hardware sprites. A pair is used again further down the screen.
//!
//! Sprites are in front of the whole bitmap, so they suit only an actor with nothing in front of it.

use telson::{Point, Rect};

use super::Placed;
use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::custom::Window;
use crate::layout::{SPRITE_LIST_BYTES, Shape};
use crate::playfield::{Canvas, Playfield};

const PAIRS: usize = 4;
const USES_OF_A_PAIR: usize = 8;
pub const USE_LIMIT: usize = PAIRS * USES_OF_A_PAIR;
pub const ATTACHED: u32 = 0x80;
/// An actor that has moved further has jumped, and is not shown on its way.
const LONGEST_STEP: u16 = 32;

/// Sixteen pixels of an actor's width.
#[derive(Clone, Copy)]
struct Column {
    /// Its first line that shows, and the bytes from there to the other sprite's.
    source: u32,
    second: u16,
    corner: Point,
    lines: u16,
    /// Half of the way back to where it was.
    lag: Point,
}

pub struct Sprites {
    /// Each pair's columns, from the top down, and a bit for each eight lines that they take.
    pairs: [(heapless::Vec<Column, USES_OF_A_PAIR, u16>, u32); PAIRS],
    /// Where the nearer actors are. Once it is full, the rest are BOBs.
    nearer: heapless::Vec<Rect, USE_LIMIT, u16>,
    /// Who was where, on this frame and the last.
    places: [heapless::Vec<(u16, Point), USE_LIMIT, u16>; 2],
}

impl Sprites {
    pub const fn new() -> Self {
        Self {
            pairs: [const { (heapless::Vec::new(), 0) }; _],
            nearer: heapless::Vec::new(),
            places: [const { heapless::Vec::new() }; 2],
        }
    }

    #[inline(always)]
    pub fn start(&mut self) {
        for (columns, bands) in &mut self.pairs {
            columns.clear();
            *bands = 0;
        }
        self.nearer.clear();
        if !self.places[0].is_empty() || !self.places[1].is_empty() {
            self.places.swap(0, 1);
            self.places[0].clear();
        }
    }

    /// Takes the next nearest actor if it can, and says whether it has.
    #[inline(never)]
    pub(super) fn offer(
        &mut self,
        shape: &Shape,
        playfield: &Playfield,
        placed: &Placed,
        identity: u16,
        view: &Rect,
    ) -> bool {
        let area = placed.area();
        let is_clear = placed.picture.sprites.get() != 0 && !self.nearer.iter().any(|other| other.overlaps(area));
        self.nearer.push(area).is_ok()
            && is_clear
            && (playfield.foreground.is_empty() || !playfield.hides(&area))
            && self.take(shape, placed, identity, view)
    }

    #[inline(never)]
    fn take(&mut self, shape: &Shape, placed: &Placed, identity: u16, view: &Rect) -> bool {
        let (Placed { picture, corner, .. }, view, area) = (*placed, *view, placed.area().clipped(*view));
        if area.is_empty() {
            return false;
        }
        let origin = corner - Point::new(picture.x, picture.y);
        let lag = if shape.interpolates { self.lag(identity, origin, area, view) } else { Point::ZERO };
        // A pair needs a line between two uses.
        let (first, last) = ((area.top + lag.y.min(0)) >> 3, (area.bottom + lag.y.max(0)) >> 3);
        let bands = ((2 << (last - first)) - 1) << first;
        let columns = (area.left - corner.x) >> 4..(area.right - corner.x + 15) >> 4;
        // A wide view's fetch takes the last sprite's turn.
        let pairs = &mut self.pairs[..if shape.view_width >= 304 { PAIRS - 1 } else { PAIRS }];
        let is_free = |(columns, taken): &(heapless::Vec<_, _, _>, u32)| taken & bands == 0 && !columns.is_full();
        if pairs.iter().filter(|pair| is_free(pair)).count() < columns.len() {
            return false;
        }
        let second = 4 * picture.height as u16;
        for (column, (list, taken)) in columns.zip(pairs.iter_mut().filter(|pair| is_free(pair))) {
            let source =
                picture.sprites.get() + u32::from(2 * second * column as u16 + 4 * (area.top - corner.y) as u16);
            let place = list.iter().take_while(|above| above.corner.y < area.top).count();
            let corner = Point::new(corner.x + (column << 4), area.top);
            let _ = list.insert(place, Column { source, second, corner, lines: area.height() as u16, lag });
            *taken |= bands;
        }
        true
    }

    fn lag(&mut self, identity: u16, origin: Point, area: Rect, view: Rect) -> Point {
        let _ = self.places[0].push((identity, origin));
        let step =
            self.places[1].iter().find(|(other, _)| *other == identity).map_or(Point::ZERO, |&(_, last)| last - origin);
        if step.x.unsigned_abs().max(step.y.unsigned_abs()) > LONGEST_STEP {
            return Point::ZERO;
        }
        let stays_in_view = area.top + step.y / 2 >= view.top && area.bottom + step.y / 2 <= view.bottom;
        Point::new(step.x / 2, if stays_in_view { step.y / 2 } else { 0 })
    }

    #[inline(never)]
    pub(super) fn copy_pictures(&self, shape: &Shape, canvas: &Canvas) {
        self.each(canvas.chip.sprite_lists(shape, canvas.page), |place, column| {
            let Some(column) = column else { return };
            let lines = |start| Lines { start, modulo: 0 };
            let (from, to, size) = (Address(column.source), place + 4, blitter::size(2, column.lines));
            // SAFETY: a pair's columns take different lines of the view, and a list has room for all of those.
            unsafe {
                blitter::wait().copy(lines(from), lines(to), size);
                blitter::wait().copy_alike(from + column.second.into(), to + SPRITE_LIST_BYTES, size);
            }
        });
    }

    /// Hands `put` each control word's place and value.
    #[inline(always)]
    pub fn position(
        &self,
        shape: &Shape,
        window: Window,
        lists: Address,
        lags: bool,
        mut put: impl FnMut(Address, u32),
    ) {
        self.each(lists, |place, column| {
            let words = column.map_or(0, |column| {
                let corner = if lags { column.corner + column.lag } else { column.corner };
                let top = (window.top + corner.y) as u16;
                control_words((Window::left(shape.view_width) - 1 + corner.x) as u16, top, top + column.lines)
                    | ATTACHED
            });
            put(place, words);
            put(place + SPRITE_LIST_BYTES, words);
        });
    }

    /// Visits each column's place in the list of its pair's first sprite, and then the end of that list.
    #[inline(always)]
    fn each(&self, mut list: Address, mut visit: impl FnMut(Address, Option<&Column>)) {
        for ((columns, _), _) in self.pairs.iter().zip(crate::rolled(PAIRS as u16)) {
            let mut place = list;
            for column in columns {
                visit(place, Some(column));
                place = place + u32::from(4 + 4 * column.lines);
            }
            visit(place, None);
            list = list + 2 * SPRITE_LIST_BYTES;
        }
    }
}

/// A sprite's `POS` and `CTL`, from the beam's pixel and lines.
#[inline(always)]
pub fn control_words(x: u16, top: u16, bottom: u16) -> u32 {
    let high_bits = u16::from(top >= 256) << 2 | u16::from(bottom >= 256) << 1 | x & 1;
    u32::from(top << 8 | x >> 1) << 16 | u32::from(bottom << 8 | high_bits)
}
