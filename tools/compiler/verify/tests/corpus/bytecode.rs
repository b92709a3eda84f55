//! An interpreter whose `match` becomes a jump table.

use core::hint::black_box;

pub fn check() -> u32 {
    let code: &[u8] = black_box(&[0, 40, 1, 2, 3, 0, 7, 4, 5, 6, 9, 10, 7, 8, 2, 11]);
    let (mut counter, mut a, mut b, mut at) = (0u8, 1i32, 3i32, 0);
    loop {
        let operation = code[at];
        at += 1;
        match operation {
            0 if counter == 0 => (counter, at) = (code[at], at + 1),
            0 => (b, at) = (b.wrapping_add(code[at].into()), at + 1),
            1 => a = a.wrapping_add(b),
            2 => (a, b) = (b, a),
            3 => a = a.wrapping_mul(b | 1),
            4 => a ^= b >> 3,
            5 => b = b.wrapping_neg(),
            6 => a = a.wrapping_shl(b as u32 & 3),
            7 => counter -= u8::from(counter > 1),
            8 => at = if counter > 1 { code[at].into() } else { at + 1 },
            9 => b = b.wrapping_sub(a / 7),
            10 => a = !a,
            _ => return (a ^ b) as u32,
        }
    }
}
