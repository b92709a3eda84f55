//! Overlapping copies, as a decompressor makes them.

use core::hint::black_box;

pub fn check() -> u32 {
    let (mut output, mut end) = ([0u8; 300], 5);
    output[..5].copy_from_slice(black_box(b"tiles"));
    for (distance, length) in black_box([(5, 5), (3, 17), (20, 9), (1, 30), (61, 60), (44, 101), (2, 3)]) {
        for _ in 0..length {
            output[end] = output[end - distance].wrapping_add((distance == 1).into());
            end += 1;
        }
        output.copy_within(1..end, 0);
        output.copy_within(..end / 2, 3);
    }
    output.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(33) ^ u32::from(byte))
}
