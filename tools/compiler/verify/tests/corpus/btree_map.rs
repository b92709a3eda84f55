//! Ordered maps, with removal and ranges.

extern crate alloc;

use alloc::collections::BTreeMap;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut counts = BTreeMap::new();
    for i in 0..black_box(200u16) {
        *counts.entry((i.wrapping_mul(40_503) >> 9) as u8).or_insert(0u32) += u32::from(i);
    }
    for key in (0..128).step_by(3) {
        counts.remove(&key);
    }
    counts
        .range(10..100)
        .rev()
        .fold(counts.len() as u32, |hash, (&key, count)| hash.rotate_left(7) ^ count ^ u32::from(key))
}
