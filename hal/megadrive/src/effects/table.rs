//! One plane's scroll for each line, and the loops that fill it.
//!
//! On the 68000 they work in whole turns, and so may spoil the entries just after their own. Each does nothing for an
//! empty range.

use core::ops::Range;

use crate::layout::TALL_ROWS;

pub(super) const LINES: u16 = 8 * TALL_ROWS;
/// The entries that a turn of a loop fills.
pub(super) const TURN: u16 = 16;

pub(super) struct Table([i16; (LINES + TURN) as usize]);

impl Table {
    pub const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub fn entries(&self) -> &[i16] {
        &self.0
    }

    /// Each entry becomes `base`.
    #[inline(always)]
    pub fn level(&mut self, lines: Range<u16>, base: i16) {
        let Some(turns) = further_turns(&lines) else { return };
        #[cfg(target_arch = "m68k")]
        // SAFETY: it writes less than a turn past the lines.
        unsafe {
            core::arch::asm!(
                "1: .rept {longs}",
                "move.l {pair}, ({to})+",
                ".endr",
                "dbra {turns}, 1b",
                longs = const TURN / 2,
                pair = in(reg_data) 0x1_0001 * u32::from(base as u16),
                to = inout(reg_addr) self.place_of(lines.start) => _,
                turns = inout(reg_data) turns => _,
                options(nostack),
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        self.whole_turns(lines.start, turns).fill(base);
    }

    /// Each entry becomes its offset plus `base`.
    #[inline(always)]
    pub fn shift(&mut self, lines: Range<u16>, offsets: &[i16], base: i16) {
        let Some(turns) = further_turns(&lines) else { return };
        #[cfg(target_arch = "m68k")]
        // SAFETY: it writes less than a turn past the lines. What it reads past the offsets is memory too.
        unsafe {
            core::arch::asm!(
                "movem.l %d2-%d7/%a2-%a3, -(%sp)",
                "move.w %d0, %a3",
                "lsl.w #5, %d1",
                "lea (%a1, %d1.w), %a2",
                "1: .irp at, 0, 16",
                "movem.w (%a0)+, %d0-%d7",
                ".irp each, 0, 1, 2, 3, 4, 5, 6, 7",
                r"add.w %a3, %d\each",
                ".endr",
                r"movem.w %d0-%d7, \at(%a1)",
                ".endr",
                "cmp.l %a2, %a1",
                "lea 32(%a1), %a1",
                "jne 1b",
                "movem.l (%sp)+, %d2-%d7/%a2-%a3",
                inout("a0") offsets.as_ptr() => _,
                inout("a1") self.place_of(lines.start) => _,
                inout("d0") base => _,
                inout("d1") turns => _,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        for (entry, offset) in self.whole_turns(lines.start, turns).iter_mut().zip(offsets) {
            *entry = offset.wrapping_add(base);
        }
    }

    /// Each entry becomes the one that is a `period` before it, which is quicker than [`Self::shift`]. At least a
    /// turn must have been filled.
    #[inline(always)]
    pub fn repeat(&mut self, lines: Range<u16>, period: u16) {
        let Some(turns) = further_turns(&lines) else { return };
        // A long cannot be copied from one word before itself.
        let period = period.max(2);
        assert!(period <= lines.start);
        #[cfg(target_arch = "m68k")]
        // SAFETY: it reads from a period before the lines, and writes less than a turn past them.
        unsafe {
            core::arch::asm!(
                "1: .rept {longs}",
                "move.l ({from})+, ({to})+",
                ".endr",
                "dbra {turns}, 1b",
                longs = const TURN / 2,
                from = inout(reg_addr) self.place_of(lines.start - period) => _,
                to = inout(reg_addr) self.place_of(lines.start) => _,
                turns = inout(reg_data) turns => _,
                options(nostack),
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        for line in usize::from(lines.start)..usize::from(lines.start + (turns + 1) * TURN) {
            self.0[line] = self.0[line - usize::from(period)];
        }
    }

    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    fn place_of(&mut self, line: u16) -> *mut i16 {
        self.0.as_mut_ptr().wrapping_byte_offset((2 * line as i16).into())
    }

    #[cfg(not(target_arch = "m68k"))]
    fn whole_turns(&mut self, first: u16, further_turns: u16) -> &mut [i16] {
        &mut self.0[first.into()..][..((further_turns + 1) * TURN).into()]
    }
}

/// How many turns follow the first, as `dbra` counts them.
#[inline(always)]
fn further_turns(lines: &Range<u16>) -> Option<u16> {
    assert!(lines.end <= LINES);
    (lines.start < lines.end).then(|| (lines.end - lines.start - 1) / TURN)
}
