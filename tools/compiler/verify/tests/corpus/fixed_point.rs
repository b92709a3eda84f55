//! 16.16 products and quotients through 64 bits, and 8.8 through 32.

use core::hint::black_box;

pub fn check() -> u32 {
    let values = black_box([0x1_8000, -0x2_4000, 0x7FFF_FFFF, i32::MIN, 0x0123, -1, 0x64_0001]);
    let mut hash = 0u32;
    for a in values {
        for b in values {
            let product = (i64::from(a) * i64::from(b)) >> 16;
            let quotient = (i64::from(a) << 16) / i64::from(b);
            let high = (u64::from(a as u32) * u64::from(b as u32)) >> 32;
            let small = (i32::from(a as i16) * (b >> 16)) >> 8;
            hash = hash.rotate_left(7) ^ (product ^ quotient) as u32 ^ high as u32 ^ small as u32;
        }
    }
    hash
}
