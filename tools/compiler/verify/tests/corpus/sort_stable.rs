//! `alloc`'s merge sort keeps equal keys in order.

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut entries: Vec<(u8, u16)> =
        (0..black_box(150u16)).map(|i| ((i.wrapping_mul(31_421) >> 12) as u8, i)).collect();
    entries.sort_by_key(|&(layer, _)| core::cmp::Reverse(layer));
    entries.iter().fold(0, |hash: u32, &(_, id)| hash.wrapping_mul(31) ^ u32::from(id))
}
