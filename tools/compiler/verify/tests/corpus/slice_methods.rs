//! Searching, rotating, splitting and matching slices.

use core::hint::black_box;

fn shape(values: &[u16]) -> u32 {
    match values {
        [] => 1,
        [only] => u32::from(*only),
        [first, middle @ .., last] => shape(middle) * 3 + u32::from(first ^ last),
    }
}

pub fn check() -> u32 {
    let mut values: [u16; 37] = black_box(core::array::from_fn(|i| (i * i) as u16));
    let found = [values.binary_search(&400), values.binary_search(&401)]
        .map(|place| place.unwrap_or_else(|place| place * 2) as u32);
    values.rotate_right(black_box(11));
    values[5..30].reverse();
    let (front, back) = values.split_at_mut(9);
    front.swap_with_slice(&mut back[19..]);
    values.split(|value| value % 5 == 0).fold(found[0] + found[1] * 64, |hash, part| hash.rotate_left(5) ^ shape(part))
}
