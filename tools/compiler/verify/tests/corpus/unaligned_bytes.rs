//! Integers read from and written to byte buffers at every offset.

use core::hint::black_box;

pub fn check() -> u32 {
    let mut bytes: [u8; 44] = black_box(core::array::from_fn(|i| (i * 29 + 1) as u8));
    for at in 0..black_box(9) {
        let word = u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        let long = u32::from_le_bytes(*bytes[at + 2..].first_chunk().unwrap());
        let double = u64::from_be_bytes(*bytes[at + 5..].first_chunk().unwrap());
        let quad = u128::from_le_bytes(*bytes[at + 1..].first_chunk().unwrap());
        bytes[at + 20..][..16].copy_from_slice(&(quad ^ u128::from(double)).to_be_bytes());
        bytes[at + 3..][..4].copy_from_slice(&long.wrapping_add(word.into()).to_be_bytes());
        (bytes[at], bytes[at + 1]) = (1, 2);
    }
    bytes.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(33) ^ u32::from(byte))
}
