//! Saturating arithmetic, clamps and three-way comparisons.

use core::hint::black_box;

macro_rules! saturate {
    ($hash:ident, $($ty:ty),*) => {$(
        let values = black_box([0, 5, <$ty>::MAX, <$ty>::MAX - 3, <$ty>::MIN, <$ty>::MIN + 2, !4]);
        for a in values {
            for b in values {
                for value in [a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.clamp(3, 100), a.abs_diff(b) as $ty, a.midpoint(b)] {
                    $hash = $hash.wrapping_mul(9) ^ value as u32 ^ (value >> (<$ty>::BITS - 4)) as u32 ^ a.cmp(&b) as u32;
                }
            }
        }
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    saturate!(hash, u8, i8, u16, i16, u32, i32, u64, i64);
    hash
}
