//! Long multiplication in base 10,000.

use core::hint::black_box;

pub fn check() -> u32 {
    let mut digits = [0u16; 40];
    digits[0] = 1;
    for factor in 2..=black_box(90u16) {
        let mut carry = 0;
        for digit in &mut digits {
            carry += u32::from(*digit) * u32::from(factor);
            (*digit, carry) = ((carry % 10_000) as u16, carry / 10_000);
        }
    }
    digits.iter().fold(0, |hash: u32, &digit| hash.wrapping_mul(10_007).wrapping_add(digit.into()))
}
