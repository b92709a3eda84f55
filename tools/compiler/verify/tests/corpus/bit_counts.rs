//! Counting and reversing bits at every width.

use core::hint::black_box;

macro_rules! counts {
    ($hash:ident, $seed:expr, $($ty:ty),*) => {$(
        let x = black_box($seed as $ty);
        for count in [x.count_ones(), x.leading_zeros(), x.trailing_zeros(), x.leading_ones(), x.checked_ilog2().unwrap_or(99)] {
            $hash = $hash.wrapping_mul(33) ^ count;
        }
        $hash ^= (x.reverse_bits() % 251) as u32 + ((x.swap_bytes() % 241) as u32) * 256;
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    for shift in (0..128).step_by(9) {
        for seed in [0, u128::MAX >> shift, 0x1D_u128 << shift] {
            counts!(hash, seed, u8, u16, u32, u64, u128);
        }
    }
    hash
}
