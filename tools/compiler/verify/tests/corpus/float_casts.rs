//! Conversions that round and saturate.

use core::hint::black_box;

macro_rules! there_and_back {
    ($hash:ident, $float:expr, $($ty:ty),*) => {$(
        let (from_double, from_single) = (black_box($float as $ty), black_box($float as f32 as $ty));
        $hash = $hash.rotate_left(5) ^ (from_double as f32).to_bits() ^ ((from_single as f64).to_bits() >> 29) as u32 ^ from_double as u32;
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    for float in
        black_box([0.0, -0.9, 1.5, -129.0, 255.9, 7e4, -3e9, 1.234e15, -2e30, 1e300, f64::NAN, f64::NEG_INFINITY])
    {
        there_and_back!(hash, float, u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);
    }
    hash
}
