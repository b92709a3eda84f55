//! Miller-Rabin, with products twice as wide as their factors.

use core::hint::black_box;

fn power(base: u32, exponent: u32, modulus: u32) -> u32 {
    let times = |a: u32, b: u32| (u64::from(a) * u64::from(b) % u64::from(modulus)) as u32;
    (0..32).rev().fold(1, |result, bit| {
        let square = times(result, result);
        if exponent >> bit & 1 == 1 { times(square, base) } else { square }
    })
}

fn is_probably_prime(n: u32) -> bool {
    let twos = (n - 1).trailing_zeros();
    power(2, (n - 1) >> twos, n) == 1 || (1..=twos).any(|halvings| power(2, (n - 1) >> halvings, n) == n - 1)
}

pub fn check() -> u32 {
    (black_box(4_294_967_231)..=u32::MAX)
        .step_by(2)
        .fold(1, |bits: u32, n| bits.rotate_left(1) ^ u32::from(is_probably_prime(n)))
}
