//! The dormant actors, filed in a grid of squares so that those near a place are quick to find.

use core::hash::{Hash, Hasher};
use core::mem::{replace, take};

use crate::actor::{Arrival, HAS_ONE_WORLD};
use crate::asset::List;
use crate::cast::{Cast, Setup};
use crate::level::Badge;
use crate::{Facing, Game, Point, Rect};

type Dormant<G, T> = <G as Setup>::Dormant<T>;

/// Ends a chain. No pool is this large, so looking it up finds nothing, and only it has the sign bit.
const END: u16 = u16::MAX;
/// Squares are at least 128 pixels wide: with smaller ones a trip spends more on squares than it saves on sleepers.
const SMALLEST_SHIFT: u16 = 7;
/// A search goes by the whole of a square, or by so much of a larger one, so that its edges cannot overflow.
const LONGEST_STRIDE: i16 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Status {
    /// It has never been active. It wakes in the spawn window.
    New,
    /// It wakes in the spawn window.
    Armed,
    /// It must be outside the spawn window first.
    Unarmed,
}

/// All that a search needs of a sleeper. It takes 8 bytes, so that finding one needs no multiplication.
#[derive(Clone, Copy, Hash)]
#[repr(C)]
pub(super) struct Marker {
    pub position: Point,
    /// The next in its square, or the next free record.
    pub next: u16,
    facing: u8,
    pub status: Status,
}

/// The rest of it.
struct Belongings<G: Game> {
    state: G::Cast,
    badge: Badge<G>,
}

/// Where a sleeper is kept.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Filed {
    record: u16,
    square: u16,
}

impl Filed {
    pub const FIRST: Self = Self { record: 0, square: 0 };
}

/// What [`Sleepers::visit`] reads, for assembly.
#[cfg(target_arch = "m68k")]
pub(super) struct Grid<'a> {
    pub markers: &'a [Marker],
    pub newest: &'a [u16],
    pub last: Point,
    pub shift: u16,
}

pub(super) struct Sleepers<G: Game> {
    /// A record is a place in both.
    markers: Dormant<G, Marker>,
    belongings: Dormant<G, Belongings<G>>,
    first_free: u16,
    count: u16,
    /// The newest sleeper of each square, row by row. The outermost squares reach out for ever.
    newest: Dormant<G, u16>,
    /// The column and row of the last square.
    last: Point,
    /// A square is 2 to this power pixels wide.
    shift: u16,
    /// One less than the stride of a search.
    inside_stride: i16,
}

impl<G: Game> Default for Sleepers<G> {
    #[inline(always)]
    fn default() -> Self {
        let (markers, belongings, newest) = Default::default();
        Self { markers, belongings, first_free: END, count: 0, newest, last: Point::ZERO, shift: 0, inside_stride: 0 }
    }
}

impl<G: Game> Sleepers<G> {
    /// The bytes that each sleeper costs, its share of the grid included.
    pub const BYTES_EACH: usize = size_of::<Marker>() + size_of::<Belongings<G>>() + size_of::<u16>();

    /// Forgets every sleeper, and lays the finest grid that fits over a level.
    pub fn reset(&mut self, level: Rect) {
        let last_at = |shift: u16| Point::new((level.right - 1).max(0) >> shift, (level.bottom - 1).max(0) >> shift);
        let squares = |last: Point| (last.x as usize + 1) * (last.y as usize + 1);
        let fits = |&shift: &u16| squares(last_at(shift)) <= Dormant::<G, u16>::CAPACITY;
        self.shift = (SMALLEST_SHIFT..15).find(fits).unwrap_or(15);
        self.inside_stride = (i16::MAX >> (15 - self.shift)).min(LONGEST_STRIDE - 1);
        (self.last, self.first_free, self.count) = (last_at(self.shift), END, 0);
        self.markers.edit().clear();
        self.belongings.edit().clear();
        self.newest.edit().clear();
        let _ = self.newest.edit().resize(squares(self.last), END);
    }

    pub fn count(&self) -> usize {
        self.count.into()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&G::Cast, Point)> {
        let record = |number: u16| self.markers.get(usize::from(number)).zip(self.belongings.get(usize::from(number)));
        let chain = move |&newest: &u16| core::iter::successors(record(newest), move |(marker, _)| record(marker.next));
        self.newest.iter().flat_map(chain).map(|(marker, belongings)| (&belongings.state, marker.position))
    }

    pub fn has_room(&self) -> bool {
        self.count() < Dormant::<G, u16>::CAPACITY
    }

    /// Files a sleeper. There must be [room](Self::has_room).
    pub fn insert(&mut self, Arrival { state, position, facing }: Arrival<G>, badge: Badge<G>, status: Status) {
        let square = self.index_of(self.square_at(position));
        let newest = &mut self.newest[usize::from(square)];
        let marker = Marker { position, next: *newest, facing: facing.packed(), status };
        if let Some(free) = self.markers.get_mut(usize::from(self.first_free)) {
            *newest = replace(&mut self.first_free, replace(free, marker).next);
            self.belongings[usize::from(*newest)] = Belongings { state, badge };
        } else {
            *newest = self.markers.len() as u16;
            let _ = self.markers.edit().push(marker);
            let _ = self.belongings.edit().push(Belongings { state, badge });
        }
        self.count += 1;
    }

    /// Takes a sleeper out, and says whether it has ever been active.
    #[inline(always)]
    pub fn remove(&mut self, Filed { record, square }: Filed) -> (Arrival<G>, Badge<G>, bool) {
        let marker = filed_in(&mut self.markers, record);
        let Marker { position, next, facing, status } = *marker;
        marker.next = replace(&mut self.first_free, record);
        let mut link = filed_in(&mut self.newest, square);
        while *link != record {
            let newer = *link;
            link = &mut filed_in(&mut self.markers, newer).next;
        }
        *link = next;
        self.count -= 1;
        let Belongings { state, badge } = filed_in(&mut self.belongings, record);
        let arrival =
            Arrival { state: replace(state, G::Cast::default_of(0)), position, facing: Facing::unpacked(facing) };
        (arrival, take(badge), status != Status::New)
    }

    /// `area`, grown to the edges of the squares that it touches, or to the next stride within large ones.
    #[inline(always)]
    pub fn whole_squares(&self, area: Rect) -> Rect {
        let start = |pixel: i16| pixel & !self.inside_stride;
        let end = |pixel: i16| ((pixel - 1) | self.inside_stride) + 1;
        Rect { left: start(area.left), top: start(area.top), right: end(area.right), bottom: end(area.bottom) }
    }

    /// There is none before the first level.
    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub fn grid(&self) -> Option<Grid<'_>> {
        let Self { markers, newest, last, shift, .. } = self;
        (!newest.is_empty()).then_some(Grid { markers, newest, last: *last, shift: *shift })
    }

    /// Visits the sleepers of the squares that `area` touches. Those at one position come newest first.
    #[inline(always)]
    pub fn visit(&mut self, area: Rect, mut visitor: impl FnMut(Filed, &mut Marker)) {
        let (first, last) =
            (self.square_at(area.corner()), self.square_at(Point::new(area.right - 1, area.bottom - 1)));
        for row in first.y..last.y + 1 {
            for square in self.index_of(Point::new(first.x, row))..self.index_of(Point::new(last.x, row)) + 1 {
                let mut record = self.newest[usize::from(square)];
                while let Some(marker) = self.markers.get_mut(usize::from(record)) {
                    visitor(Filed { record, square }, marker);
                    record = marker.next;
                }
            }
        }
    }

    #[inline(always)]
    fn square_at(&self, point: Point) -> Point {
        let along = |pixel: i16, last: i16| ((pixel.max(0) as u16 >> self.shift) as i16).min(last);
        Point::new(along(point.x, self.last.x), along(point.y, self.last.y))
    }

    #[inline(always)]
    fn index_of(&self, square: Point) -> u16 {
        (square.y * (self.last.x + 1) + square.x) as u16
    }
}

/// A part of a sleeper that a scan has just found, or of its chain. Checks would add a tenth to the time of a wake.
#[allow(unsafe_code)]
#[inline(always)]
fn filed_in<T>(list: &mut [T], place: u16) -> &mut T {
    assert!(HAS_ONE_WORLD || usize::from(place) < list.len(), "a world has been swapped for another during a trip");
    // SAFETY: a scan lists each sleeper once, and no hook can remove one or load a level before that list is used up.
    unsafe { list.get_unchecked_mut(usize::from(place)) }
}

impl<G: Game> Hash for Sleepers<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (belongings, marker) in self.belongings.iter().zip(self.markers.iter()) {
            (&belongings.state, marker).hash(hasher);
        }
    }
}
