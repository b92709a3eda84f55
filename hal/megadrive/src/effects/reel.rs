//! Draws a plane column by column, each of which can be at a height of its own.
//!
//! A plane is wider and higher than the view, so what is new is out of sight, and is written at once.

use core::ops::Range;

use telson::asset::{Backdrop, Band, Slicing};
use telson::hal::{ColumnOffsets, Scenery, Scroll};
use telson::{Point, Rect};

use crate::layout::{
    BACKDROP_PLANE, BLANK_PATTERN, EffectsLayout, PLANE_COLUMNS, PLANE_ROWS, SCREEN_ROWS, Sizes, slices,
};
use crate::plane::Plane;
use crate::vdp::{self, Command};

/// The columns of 16 pixels that a plane has.
const RING: usize = PLANE_COLUMNS as usize / 2;

/// The rows of patterns that each band has in the view.
pub(super) fn rows_of(bands: &[Band], sizes: Sizes) -> impl Iterator<Item = Range<u16>> {
    let end = sizes.most_rows();
    let tops = bands.iter().skip(1).map(|band| band.top as u16 >> 3).take_while(move |&top| top < end);
    tops.chain([end]).scan(0, |top, bottom| Some(core::mem::replace(top, bottom)..bottom))
}

/// The columns that are held.
#[derive(Clone, Copy)]
struct Track {
    /// The pixels that are held to the left of the view.
    reach: i16,
    count: i16,
    first: Option<i16>,
}

impl Track {
    const NONE: Self = Self { reach: 0, count: 0, first: None };

    fn new(slices: u16, view_columns: u16) -> Self {
        let reach = if slices == slices::LINES { Slicing::REACH } else { 0 };
        Self { reach, count: view_columns as i16 / 2 + 1 + reach / 8, first: None }
    }

    #[inline(always)]
    fn first_at(&self, x: i16) -> i16 {
        x.wrapping_sub(self.reach) >> 4
    }

    /// Returns the first column, how far that has moved, and the places from it of those that are new.
    #[inline(always)]
    fn go_to(&mut self, x: i16) -> (i16, i16, Range<i16>) {
        let first = self.first_at(x);
        // A backdrop's pixels wrap.
        let Some(moved) = self.first.replace(first).map(|last| ((first - last) << 4) >> 4) else {
            return (first, first, 0..self.count);
        };
        (first, moved, if moved < 0 { 0..self.count.min(-moved) } else { (self.count - moved).max(0)..self.count })
    }
}

/// The first row that each column of the plane holds.
struct Tops {
    of_columns: [i16; RING],
    /// That of all, if they are level.
    of_all: Option<i16>,
}

impl Tops {
    const NONE: Self = Self { of_columns: [0; _], of_all: None };

    /// Gives each column's place and the rows that it gains, if it needs `shown` of the plane's `rows`.
    #[inline(always)]
    fn go_to(
        &mut self,
        (first, count, new): (i16, i16, Range<i16>),
        (y, offsets): (i16, Option<&ColumnOffsets>),
        [shift, shown, rows]: [i16; 3],
        mut draw: impl FnMut(i16, Range<i16>),
    ) {
        let level = offsets.is_none().then_some(y >> shift);
        let is_level_still = core::mem::replace(&mut self.of_all, level) == level && level.is_some();
        for place in if is_level_still { new.clone() } else { 0..count } {
            let top = y.wrapping_sub(offsets.and_then(|it| it.get(place as usize)).copied().unwrap_or(0)) >> shift;
            let last = core::mem::replace(&mut self.of_columns[(first + place) as usize % RING], top);
            if new.contains(&place) {
                draw(place, top..top + rows);
            } else if top != last {
                draw(place, if top < last { top..last.min(top + shown) } else { top.max(last + shown)..top + shown });
            }
        }
    }
}

pub(super) struct LevelReel {
    track: Track,
    tops: Tops,
}

impl LevelReel {
    /// A tall view would leave no row out of sight, so its tiles are never sliced.
    const SHOWN: i16 = (SCREEN_ROWS as i16 + 1) / 2 + 1;

    pub const fn new() -> Self {
        Self { track: Track::NONE, tops: Tops::NONE }
    }

    pub fn of(layout: &EffectsLayout, view_columns: u16) -> Self {
        Self { track: Track::new(layout.slices[0], view_columns), tops: Tops::NONE }
    }

    #[inline(never)]
    pub fn follow(&mut self, camera: Point, offsets: Option<&ColumnOffsets>, plane: &Plane, scenery: &impl Scenery) {
        let (first, _, new) = self.track.go_to(camera.x);
        self.tops.go_to(
            (first, self.track.count, new),
            (camera.y, offsets),
            [4, Self::SHOWN, Self::SHOWN],
            |place, rows| {
                rows.map(|row| Point::new(first + place, row))
                    .for_each(|cell| plane.write_now(cell, scenery.tile(cell)));
            },
        );
    }

    #[inline(never)]
    pub fn redraw(&self, areas: &[Rect], plane: &mut Plane, scenery: &impl Scenery) {
        let Some(first) = self.track.first else { return };
        for area in areas {
            for column in area.left.max(first)..area.right.min(first + self.track.count) {
                let top = self.tops.of_columns[column as usize % RING];
                let cells = (area.top.max(top)..area.bottom.min(top + Self::SHOWN)).map(|row| Point::new(column, row));
                cells.for_each(|cell| plane.write_soon(cell, scenery.tile(cell)));
            }
        }
    }
}

/// One band of a large backdrop.
struct Strip {
    track: Track,
    x: i16,
    /// The picture's column that is the first to be held.
    source: i16,
    rows: Range<i16>,
}

pub(super) struct BackdropReel {
    /// It is empty unless the backdrop is large.
    strips: heapless::Vec<Strip, { Backdrop::BAND_LIMIT }, u16>,
    tops: Tops,
    pairs: &'static [u32],
    size: [i16; 2],
}

impl BackdropReel {
    pub const fn new() -> Self {
        Self { strips: heapless::Vec::new(), tops: Tops::NONE, pairs: &[], size: [0; 2] }
    }

    pub fn load(&mut self, layout: &EffectsLayout, bands: &[Band], sizes: Sizes) {
        (self.tops, self.pairs, self.size) = (Tops::NONE, layout.backdrop.items(), layout.backdrop_size);
        self.strips.clear();
        for rows in rows_of(bands, sizes).filter(|_| !self.pairs.is_empty()) {
            let (track, rows) = (Track::new(layout.slices[1], sizes.view_columns), rows.start as i16..rows.end as i16);
            _ = self.strips.push(Strip { track, x: 0, source: 0, rows });
        }
    }

    #[inline(always)]
    pub fn set_scroll(&mut self, scroll: Scroll<'_>) {
        self.strips.iter_mut().zip(scroll.bands).for_each(|(strip, &x)| strip.x = x);
    }

    #[inline(always)]
    pub fn follow(&mut self, y: i16, offsets: Option<&ColumnOffsets>) {
        let has_moved = |strip: &Strip| strip.track.first != Some(strip.track.first_at(strip.x));
        let has_news = match &self.strips[..] {
            [only] => has_moved(only) || offsets.is_some() || self.tops.of_all != Some(y >> 3),
            bands => bands.iter().any(has_moved),
        };
        if has_news {
            self.draw(y, offsets);
        }
    }

    #[inline(never)]
    fn draw(&mut self, y: i16, offsets: Option<&ColumnOffsets>) {
        let (is_alone, [width, height], pairs) = (self.strips.len() == 1, self.size, self.pairs);
        let within = |column: i16| if (0..width).contains(&column) { column } else { column.rem_euclid(width) };
        for strip in &mut self.strips {
            let (first, moved, new) = strip.track.go_to(strip.x);
            strip.source = within(strip.source + moved);
            let draw = |place: i16, rows: Range<i16>| {
                let start = u32::from(within(strip.source + place) as u16) * u32::from(height as u16);
                write_column(first + place, rows, &pairs[start as usize..][..height as usize]);
            };
            if is_alone {
                // The hardware shows any rows of a column that sticks out to the left, so none may be another's.
                let rows = [3, strip.rows.end + 1, PLANE_ROWS as i16];
                self.tops.go_to((first, strip.track.count, new), (y, offsets), rows, draw);
            } else {
                new.for_each(|place| draw(place, strip.rows.clone()));
            }
        }
    }
}

#[inline(never)]
fn write_column(column: i16, rows: Range<i16>, pairs: &[u32]) {
    let Command(top) = Command::write_vram_quickly(BACKDROP_PLANE + 4 * (column as u16 % RING as u16));
    for row in rows {
        let pair = pairs.get(usize::from(row as u16)).copied().unwrap_or(0x1_0001 * u32::from(BLANK_PATTERN));
        let command = Command(top + (u32::from(row as u16 % PLANE_ROWS * 2 * PLANE_COLUMNS) << 16));
        critical_section::with(|_| {
            vdp::command(command);
            vdp::write_data_long(pair);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_column_holds_its_rows_however_the_view_wanders_and_wraps() {
        let (mut track, mut tops, mut plane) = (Track::new(slices::COLUMNS, 40), Tops::NONE, HashMap::new());
        let (mut seed, mut at) = (1_u32, Point::new(32_000, 0));
        let mut random = |span: i16| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 17) as i16 % span - span / 2
        };
        for step in 0..3_000 {
            let far = if step % 50 == 0 { 999 } else { 25 };
            at = Point::new(at.x.wrapping_add(random(far) + 2), at.y + random(far));
            let offsets = (step % 400 < 200).then(|| core::array::from_fn(|_| random(99)));
            let (first, _, new) = track.go_to(at.x);
            tops.go_to((first, track.count, new), (at.y, offsets.as_ref()), [3, 29, 32], |place, rows| {
                rows.for_each(|row| _ = plane.insert([(first + place) & 31, row & 31], [(first + place) & 4095, row]));
            });
            for (column, place) in (at.x >> 4..).zip(0..21) {
                let top = at.y - offsets.map_or(0, |it| it[place]);
                (top >> 3..=(top + 223) >> 3)
                    .for_each(|row| assert_eq!(plane[&[column & 31, row & 31]], [column & 4095, row]));
            }
        }
    }
}
