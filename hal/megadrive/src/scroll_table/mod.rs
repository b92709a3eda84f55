//! One plane's scroll for each line.

use core::ops::Range;

use telson::hal::Raster;
pub use telson::hal::Run;

use crate::layout::TALL_ROWS;

/// Those of the highest view.
pub const LINES: u16 = 8 * TALL_ROWS;
/// The entries that a turn of one of the assembly's loops fills. A table has that many to spare.
const TURN: u16 = 32;

/// What the video chip's table gets for one plane.
pub struct Table([i16; (LINES + TURN) as usize]);

impl Table {
    /// No line is scrolled.
    pub const EMPTY: Self = Self([0; _]);

    /// From the top line down.
    #[inline(always)]
    pub fn entries(&self) -> &[i16] {
        &self.0
    }

    /// Gives some lines the scroll `base`, plus their offsets in `runs`.
    pub fn fill_plainly(&mut self, lines: Range<u16>, base: i16, runs: &[Run<'_>]) {
        for line in lines.start..lines.end.min(LINES) {
            self.0[usize::from(line)] = base.wrapping_add(Raster::offset_of(runs, line as i16));
        }
    }

    /// The same in far less time, but it may spoil the lines below. So fill a table from the top down.
    #[inline(never)]
    pub fn fill(&mut self, lines: Range<u16>, base: i16, runs: &[Run<'_>]) {
        #[cfg(not(target_arch = "m68k"))]
        self.fill_plainly(lines, base, runs);
        #[cfg(target_arch = "m68k")]
        // SAFETY: it writes less than a turn past the lines. What it reads past a run's offsets is memory too.
        unsafe {
            use core::mem::{offset_of, transmute};
            const EMPTY: &[i16] = unsafe { core::slice::from_raw_parts(core::ptr::dangling(), 0) };
            const { assert!(matches!(transmute::<&[i16], [u32; 2]>(EMPTY), [2, 0]), "a slice's length comes second") };
            let Range { start: first_run, end: past_runs } = runs.as_ptr_range();
            core::arch::asm!(
                include_str!("fill.s"),
                turn = const TURN,
                turn_bits = const TURN.ilog2(),
                run_size = const size_of::<Run<'_>>(),
                top = const offset_of!(Run<'_>, top),
                offsets = const offset_of!(Run<'_>, offsets),
                length = const offset_of!(Run<'_>, offsets) + 6,
                period = const offset_of!(Run<'_>, period),
                inout("a0") first_run => _,
                inout("a1") self.0.as_mut_ptr() => _,
                inout("a2") past_runs => _,
                in("a3") i32::from(base),
                inout("d0") lines.end.min(LINES) => _,
                inout("d1") lines.start => _,
                out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _, out("d7") _,
            );
        }
    }
}
