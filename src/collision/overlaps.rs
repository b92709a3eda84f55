//! Sorts boxes by their left edges, and sweeps them for overlaps.
//!
//! GCC spills in both loops, so the 68000 has them in assembly too. The lockstep tests hold the two forms equal.
#![allow(unsafe_code)]

use super::{Collider, Contacts};

const STRIDE: u16 = size_of::<Collider>() as u16;

/// Two colliders, as bytes from the first of all.
#[derive(Clone, Copy)]
pub(super) struct Pair(u16, u16);

impl Pair {
    /// The first two sorted colliders that share a column. If any do, two neighbours do, and on most ticks none does.
    #[inline(always)]
    pub fn first_near(sorted: &[Collider]) -> Option<Self> {
        let [near, _] = sorted.array_windows().find(|[one, next]| next.area.left < one.area.right)?;
        let bytes = (core::ptr::from_ref(near).addr() - sorted.as_ptr().addr()) as u16;
        Some(Self(bytes, bytes + STRIDE))
    }
}

/// Lists the overlaps among sorted colliders, from a pair on. If `contacts` fills up, returns the pair that there was no
/// room for.
#[cfg(not(target_arch = "m68k"))]
pub(super) fn sweep(sorted: &[Collider], Pair(from, mut later): Pair, contacts: &mut Contacts) -> Option<Pair> {
    let all_from = |bytes: u16| (0..).step_by(STRIDE.into()).zip(sorted).skip((bytes / STRIDE).into());
    for (place, Collider { area, slot }) in all_from(from) {
        let seconds = all_from(core::mem::replace(&mut later, place + 2 * STRIDE));
        for (other, second) in seconds.take_while(|(_, second)| second.area.left < area.right) {
            let overlaps = second.area.top < area.bottom && area.top < second.area.bottom;
            if overlaps && contacts.push([*slot, second.slot]).is_err() {
                return Some(Pair(place, other));
            }
        }
    }
    None
}

#[cfg(target_arch = "m68k")]
#[inline(always)]
pub(super) fn sweep(sorted: &[Collider], Pair(from, later): Pair, contacts: &mut Contacts) -> Option<Pair> {
    const { assert!(STRIDE == 12 && core::mem::offset_of!(Collider, area) == 4) };
    let (start, last) = (sorted.as_ptr(), sorted.last().filter(|_| usize::from(later) < size_of_val(sorted))?);
    let [mut first, mut second] = [from, later].map(|bytes| start.wrapping_byte_add(bytes.into()));
    let mut room = contacts.capacity() as i16;
    // SAFETY: a pair has its earlier collider first. It reads only those, and writes a contact for each `room` it takes.
    unsafe {
        core::arch::asm!(
            include_str!("sweep.s"),
            inout("a0") first,
            inout("a1") second,
            out("a2") _,
            inout("a3") contacts.as_mut_ptr() => _,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _,
            in("d5") last.area.left,
            inout("d6") room,
            in("d7") core::ptr::from_ref(last),
            options(nostack),
        );
        contacts.set_len(contacts.capacity().saturating_sub(room.max(0) as usize));
    }
    let bytes = |after: *const Collider| (after.addr() - start.addr()) as u16 - STRIDE;
    (room < 0).then(|| Pair(bytes(first), bytes(second) - 4))
}

/// Gives each collider its body's box, and sorts them. It is stable.
#[cfg(target_arch = "m68k")]
#[inline(always)]
pub(super) fn refresh_and_sort<G: crate::Game>(colliders: &mut [Collider]) {
    let Some(last) = colliders.len().checked_sub(1) else { return };
    // SAFETY: it reads the box of each collider's slot, and moves colliders within the list.
    unsafe {
        core::arch::asm!(
            include_str!("sort.s"),
            recorded = const core::mem::offset_of!(crate::actor::Slot<G>, body.recorded),
            in("a0") colliders.as_mut_ptr(),
            out("a1") _, out("a2") _, out("a3") _,
            out("d0") _, out("d1") _, out("d2") _,
            inout("d3") last as u16 => _,
            options(nostack),
        );
    }
}
