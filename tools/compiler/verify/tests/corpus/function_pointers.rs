//! Tables of functions in ROM, called through and returned.

use core::hint::black_box;

type Step = fn(u16) -> u16;

static STEPS: [(&str, Step); 4] =
    [("double", |x| x.wrapping_mul(2)), ("swap", u16::swap_bytes), ("root", u16::isqrt), ("not", |x| !x)];

#[inline(never)]
fn find(name: &str) -> Option<Step> {
    STEPS.iter().find(|(known, _)| *known == name).map(|&(_, step)| step)
}

pub fn check() -> u32 {
    black_box("not root double hop swap double not")
        .split(' ')
        .filter_map(find)
        .fold(0x1234, |value, step| value << 3 ^ u32::from(step(value as u16)))
}
