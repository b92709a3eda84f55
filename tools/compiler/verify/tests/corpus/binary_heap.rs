//! Dijkstra's shortest paths with `alloc`'s priority queue.

extern crate alloc;

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;
use core::hint::black_box;

pub fn check() -> u32 {
    let mut best = [u16::MAX; 47];
    let mut queue = BinaryHeap::from([Reverse((0u16, black_box(1usize)))]);
    while let Some(Reverse((cost, node))) = queue.pop() {
        if cost < best[node] {
            best[node] = cost;
            queue.extend(
                [(3, node * 2), (7, node + 1), (2, node * node + 5)].map(|(step, to)| Reverse((cost + step, to % 47))),
            );
        }
    }
    best.iter().fold(0, |hash: u32, &cost| hash.rotate_left(5) ^ u32::from(cost))
}
