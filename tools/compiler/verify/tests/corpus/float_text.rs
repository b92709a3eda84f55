//! Floats printed and parsed.

use core::fmt::Write;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut text = heapless::String::<160>::new();
    let (small, large) = black_box((0.1f32, -6.022_140_76e23f64));
    write!(text, "{small} {small:.9} {large:e} {:?}", large / 7e20).unwrap();
    let parsed =
        text.split(' ').fold(0, |hash: u64, word| hash.rotate_left(9) ^ word.parse::<f64>().unwrap().to_bits());
    text.bytes().fold((parsed ^ parsed >> 32) as u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte))
}
