//! Neighbours counted on a torus of booleans.

use core::hint::black_box;

const SIZE: usize = 11;

pub fn check() -> u32 {
    let mut grid = [[false; SIZE]; SIZE];
    for (x, y) in black_box([(5, 4), (6, 4), (4, 5), (5, 5), (5, 6)]) {
        grid[y][x] = true;
    }
    for _ in 0..9 {
        grid = core::array::from_fn(|y| {
            core::array::from_fn(|x| {
                let around =
                    (0..9).filter(|n| grid[(y + n / 3 + SIZE - 1) % SIZE][(x + n % 3 + SIZE - 1) % SIZE]).count();
                around == 3 || (around == 4 && grid[y][x])
            })
        });
    }
    grid.as_flattened().iter().fold(0, |hash: u32, &cell| hash.wrapping_mul(7) ^ u32::from(cell))
}
