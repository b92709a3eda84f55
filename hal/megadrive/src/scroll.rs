//! The scroll tables.

use telson::Point;
use telson::asset::{Backdrop, Band};
use telson::hal::Scroll;

use crate::layout::{SCROLL_TABLE, Sizes};
use crate::vdp::{self, Command, Register, mode3};

/// The bytes from one row's entry to the next: the table has room for a pair of words on every line.
const ROW_STRIDE: u8 = 32;

const MOST_ROWS: u16 = 30;

/// Rows of patterns that scroll as one. `scroll.s` reads the fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
struct Strip {
    column: i16,
    /// The column that the VDP has.
    shown: i16,
    first_row: Command,
    /// Two for each row that it has fewer than the most: the bytes of code that are left out.
    skipped: u16,
}

impl Strip {
    const BLANK: Self = Self { column: 0, shown: 0, first_row: Command(0), skipped: 0 };

    fn new(table: u16, column: i16, top: i16, bottom: i16) -> Self {
        let first_row = Command::write_vram_quickly(table + top as u16 * u16::from(ROW_STRIDE));
        Self { first_row, skipped: 2 * MOST_ROWS.saturating_sub((bottom - top) as u16), column, shown: 0 }
    }

    #[cfg(not(target_arch = "m68k"))]
    fn rows(&self) -> u16 {
        MOST_ROWS - self.skipped / 2
    }
}

/// The processor writes the few words faster than it could set a DMA up.
#[inline(always)]
fn send_moved(strips: &mut [Strip]) {
    #[cfg(target_arch = "m68k")]
    // SAFETY: it writes only to the strips and the VDP. Its jump lands on one of the rows' writes, or just after them.
    unsafe {
        core::arch::asm!(
            include_str!("scroll.s"),
            most_rows = const MOST_ROWS,
            out("d0") _,
            out("d1") _,
            inout("d2") strips.len() as u16 => _,
            inout("a0") strips.as_mut_ptr() => _,
            in("a1") &vdp::ports().control,
            out("a2") _,
        );
    }
    #[cfg(not(target_arch = "m68k"))]
    for strip in strips.iter_mut().filter(|strip| strip.column != strip.shown) {
        strip.shown = strip.column;
        vdp::command(strip.first_row);
        (0..strip.rows()).for_each(|_| vdp::write_data(strip.column.wrapping_neg() as u16));
    }
}

pub struct Scrolling {
    /// The level's line, and then the backdrop's.
    vertical: u32,
    /// The level, and then each of the backdrop's bands.
    strips: [Strip; Backdrop::BAND_LIMIT + 1],
    /// How many of them show.
    count: u16,
    /// Without bands, each plane scrolls as a whole and has one entry.
    by_rows: bool,
}

impl Scrolling {
    pub const fn new() -> Self {
        Self { vertical: 0, strips: [Strip::BLANK; _], count: 0, by_rows: false }
    }

    /// Starts a scene, unscrolled.
    #[inline(always)]
    pub fn load(&mut self, sizes: Sizes, bands: &[Band]) {
        let corner = Point::ZERO - sizes.inset();
        (self.by_rows, self.vertical) = (bands.len() > 1, 0x1_0001 * u32::from(corner.y as u16));
        let (rows, mut top) = (if self.by_rows { sizes.most_rows() as i16 } else { 1 }, 0);
        let table = SCROLL_TABLE + if self.by_rows { sizes.top() * u16::from(ROW_STRIDE) } else { 0 };
        (self.strips[0], self.count) = (Strip::new(table, corner.x, 0, rows), 1);
        let bottoms = bands.iter().skip(1).map(|band| band.top >> 3).take_while(|&top| top < rows).chain([rows]);
        for (strip, bottom) in self.strips[1..].iter_mut().zip(bottoms) {
            *strip = Strip::new(table + 2, corner.x, core::mem::replace(&mut top, bottom), bottom);
            self.count += 1;
        }
    }

    /// Leaves the horizontal table to something else.
    pub fn give_up_table(&mut self) {
        self.count = 0;
    }

    /// Has the next blank write every strip, since the table is still the last scene's.
    #[cold]
    pub fn forget_table(&mut self) {
        self.strips.iter_mut().take(self.count.into()).for_each(|strip| strip.shown = !strip.column);
    }

    /// The value of [`Register::Mode3`] for this scene.
    pub fn mode(&self) -> u8 {
        if self.by_rows { mode3::SCROLL_ROWS } else { 0 }
    }

    #[inline(always)]
    pub fn set(&mut self, sizes: Sizes, scroll: Scroll<'_>) {
        let Point { x: left, y: top } = sizes.inset();
        let [near, far] = [scroll.camera.y, scroll.backdrop_y].map(|line| u32::from(line.wrapping_sub(top) as u16));
        self.vertical = near << 16 | far;
        let [level, bands @ ..] = &mut self.strips;
        level.column = scroll.camera.x - left;
        bands.iter_mut().zip(scroll.bands).for_each(|(band, &column)| band.column = column.wrapping_sub(left));
    }

    #[inline(always)]
    pub fn send(&mut self) {
        vdp::command(Command::write_vsram(0));
        vdp::write_data_long(self.vertical);
        vdp::set(Register::Increment, ROW_STRIDE);
        // SAFETY: it has only counted strips.
        send_moved(unsafe { self.strips.get_unchecked_mut(..self.count.into()) });
        vdp::set(Register::Increment, 2);
    }
}

#[cfg(test)]
mod tests {
    use telson::Fx;

    use super::*;

    #[test]
    fn bands_have_their_rows_and_those_below_the_view_are_left_out() {
        let (mut scrolling, sizes) = (Scrolling::new(), Sizes { view_columns: 40, view_rows: 28, ..Sizes::default() });
        scrolling.load(sizes, &[0, 8, 208, 232].map(|top| Band { top, follow: 0, drift: Fx::ZERO }));
        scrolling.set(sizes, Scroll { camera: Point::new(7, 9), backdrop_y: 0, bands: &[1, 2, -3, 4] });
        let strips = scrolling.strips[..scrolling.count.into()].iter().map(|strip| (strip.rows(), strip.column));
        assert!(strips.eq([(28, 7), (1, 1), (25, 2), (2, -3)]));
    }
}
