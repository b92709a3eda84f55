//! Breadth-first search with a `VecDeque` over a grid of text.

extern crate alloc;

use alloc::collections::VecDeque;
use core::hint::black_box;

const MAZE: [&[u8; 11]; 6] =
    [b"###########", b"#   #     #", b"# # # ### #", b"# #   # # #", b"#  ## #   #", b"###########"];

pub fn check() -> u32 {
    let mut distances = [[None::<u8>; 11]; 6];
    let mut queue = VecDeque::from([(black_box(1), 1, 0)]);
    while let Some((x, y, distance)) = queue.pop_front() {
        if MAZE[y][x] == b' ' && distances[y][x].is_none() {
            distances[y][x] = Some(distance);
            queue.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|(x, y)| (x, y, distance + 1)));
        }
    }
    distances.as_flattened().iter().flatten().fold(0, |hash: u32, &distance| hash.rotate_left(3) ^ u32::from(distance))
}
