//! `Vec`, `Deque` and `BinaryHeap` filled to their limits.

use core::hint::black_box;

use heapless::binary_heap::Min;
use heapless::{BinaryHeap, Deque, Vec};

pub fn check() -> u32 {
    let (mut pool, mut queue, mut wires) =
        (Vec::<(u8, i32), 7>::new(), Deque::<u16, 5>::new(), BinaryHeap::<i16, Min, 9>::new());
    let mut hash = 0u32;
    for i in 0..black_box(70u16) {
        if pool.push((i as u8, -i32::from(i))).is_err() {
            hash ^= pool.swap_remove(usize::from(i % 7)).1 as u32;
            pool.retain(|&(id, _)| id % 4 != 1);
        }
        if queue.push_back(i * 3).is_err() {
            hash ^= u32::from(queue.pop_front().unwrap() + queue.pop_back().unwrap());
        }
        if wires.push((i as i16).wrapping_mul(9973)).is_err() {
            hash ^= wires.pop().unwrap() as u32;
        }
        hash = hash.rotate_left(3);
    }
    hash
}
