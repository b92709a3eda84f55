//! Widths, fills, signs and bases.

extern crate alloc;

use core::hint::black_box;

pub fn check() -> u32 {
    let (byte, word, long, huge, width) = black_box((-7i8, 0xBEEFu16, i64::MIN, u128::MAX / 3, 9));
    let text = alloc::format!(
        "{byte:+05}|{word:#06x}|{word:#b}|{long}|{long:o}|{huge}|{huge:X}|{word:*^width$}|{:>6.2}|{word:e}",
        "héllo"
    );
    text.bytes().fold(text.len() as u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte))
}
