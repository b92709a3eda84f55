//! The middle of a long, which GCC would like to reach at an odd address.

use core::hint::black_box;

#[inline(never)]
fn pixel(position: &u32) -> u16 {
    (*position >> 8) as u16
}

#[inline(never)]
fn set_pixel(position: &mut u32, pixel: u16) {
    *position = *position & 0xFF00_00FF | u32::from(pixel) << 8;
}

#[inline(never)]
fn middle(value: &u64) -> u32 {
    (*value >> 8) as u32
}

pub fn check() -> u32 {
    let (mut position, wide) = black_box((0x1234_5678, 0x0102_0304_0506_0708));
    let before = black_box(pixel as fn(&u32) -> u16)(&position);
    black_box(set_pixel as fn(&mut u32, u16))(&mut position, !before);
    position ^ black_box(middle as fn(&u64) -> u32)(&wide)
}
