//! Regroups bytes into sixes through a 24-bit value.

use core::hint::black_box;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub fn check() -> u32 {
    let mut hash = 0u32;
    for chunk in black_box(b"Sixteen bits are quite enough for most things.").chunks(3) {
        let mut group = [0; 4];
        group[1..=chunk.len()].copy_from_slice(chunk);
        for place in 0..=chunk.len() {
            let digit = DIGITS[(u32::from_be_bytes(group) >> (18 - 6 * place)) as usize & 63];
            hash = hash.wrapping_mul(131).wrapping_add(digit.into());
        }
    }
    hash
}
