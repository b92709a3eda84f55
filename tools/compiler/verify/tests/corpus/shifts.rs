//! Every count of shift and rotation, up to 64 bits.

use core::hint::black_box;

macro_rules! shift {
    ($hash:ident, $($ty:ty),*) => {$(
        for count in 0..black_box(<$ty>::BITS) {
            let x = black_box(0x9E37_79B9_FF4A_FC95_u64 as $ty);
            for value in [x << count, x >> count, x.rotate_left(count), x.rotate_right(count), x.unbounded_shr(count * 2)] {
                $hash = $hash.wrapping_mul(3) ^ value as u32 ^ (value >> (<$ty>::BITS / 2)) as u32;
            }
        }
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    shift!(hash, u8, i8, u16, i16, u32, i32, u64, i64);
    hash
}
