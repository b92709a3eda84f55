//! SipHash through the `Hasher` trait: 64-bit rotations and unaligned input.

use core::hint::black_box;

#[expect(deprecated)]
pub fn check() -> u32 {
    use core::hash::{Hasher, SipHasher};
    let text = black_box(b"the quick onyx goblin jumps over the lazy dwarf");
    let mut hasher = SipHasher::new_with_keys(black_box(1), 2);
    (0..9).for_each(|start| hasher.write(&text[start..start * 4 + 3]));
    (hasher.finish() >> 17) as u32
}
