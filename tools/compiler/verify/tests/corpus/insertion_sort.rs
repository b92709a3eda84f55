//! Indexing with bounds checks, on records of six bytes.

use core::hint::black_box;

pub fn check() -> u32 {
    let mut sprites: [(i16, u16, u8); 30] =
        black_box(core::array::from_fn(|i| ((i as i16).wrapping_mul(12_345), i as u16, i as u8 * 3)));
    for next in 1..sprites.len() {
        let (moving, mut at) = (sprites[next], next);
        while at > 0 && sprites[at - 1].0 > moving.0 {
            sprites[at] = sprites[at - 1];
            at -= 1;
        }
        sprites[at] = moving;
    }
    sprites.iter().fold(0, |hash: u32, &(_, id, tile)| hash.wrapping_mul(37) ^ u32::from(id + u16::from(tile)))
}
