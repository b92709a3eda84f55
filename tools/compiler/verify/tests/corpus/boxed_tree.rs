//! A recursive type on the heap, built, walked and dropped.

extern crate alloc;

use alloc::boxed::Box;
use core::hint::black_box;

struct Node {
    key: i16,
    children: [Option<Box<Node>>; 2],
}

fn insert(slot: &mut Option<Box<Node>>, key: i16) {
    match slot {
        Some(node) => insert(&mut node.children[usize::from(key > node.key)], key),
        None => *slot = Some(Box::new(Node { key, children: [None, None] })),
    }
}

fn walk(slot: &Option<Box<Node>>, hash: u32) -> u32 {
    slot.as_ref().map_or(hash.rotate_left(1), |node| {
        walk(&node.children[1], walk(&node.children[0], hash).wrapping_mul(17) ^ node.key as u32)
    })
}

pub fn check() -> u32 {
    let mut root = None;
    (0..black_box(60i16)).for_each(|i| insert(&mut root, i.wrapping_mul(25_173)));
    walk(&root, 1)
}
