//! `Vec` grown, drained, spliced and nested.

extern crate alloc;

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut rows: Vec<Vec<u16>> = vec![vec![0; 3]; black_box(5)];
    for value in 0..black_box(120u16) {
        rows[usize::from(value * 7 % 5)].push(value / 3);
    }
    let mut all = rows.concat();
    all.dedup();
    all.retain(|value| value % 7 != 2);
    let moved: Vec<_> = all.drain(10..25).rev().collect();
    all.splice(3..5, moved);
    all.insert(1, 999);
    all.shrink_to_fit();
    all.into_iter().fold(0, |hash: u32, value| hash.wrapping_mul(29) ^ u32::from(value))
}
