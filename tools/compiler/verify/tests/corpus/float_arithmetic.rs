//! A pendulum in `f32`, and Newton's method in `f64`.

use core::hint::black_box;

pub fn check() -> u32 {
    let (mut angle, mut speed) = black_box((1.2f32, 0.0f32));
    for _ in 0..100 {
        speed -= (angle - angle * angle * angle / 6.0) * 0.05;
        angle = (angle + speed * 0.05) % 3.0;
    }
    let square = black_box(2.0f64) + f64::from(-angle);
    let root = (0..8).fold(1.0, |guess: f64, _| (guess + square / guess) / 2.0);
    angle.to_bits() ^ (root.to_bits() >> 16) as u32 ^ ((root % 0.3) as f32).to_bits().rotate_left(9)
}
