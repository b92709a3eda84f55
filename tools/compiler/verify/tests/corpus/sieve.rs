//! Primes in a bit set.

use core::hint::black_box;

pub fn check() -> u32 {
    let (mut crossed, limit) = ([0u16; 125], black_box(2000));
    let mut sum = 0;
    for n in 2..limit {
        if crossed[n / 16] & 1 << (n % 16) == 0 {
            sum += n as u32;
            (n * n..limit).step_by(n).for_each(|multiple| crossed[multiple / 16] |= 1 << (multiple % 16));
        }
    }
    sum
}
