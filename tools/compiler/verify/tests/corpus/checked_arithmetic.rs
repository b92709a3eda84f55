//! Overflow flags at the edges of every integer type.

use core::hint::black_box;

macro_rules! edges {
    ($hash:ident, $($ty:ty),*) => {$(
        let values = black_box([0, 1, 2, 11, <$ty>::MAX, <$ty>::MAX / 2 + 1, <$ty>::MAX.isqrt() + 1, <$ty>::MIN, !0]);
        for a in values {
            for b in values {
                for (value, overflowed) in [a.overflowing_add(b), a.overflowing_sub(b), a.overflowing_mul(b)] {
                    $hash = $hash.wrapping_mul(5) ^ value as u32 ^ (value >> (<$ty>::BITS - 8)) as u32 ^ u32::from(overflowed) << 9;
                }
            }
        }
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    edges!(hash, u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);
    hash
}
