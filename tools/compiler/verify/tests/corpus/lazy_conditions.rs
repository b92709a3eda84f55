//! Conditions of several parts, whose loads must see memory as it was, however late they are made.

use core::hint::black_box;

#[inline(never)]
fn was_inside(edges: &mut [i16; 4], [x, y]: [i16; 2]) -> bool {
    let [left, top, right, bottom] = *edges;
    let is_across = (left <= x) & (x < right);
    edges[1] = y;
    edges.swap(black_box(0), black_box(3));
    is_across & (top <= y.wrapping_add(2)) & (y.wrapping_sub(bottom) < 0)
}

pub fn check() -> u32 {
    let points = (-3..12).flat_map(|x| (-3..12).map(move |y| [x, y]));
    points.fold(0, |hash: u32, point| {
        let mut edges = black_box([0, 4, 9, 8]);
        let answers = [was_inside(&mut edges, point), was_inside(&mut edges, point)];
        hash.wrapping_mul(5).wrapping_add(u32::from(answers[0]) + 2 * u32::from(answers[1]))
    })
}
