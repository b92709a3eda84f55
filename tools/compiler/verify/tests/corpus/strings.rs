//! Growing, searching and rewriting `String`s.

extern crate alloc;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut text = String::from(black_box("  the bridge is out; the ferry is late, and the road is long  "));
    text.insert_str(6, &black_box(-42).to_string());
    let words: Vec<_> = text.trim().split_whitespace().rev().map(str::to_ascii_uppercase).collect();
    let joined = words.join("_").replace("IS", "was").repeat(2);
    let places =
        joined.find("FERRY").unwrap_or(0) + joined.rfind(';').unwrap_or(0) * 100 + joined.matches("THE").count();
    joined.bytes().fold(places as u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte))
}
