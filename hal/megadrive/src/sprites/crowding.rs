//! Finds out whether a line has more sprites than the hardware draws.
//!
//! Counting every line would cost more than drawing the sprites, and the VDP's overflow flag misses lines that are
//! too wide. So each frame looks at the lines of essential sprites, and every few frames at the rest. Until then, the
//! hardware leaves out the farthest sprites.

use core::hint::black_box;
use core::mem::MaybeUninit;
use core::ops::Range;

use m68k_rt::in_word;

use super::{ESSENTIAL, Entry, ORIGIN};
use crate::layout::{Sizes, TALL_ROWS};
use crate::vdp;

const REST_FRAMES: i8 = 7;

/// Rests after it has found no line too full.
pub(super) struct Patrol {
    /// Below zero, it is overdue.
    rest: i8,
}

impl Patrol {
    pub const fn new() -> Self {
        Self { rest: 0 }
    }

    #[inline(always)]
    pub fn finds_overload(&mut self, sizes: Sizes, chain: &[Entry], has_essentials: bool) -> bool {
        if chain.len() <= always_fit(sizes) {
            return false;
        }
        if self.rest > 0 || self.rest > -REST_FRAMES && is_short_of_time(sizes) {
            self.rest -= 1;
            return has_essentials && endangers_essentials(sizes, chain);
        }
        let is_overloaded = busy_lines(sizes, chain).is_some_and(|lines| is_too_heavy(sizes, chain, lines));
        self.rest = if is_overloaded { 0 } else { REST_FRAMES };
        is_overloaded
    }
}

/// Whether the blank is so near that a count could lose the frame.
#[inline(always)]
fn is_short_of_time(sizes: Sizes) -> bool {
    let end = 8 * sizes.screen_rows() as i16;
    cfg!(target_arch = "m68k") && (end - 24..end).contains(&vdp::beam_line().into())
}

/// From the first to the last row that more sprites may reach than always fit.
#[inline(never)]
fn busy_lines(sizes: Sizes, chain: &[Entry]) -> Option<Range<i16>> {
    let mut tops = [0_u8; 64];
    for entry in chain {
        // SAFETY: no entry is below the view.
        unsafe { *tops.as_mut_ptr().offset(in_word(entry.y as u16 >> 3).into()) += 1 };
    }
    // In rows of 8 lines from the hardware's top.
    let rows = ORIGIN as usize / 8..(ORIGIN + sizes.far_corner().y) as usize / 8;
    let reach = usize::from(sizes.tallest_piece / 8);
    let mut near: u8 = tops[rows.start - reach..rows.start].iter().sum();
    let (mut first, mut last) = (None, 0);
    // A length that it knew would have the compiler write out every turn.
    for (row, (reaching, ending)) in
        rows.clone().zip(black_box(&tops[rows.clone()]).iter().zip(&tops[rows.start - reach..]))
    {
        near += reaching;
        if usize::from(near) > always_fit(sizes) {
            last = 8 * row as i16;
            first.get_or_insert(last);
        }
        near -= ending;
    }
    Some(first?..last + 8)
}

/// Whether the chain, as far as its last essential sprite, overloads the lines that those are on.
#[inline(always)]
fn endangers_essentials(sizes: Sizes, chain: &[Entry]) -> bool {
    let is_essential = |entry: &Entry| entry.size & ESSENTIAL != 0;
    let Some(last) = chain.iter().rposition(is_essential).filter(|&last| last >= always_fit(sizes)) else {
        return false;
    };
    let tops = chain[..=last].iter().filter(|entry| is_essential(entry)).map(|entry| entry.y);
    let (top, last_top) = tops.fold((i16::MAX, 0), |(top, last_top), y| (top.min(y), last_top.max(y)));
    overloads(
        sizes,
        &chain[..=last],
        top.max(ORIGIN)..(last_top + sizes.tallest_piece as i16).min(ORIGIN + sizes.far_corner().y),
    )
}

#[inline(always)]
fn always_fit(sizes: Sizes) -> usize {
    (sizes.screen_columns() / sizes.heaviest_piece.max(2)).into()
}

/// A count of the sprites near the lines clears most of them.
#[inline(always)]
fn overloads(sizes: Sizes, chain: &[Entry], lines: Range<i16>) -> bool {
    let highest = lines.start - (sizes.tallest_piece as i16 - 1);
    let mut near = chain.iter().filter(|entry| ((entry.y - highest) as u16) < (lines.end - highest) as u16);
    near.nth(always_fit(sizes)).is_some() && is_too_heavy(sizes, chain, lines)
}

#[inline(always)]
fn is_too_heavy(sizes: Sizes, chain: &[Entry], lines: Range<i16>) -> bool {
    heaviest_load(chain, lines) > sizes.screen_columns() as i16
}

/// A sprite takes its width in patterns, but at least two, since a line also holds no more than half that many.
#[inline(never)]
fn heaviest_load(chain: &[Entry], lines: Range<i16>) -> i16 {
    // There is room on both sides for the tallest sprite, so that none needs clipping.
    const MARGIN: u16 = 32;
    let top = in_word(lines.start as u16 - (MARGIN - 1));
    let span = (lines.end - lines.start).clamp(0, 8 * TALL_ROWS as i16) as u16 + MARGIN - 1;
    let mut room = [MaybeUninit::<i16>::uninit(); (8 * TALL_ROWS + 2 * MARGIN) as usize];
    let changes = &mut room[..usize::from(span + MARGIN)];
    // SAFETY: zeros are words. A loop would take three times as long.
    let changes = unsafe {
        changes.as_mut_ptr().write_bytes(0, changes.len());
        changes.assume_init_mut()
    };
    for entry in chain {
        let line = (entry.y - top) as u16;
        if line < span {
            let (load, height) = (i16::from((entry.size >> 2 & 3) + 1).max(2), 8 * (entry.size & 3) + 8);
            // SAFETY: the line is within the span, and the height within the margin.
            unsafe {
                let first = changes.as_mut_ptr().byte_offset(in_word(2 * line).into());
                *first += load;
                *first.byte_offset(in_word(2 * u16::from(height)).into()) -= load;
            }
        }
    }
    let (above, within) = changes[..span.into()].split_at(usize::from(MARGIN - 1));
    let mut load: i16 = above.iter().sum();
    within.iter().fold(0, |heaviest, change| {
        load += change;
        heaviest.max(load)
    })
}
