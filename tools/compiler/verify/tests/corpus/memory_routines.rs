//! Copies, moves, fills and comparisons at every alignment, of many lengths.

use core::hint::black_box;

fn digest(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(hash, |hash, &byte| hash.rotate_left(1).wrapping_add(byte.into()))
}

pub fn check() -> u32 {
    let source: [u8; 90] = core::array::from_fn(|i| (i * 73 + 5) as u8);
    let mut hash = 0;
    for length in (0..14).chain([31, 32, 33, 35, 67, 80]) {
        for (from, to) in (0..4).flat_map(|from| (0..4).map(move |to| (from, to))) {
            let (from, to, length, mut buffer) = black_box((from, to, length, [0xEEu8; 90]));
            buffer[to..][..length].copy_from_slice(&source[from..][..length]);
            buffer[to + length / 2] ^= from as u8 * 0x50;
            hash = digest(hash, &buffer) ^ buffer[to..][..length].cmp(&source[from..][..length]) as u32;
            buffer.copy_within(from..from + length, to);
            hash = digest(hash, &buffer) ^ u32::from(buffer[..length] == source[..length]);
            buffer[to..][..length].fill(0x80 + from as u8);
            hash = digest(hash, &buffer);
        }
    }
    hash
}
