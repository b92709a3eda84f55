//! Over-aligned locals and statics really are aligned.

use core::hint::black_box;

#[repr(align(64))]
struct Line([u8; 3]);

static SHARED: Line = Line([1, 2, 3]);

#[inline(never)]
fn misalignment(depth: u32) -> u32 {
    let (odd, line, long) = ([depth as u8; 5], Line([4, 5, 6]), 7u64);
    black_box(&odd);
    let here = black_box(&raw const line).addr() % 64 + black_box(&raw const long).addr() % align_of::<u64>();
    here as u32 + u32::from(line.0[1]) + if depth == 0 { 0 } else { black_box(misalignment(depth - 1)) }
}

pub fn check() -> u32 {
    misalignment(black_box(9)) + (black_box(&raw const SHARED).addr() % 64) as u32 * 1000 + u32::from(SHARED.0[2])
}
