//! Quotients and remainders of every sign, up to 64 bits.

use core::hint::black_box;

macro_rules! divide {
    ($hash:ident, $($ty:ty),*) => {$(
        let values = black_box([1, 3, 10, 127, <$ty>::MAX, <$ty>::MAX / 3, <$ty>::MAX.isqrt(), <$ty>::MIN, !0, !6, 0]);
        for a in values {
            for b in values {
                for value in [a.checked_div(b), a.checked_rem(b), a.checked_rem_euclid(b), Some(a / 10), Some(a % 7), Some(a / 16)] {
                    $hash = $hash.rotate_left(3).wrapping_add(value.map_or(9, |value| value as u32 ^ (value >> (<$ty>::BITS / 2)) as u32));
                }
            }
        }
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    divide!(hash, u8, i8, u16, i16, u32, i32, u64, i64);
    hash
}
