//! Tables that a word indexes, either side of the 32 KiB that a signed word can span.

use core::hint::black_box;

const fn squares<const N: usize>() -> [u32; N] {
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        table[index] = (index * index) as u32;
        index += 1;
    }
    table
}

static NEAR: [u32; 8191] = squares();
static FAR: [u32; 8200] = squares();

pub fn check() -> u32 {
    [0_u16, 1, 4096, 8190, 8191, 8192, 8199, 0x8000, 0xFFFF].into_iter().fold(0, |hash: u32, index| {
        let (near, far) = (NEAR.get(usize::from(black_box(index))), FAR.get(usize::from(black_box(index))));
        hash.rotate_left(3) ^ near.map_or(7, |near| *near) ^ far.map_or(9, |far| far << 1)
    })
}
