//! 64-bit shifts, adds and comparisons in a data-dependent loop.

use core::hint::black_box;

pub fn check() -> u32 {
    let (mut steps, mut highest) = (0u32, 0u64);
    for mut n in black_box([27u64, 77_031, 8_400_511, 63_728_127]) {
        while n != 1 {
            n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
            (steps, highest) = (steps + 1, highest.max(n));
        }
    }
    steps ^ (highest >> 12) as u32
}
