//! Widened 8- and 16-bit operands at their extremes, where one instruction must do.

use core::hint::black_box;

pub fn check() -> u32 {
    let values = black_box([0u16, 1, 7, 0x7F, 0x80, 0x7FFF, 0x8000, 0xFFFF]);
    let mut hash = 0u32;
    for a in values {
        for b in values {
            let (ua, ub, sa, sb) = (u32::from(a), u32::from(b), i32::from(a as i16), i32::from(b as i16));
            let unsigned = [
                ua * ub,
                ua * 52,
                ua * 40_503,
                hash.wrapping_mul(ub),
                ua.checked_div(ub).unwrap_or(1),
                ua % (ub | 1),
                hash / (ub | 1),
            ];
            let signed = [
                sa * sb,
                sa * -300,
                sa * i32::from(b),
                sa * i32::from(b as i8),
                sa.checked_div(sb).unwrap_or(1),
                (sa >> 1) % (sb | 1),
                sa / -7,
            ];
            hash = unsigned
                .into_iter()
                .chain(signed.map(i32::cast_unsigned))
                .fold(hash, |hash, value| hash.rotate_left(5).wrapping_add(value));
        }
    }
    hash
}
