//! Matches on scattered values, ranges, 64-bit keys and strings.

use core::hint::black_box;

#[inline(never)]
fn score(key: i64, name: &str) -> u32 {
    let by_key = match key {
        i64::MIN => 1,
        -70_000 => 2,
        -1 => 3,
        0..=9 => 4,
        1000 | 2000 | 4000 => 5,
        0x1_0000_0000 => 6,
        _ => 7,
    };
    let by_byte = match key as i8 {
        -128..=-100 => 11,
        -1 => 23,
        0 => 5,
        1 => 19,
        2 => 2,
        3 => 31,
        5 => 8,
        _ => 0,
    };
    by_key
        + by_byte * 8
        + match name {
            "up" => 256,
            "down" => 512,
            "start" => 768,
            "" => 1024,
            _ => 0,
        }
}

pub fn check() -> u32 {
    let keys = black_box([i64::MIN, -70_000, -1, 3, 5, 2000, 0x1_0000_0000, 0x1_0000_0001, 130]);
    keys.into_iter()
        .zip(black_box(["up", "dawn", "start", "", "down"]).into_iter().cycle())
        .fold(0, |hash, (key, name)| hash.rotate_left(7) ^ score(key, name))
}
