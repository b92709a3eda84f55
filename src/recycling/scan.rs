//! A trip's look at the sleepers in one strip of the level.
//!
//! GCC spills in it, so the 68000 has it in assembly too. The test of restless sleepers holds the two forms equal.
#![allow(unsafe_code)]

use core::ops::Range;

use super::sleepers::{Filed, Sleepers, Status};
use crate::{Game, Point, Rect};

/// If more sleepers than this are due to wake, the search is repeated.
const MOST_DUE: usize = 16;

#[derive(Clone, Copy)]
#[repr(C)]
struct Due {
    position: Point,
    filed: Filed,
}

/// The first sleepers that are due to wake in a spawn window, in order.
#[repr(C)]
pub(super) struct Scan {
    /// In the level.
    pub window: Rect,
    count: u16,
    /// The spare place is for sorting one more in.
    due: [Due; MOST_DUE + 1],
}

impl Scan {
    pub const EMPTY: Self =
        Self { window: Rect::EMPTY, count: 0, due: [Due { position: Point::ZERO, filed: Filed::FIRST }; _] };

    #[inline(always)]
    pub fn restart(&mut self, window: Rect) {
        (self.window, self.count) = (window, 0);
    }

    #[inline(always)]
    pub fn places(&self) -> Range<usize> {
        0..usize::from(self.count).min(MOST_DUE)
    }

    #[inline(always)]
    pub fn due(&self, place: usize) -> Filed {
        self.due[place].filed
    }

    /// Whether more may be due than it has.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        usize::from(self.count) == MOST_DUE
    }

    /// Lists each sleeper of a strip that is in the window, and shuts each other one out of the `clear` area.
    #[cfg(not(target_arch = "m68k"))]
    pub fn add<G: Game>(&mut self, sleepers: &mut Sleepers<G>, mut strip: Rect, clear: &mut Rect) {
        sleepers.visit(strip, |filed, &mut super::sleepers::Marker { position, status, .. }| {
            if !strip.contains(position) {
                return;
            }
            if !self.window.contains(position) {
                let side = self.window.side_toward(position);
                strip.shut_out(position, side);
                clear.shut_out(position, side);
            } else if status != Status::Unarmed {
                // Sleepers at one position arrive newest first, so each goes before its equals.
                let due = &mut self.due[..=self.count.into()];
                let place = due[..self.count.into()].partition_point(|other| other.position < position);
                due[place..].rotate_right(1);
                due[place] = Due { position, filed };
                self.count += u16::from(!self.is_full());
            }
        });
    }

    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub fn add<G: Game>(&mut self, sleepers: &mut Sleepers<G>, strip: Rect, clear: &mut Rect) {
        use core::mem::offset_of;

        use super::sleepers::Marker;

        const { assert!(size_of::<Marker>() == 8 && offset_of!(Marker, position) == 0 && size_of::<Due>() == 8) };
        const { assert!(8 * G::CAPACITIES.dormant <= 0x8000 && offset_of!(Scan, window) == 0) };
        let Some(grid) = sleepers.grid() else { return };
        // SAFETY: it reads only the grid's squares and the markers on their chains, and keeps the count within the list.
        unsafe {
            core::arch::asm!(
                include_str!("scan.s"),
                next = const offset_of!(Marker, next),
                status = const offset_of!(Marker, status),
                unarmed = const Status::Unarmed as u8,
                count = const offset_of!(Scan, count),
                due = const offset_of!(Scan, due),
                most_due = const MOST_DUE,
                inout("d0") strip.left => _,
                inout("d1") strip.top => _,
                inout("d2") strip.right => _,
                inout("d3") strip.bottom => _,
                inout("d4") grid.last.x => _,
                inout("d5") grid.last.y => _,
                inout("d6") grid.shift => _,
                out("d7") _,
                inout("a0") grid.markers.as_ptr() => _,
                inout("a1") grid.newest.as_ptr() => _,
                in("a2") core::ptr::from_mut(self),
                in("a3") core::ptr::from_mut(clear),
            );
        }
    }
}
