//! `core`'s quicksort and selection.

use core::hint::black_box;

pub fn check() -> u32 {
    let mut values: [i32; 140] = black_box(core::array::from_fn(|i| (i as i32).wrapping_mul(0x3C6E_F35F) >> 7));
    let median = *values.clone().select_nth_unstable(70).1;
    values.sort_unstable();
    values.iter().fold(median as u32, |hash, &value| hash.rotate_left(3) ^ value as u32)
}
