//! 128-bit products, quotients, shifts and comparisons.

use core::hint::black_box;

pub fn check() -> u32 {
    let values =
        black_box([1, -3, 1 << 64, i128::MAX, i128::MIN + 5, 0x0123_4567_89AB_CDEF_0011_2233, -0x7777_0000_0001]);
    let mut hash = 0u128;
    for (a, count) in values.into_iter().zip([0u32, 1, 31, 32, 64, 97, 127]) {
        for b in values {
            let (unsigned, count) = (a as u128, black_box(count));
            let (low, high) = unsigned.carrying_mul(b as u128, hash);
            hash = hash.rotate_left(count + 1)
                ^ low
                ^ high
                ^ (unsigned / b as u128)
                ^ (unsigned % b as u128)
                ^ (unsigned >> count);
            hash = hash.wrapping_add_signed(
                (a / b) ^ (a % b) ^ (b >> count) ^ (b << count) ^ a.min(b) ^ b.saturating_sub(a).wrapping_abs(),
            );
            hash ^= match b {
                1 => 5,
                -3 => 60,
                i128::MAX => 700,
                _ => 8000,
            };
        }
    }
    (hash ^ hash >> 32 ^ hash >> 64 ^ hash >> 96) as u32
}
