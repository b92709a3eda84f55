//! Rectangles tested pair by pair.

use core::hint::black_box;

#[derive(Clone, Copy)]
struct Rect {
    x: i16,
    y: i16,
    width: u8,
    height: u8,
}

impl Rect {
    fn overlaps(self, other: Self) -> bool {
        self.x < other.x + i16::from(other.width)
            && other.x < self.x + i16::from(self.width)
            && self.y < other.y + i16::from(other.height)
            && other.y < self.y + i16::from(self.height)
    }
}

pub fn check() -> u32 {
    let rects: [Rect; 24] = black_box(core::array::from_fn(|i| Rect {
        x: (i * 37 % 101) as i16 - 50,
        y: (i * 53 % 67) as i16 - 30,
        width: 8 + i as u8,
        height: 30 - i as u8,
    }));
    let pairs = rects.iter().enumerate().flat_map(|(i, a)| rects[..i].iter().map(move |b| a.overlaps(*b)));
    pairs.fold(1, |hash: u32, hit| hash.wrapping_mul(3).wrapping_add(hit.into()))
}
