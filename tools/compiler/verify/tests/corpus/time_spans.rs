//! `Duration`, which divides 64- and 128-bit numbers by constants.

use core::hint::black_box;
use core::time::Duration;

pub fn check() -> u32 {
    let frame = Duration::from_nanos(black_box(16_688_154));
    let run = frame * black_box(1_000_003) + Duration::from_millis(black_box(999));
    let parts = [
        run.as_secs() as u32,
        run.subsec_micros(),
        (run / black_box(7)).as_micros() as u32,
        (run.as_nanos() / frame.as_nanos()) as u32,
        run.as_secs_f32().to_bits(),
    ];
    parts.into_iter().fold(0, |hash, part| hash.rotate_left(9) ^ part)
}
