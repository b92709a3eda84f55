//! The scroll table, with an entry for each plane on each line.

use core::ops::Range;

use telson::asset::{Backdrop, Band};
use telson::hal::{Run, Scroll};
use telson_hal_shared::take_flag;

use crate::dma;
use crate::layout::{SCROLL_TABLE, Sizes, slices};
use crate::scroll_table::{LINES, Table};
use crate::vdp::{self, Command, Register};

/// The bytes from one line's entry to the next.
const STRIDE: u8 = 4;
/// Those of an entry that the VDP reads.
const SCROLL_BITS: u16 = 0x3FF;

/// Lines that have one scroll, apart from any runs.
#[derive(Clone)]
struct Span {
    /// Whole rows of 8.
    lines: Range<u16>,
    column: i16,
    /// The scroll that the VDP has.
    shown: u16,
}

pub(super) struct Lines {
    /// The level, and then each band that shows. It is empty in a scene that does not scroll by line.
    spans: heapless::Vec<Span, { Backdrop::BAND_LIMIT + 1 }, u16>,
    /// Whether each plane has runs. The other is written with no table.
    has_table: [bool; 2],
    tables: [Table; 2],
    table_waits: [bool; 2],
}

impl Lines {
    pub const fn new() -> Self {
        Self { spans: heapless::Vec::new(), has_table: [false; 2], tables: [Table::EMPTY; 2], table_waits: [false; 2] }
    }

    pub fn load(&mut self, planes: [u16; 2], bands: &[Band], sizes: Sizes) {
        (self.has_table, self.table_waits) = (planes.map(|it| it == slices::LINES), [false; 2]);
        self.spans.clear();
        if self.has_table != [false; 2] {
            let all = core::iter::once(0..sizes.most_rows()).chain(super::reel::rows_of(bands, sizes));
            all.for_each(|rows| _ = self.spans.push(Span::of(rows)));
        }
    }

    #[inline(always)]
    pub fn set_scroll(&mut self, sizes: Sizes, scroll: Scroll<'_>) {
        if let [level, bands @ ..] = &mut self.spans[..] {
            level.column = scroll.camera.x - sizes.inset().x;
            bands
                .iter_mut()
                .zip(scroll.bands)
                .for_each(|(band, &column)| band.column = column.wrapping_sub(sizes.inset().x));
        }
    }

    #[inline(always)]
    pub fn set_runs(&mut self, [near, far]: [&[Run<'_>]; 2]) {
        let [level, bands @ ..] = &self.spans[..] else { return };
        if self.has_table[0] {
            level.fill(&mut self.tables[0], near);
        }
        if self.has_table[1] {
            bands.iter().for_each(|band| band.fill(&mut self.tables[1], far));
        }
        self.table_waits = self.has_table;
    }

    #[inline(always)]
    pub fn send(&mut self, sizes: Sizes) {
        if !self.spans.is_empty() {
            self.send_tables(sizes);
        }
    }

    #[inline(never)]
    fn send_tables(&mut self, sizes: Sizes) {
        let (start, lines) = (SCROLL_TABLE + 8 * sizes.top() * u16::from(STRIDE), 8 * usize::from(sizes.most_rows()));
        let [level, bands @ ..] = &mut self.spans[..] else { return };
        vdp::set(Register::Increment, STRIDE);
        if take_flag(&mut self.table_waits[0]) {
            dma::send_from_ram(&self.tables[0].entries()[..lines], Command::write_vram(start));
        } else if !self.has_table[0] {
            level.send_if_moved(start);
        }
        if take_flag(&mut self.table_waits[1]) {
            dma::send_from_ram(&self.tables[1].entries()[..lines], Command::write_vram(start + 2));
        } else if !self.has_table[1] {
            bands.iter_mut().for_each(|band| band.send_if_moved(start + 2));
        }
        vdp::set(Register::Increment, 2);
    }
}

impl Span {
    fn of(rows: Range<u16>) -> Self {
        Self { lines: 8 * rows.start..8 * rows.end, column: 0, shown: !SCROLL_BITS }
    }

    #[inline(always)]
    fn fill(&self, table: &mut Table, runs: &[Run<'_>]) {
        table.fill(self.lines.clone(), self.column.wrapping_neg(), runs);
    }

    #[inline(always)]
    fn send_if_moved(&mut self, table: u16) {
        let scroll = self.column.wrapping_neg() as u16 & SCROLL_BITS;
        if core::mem::replace(&mut self.shown, scroll) != scroll {
            vdp::command(Command::write_vram_quickly(table + self.lines.start * u16::from(STRIDE)));
            write_lines(0x1_0001 * u32::from(scroll), self.lines.end - self.lines.start);
        }
    }
}

/// Writes one long for each two lines.
#[inline(always)]
fn write_lines(pair: u32, lines: u16) {
    let lines = lines.min(LINES);
    #[cfg(target_arch = "m68k")]
    // SAFETY: the jump lands on one of the writes to the data port, of two bytes each, or just after them.
    unsafe {
        core::arch::asm!(
            "jmp 1f(%pc,{skipped}.w)",
            "1: .rept {most}",
            "move.l {pair},({port})",
            ".endr",
            skipped = in(reg_data) (LINES - lines) & !1,
            most = const LINES / 2,
            pair = in(reg_data) pair,
            port = in(reg_addr) &vdp::long_ports().data,
        );
    }
    #[cfg(not(target_arch = "m68k"))]
    (0..lines / 2).for_each(|_| vdp::write_data_long(pair));
}
