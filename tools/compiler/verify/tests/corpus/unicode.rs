//! UTF-8 checked, decoded, re-encoded and changed in case.

use core::hint::black_box;

pub fn check() -> u32 {
    let text = black_box("Straße, ÉCLAIR, ゲーム, 🎮 and a long enough tail of plain letters");
    let changed = text.chars().rev().flat_map(char::to_uppercase).filter(|letter| !letter.is_whitespace());
    let hash = changed.fold(text.chars().count() as u32, |hash, letter| hash.rotate_left(5) ^ u32::from(letter));
    let hash = text.encode_utf16().fold(hash, |hash, unit| hash.rotate_left(3) ^ u32::from(unit));
    (0..30).fold(hash, |hash, cut| {
        hash.wrapping_mul(3) ^ str::from_utf8(&text.as_bytes()[cut..]).map_or(0, |rest| rest.len() as u32)
    })
}
