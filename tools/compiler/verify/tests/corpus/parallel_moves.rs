//! Loop variables that trade places, so each must be read before any is written.

use core::hint::black_box;

pub fn check() -> u32 {
    let (mut a, mut b, mut c, mut d) = black_box((1u32, 20u32, 300u32, 4000u32));
    let mut last = 0;
    for turn in 0..black_box(23) {
        last = a;
        (a, b, c, d) = if turn % 3 == 0 { (b, a, d, c) } else { (d, a, b, c.wrapping_add(turn)) };
    }
    a ^ b << 4 ^ c << 9 ^ d << 15 ^ last << 20
}
