//! Lengths past the 16 bits that `dbra` counts.

extern crate alloc;

use core::hint::black_box;

pub fn check() -> u32 {
    let length = black_box(530_001);
    let mut bytes = alloc::vec![black_box(7u8); length];
    (0..length).step_by(4099).for_each(|at| bytes[at] = (at >> 8) as u8);
    bytes.copy_within(..length - 1, 1);
    bytes.copy_within(6.., 2);
    let marks =
        (0..length).step_by(4099).skip(1).fold(0, |hash: u32, at| hash.rotate_left(3) ^ u32::from(bytes[at - 3]));
    bytes[..140_000].fill(1);
    bytes[139_999] = 2;
    marks ^ bytes[..70_000].cmp(&bytes[70_000..140_000]) as u32 ^ u32::from(bytes[length - 1]) << 8
}
