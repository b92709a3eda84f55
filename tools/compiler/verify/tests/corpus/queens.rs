//! Backtracking recursion over bit masks.

use core::hint::black_box;

fn place(columns: u8, rising: u16, falling: u16, all: u8) -> u32 {
    let mut free = all & !(columns | rising as u8 | falling as u8);
    let mut ways = u32::from(columns == all);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        ways += place(columns | queen, (rising | u16::from(queen)) << 1, (falling | u16::from(queen)) >> 1, all);
    }
    ways
}

pub fn check() -> u32 {
    place(0, 0, 0, black_box(0xFF))
}
