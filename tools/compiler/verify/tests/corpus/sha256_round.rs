//! The SHA-256 schedule and rounds: rotations under register pressure.

use core::hint::black_box;

pub fn check() -> u32 {
    let mut schedule: [u32; 64] = black_box(core::array::from_fn(|i| (i as u32).wrapping_mul(0x9E37_79B9)));
    for i in 16..64 {
        let (x, y) = (schedule[i - 15], schedule[i - 2]);
        let terms = [
            schedule[i - 16],
            schedule[i - 7],
            x.rotate_right(7) ^ x.rotate_right(18) ^ x >> 3,
            y.rotate_right(17) ^ y.rotate_right(19) ^ y >> 10,
        ];
        schedule[i] = terms.into_iter().fold(0, u32::wrapping_add);
    }
    let state = schedule.iter().fold([1u32, 2, 3, 4, 5, 6, 7, 8], |[a, b, c, d, e, f, g, h], &word| {
        let first = [h, word, e.rotate_right(6) ^ e.rotate_right(11) ^ e.rotate_right(25), e & f ^ !e & g]
            .into_iter()
            .fold(0, u32::wrapping_add);
        let second = (a.rotate_right(2) ^ a.rotate_right(13) ^ a.rotate_right(22)).wrapping_add(a & b ^ a & c ^ b & c);
        [first.wrapping_add(second), a, b, c, d.wrapping_add(first), e, f, g]
    });
    state.into_iter().fold(0, u32::wrapping_add)
}
