//! How many of a backdrop's bands there is time to move. The lowest stop first.
//!
//! Stopping a band takes a few frames and more time than moving it, so this goes by how full frames have been lately.

use core::ops::Range;

use telson::asset::Backdrop;

use crate::data::Slice;

/// The beam's lines that frames should leave over for what comes suddenly.
const RESERVE: i16 = 16;
const CAUTION: i16 = 4;
/// Another band moves once that would have left this many more, for so many frames in a row.
const SURPLUS: i16 = 16;
const PATIENCE: u8 = 32;
/// What frames are taken to leave to the backdrop, until some have been timed.
const FIRST_ROOM: i16 = 224;
/// Rows take longest on the frames on which their bands stop, so the rate then goes back to this.
const USUAL_RATE: u16 = 6;
/// Fewer rows than this say little of the rate.
const FEWEST_ROWS: u16 = 96;

/// What a frame has done for the backdrop. A row is one line of one plane.
#[derive(Clone, Copy)]
pub struct Work {
    /// Those of the beam.
    pub lines: i16,
    /// Those that it has drawn on the page.
    pub rows: u16,
    pub has_settled: bool,
}

/// What there is to draw of a band.
pub struct Extent {
    /// The picture's, from the top of its first slice to the end of its last.
    pub lines: Range<i16>,
    /// About how many rows of it are in view.
    pub rows: u16,
    /// The same for it and all above it.
    all_rows: u16,
}

pub struct Effort {
    /// The bands from the top that move. The rest keep their place in the level.
    pub moving: u16,
    pub bands: u16,
    extents: [Extent; Backdrop::BAND_LIMIT],
    /// The sixteenths of the beam's line that a row has been taking.
    rate: u16,
    /// Eight times the lines that frames have been leaving to the backdrop.
    room: i16,
    calm: u8,
    /// What it adds to the reserve, for each time that bands have had to stop at once.
    caution: i16,
    /// Until two frames in a row have been behind, several bands all move however full frames are.
    is_bold: bool,
    was_behind: bool,
}

impl Work {
    pub const NONE: Self = Self { lines: 0, rows: 0, has_settled: false };
}

impl Effort {
    pub const NONE: Self = Self {
        moving: 0,
        bands: 0,
        extents: [const { Extent { lines: 0..0, rows: 0, all_rows: 0 } }; _],
        rate: 0,
        room: 0,
        caution: 0,
        calm: 0,
        is_bold: false,
        was_behind: false,
    };

    pub fn new(slices: &[Slice], view_height: i16) -> Self {
        let (bands, height) = slices.last().map_or((0, 0), |last| (last.band + 1, last.top as u16 + last.lines));
        let mut effort =
            Self { moving: bands, bands, rate: 10, is_bold: bands > 1, room: 8 * FIRST_ROOM, ..Self::NONE };
        for slice in slices {
            let Extent { lines, rows, .. } = &mut effort.extents[usize::from(slice.band)];
            *lines = if lines.end == 0 { slice.top } else { lines.start }..slice.top + slice.lines as i16;
            let in_view = u32::from(slice.lines) * view_height as u32 / u32::from(height.max(view_height as u16));
            *rows += in_view as u16 * slice.planes;
        }
        effort.extents.iter_mut().fold(0, |above, extent| {
            extent.all_rows = above + extent.rows;
            extent.all_rows
        });
        effort
    }

    #[inline(always)]
    pub fn extent(&self, band: u16) -> &Extent {
        &self.extents[usize::from(band) % Backdrop::BAND_LIMIT]
    }

    /// About how many rows there are to draw while the camera moves.
    #[inline(always)]
    pub fn moving_rows(&self) -> u16 {
        if self.moving == 0 { 0 } else { self.extent(self.moving - 1).all_rows }
    }

    /// For after each frame, with the beam's lines that it has had left over, and whether it has run into the next.
    #[inline(never)]
    pub fn adapt(&mut self, work: Work, spare_lines: i16, is_behind: bool) {
        if work.rows >= FEWEST_ROWS && !work.has_settled {
            self.rate = (7 * self.rate + 16 * work.lines as u16 / work.rows + 4) / 8;
        } else if self.rate > USUAL_RATE && self.bands > 1 {
            self.rate -= 1;
        }
        self.room += spare_lines + work.lines - (self.room >> 3);
        self.is_bold &= !(core::mem::replace(&mut self.was_behind, is_behind) && is_behind);
        self.calm = if self.moving < self.bands && self.left_by(self.moving + 1) >= SURPLUS {
            self.calm.saturating_add(1)
        } else {
            0
        };
        if self.calm >= PATIENCE && spare_lines >= self.room >> 4 {
            (self.moving, self.calm) = (self.moving + 1, PATIENCE / 2);
        }
        while !self.is_bold && self.moving != 0 && self.left_by(self.moving) < 0 {
            self.moving -= 1;
        }
    }

    /// Stops bands at once, to save some of the beam's lines.
    #[inline(never)]
    pub fn shed(&mut self, mut lines: i16) {
        (self.is_bold, self.calm, self.caution) = (false, 0, self.caution + CAUTION);
        while lines > 0 && self.moving != 0 {
            self.moving -= 1;
            lines -= (self.extent(self.moving).rows * self.rate / 16) as i16;
        }
    }

    /// The lines that frames would have to spare besides the reserve, with so many bands moving.
    #[inline(always)]
    fn left_by(&self, moving: u16) -> i16 {
        let rows = self.extent(moving - 1).all_rows;
        // The more there is that would have to stop, the sooner it has to. With one band, a late stop would leave nothing to see.
        let rows = rows + if self.bands > 1 { rows / 4 } else { rows };
        (self.room >> 3) - RESERVE - self.caution - (rows * self.rate / 16) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_bands_stop_while_frames_still_have_time_and_calm_starts_them_again() {
        let slices = [0, 1, 2].map(|band| Slice { start: 0, top: 64 * band as i16, lines: 64, band, planes: 1 });
        let mut effort = Effort::new(&slices, 224);
        let mut after = |(frames, other_lines): (u16, i16)| {
            for _ in 0..frames {
                let (rows, lines) = (64 * effort.moving, 48 * effort.moving as i16);
                effort.adapt(
                    Work { lines, rows, has_settled: false },
                    313 - other_lines - lines,
                    other_lines + lines > 280,
                );
            }
            effort.moving
        };
        assert_eq!([(99, 60), (30, 170), (30, 290), (30, 60), (99, 60)].map(&mut after), [3, 2, 0, 0, 3]);
    }

    #[test]
    fn as_few_bands_stop_at_once_as_save_the_lines_and_then_need_more_time_to_start() {
        let slices = [0, 1, 2].map(|band| Slice { start: 0, top: 64 * band as i16, lines: 64, band, planes: 1 });
        let mut effort = Effort::new(&slices, 224);
        let left = effort.left_by(3);
        let moving = [12, 41].map(|lines| (effort.shed(lines), effort.moving).1);
        assert_eq!((moving, effort.left_by(3) < left), ([2, 0], true));
    }
}
