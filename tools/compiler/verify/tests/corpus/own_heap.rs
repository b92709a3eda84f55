//! An `embedded-alloc` heap of its own, fragmented and refilled.

use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;
use core::mem::MaybeUninit;

pub fn check() -> u32 {
    let mut memory = [MaybeUninit::<u64>::uninit(); 400];
    let heap = embedded_alloc::LlffHeap::empty();
    let layout = |slot: usize| Layout::from_size_align(9 + slot * 11, 1 << (slot % 5)).unwrap();
    let (mut blocks, mut hash) = ([core::ptr::null_mut::<u8>(); 8], 0u32);
    // SAFETY: the memory outlives the heap, and each block is used within its layout and freed once.
    unsafe {
        heap.init(memory.as_mut_ptr().expose_provenance(), size_of_val(&memory));
        for turn in 0..black_box(50) {
            let slot = turn * 5 % 8;
            if !blocks[slot].is_null() {
                hash = hash.rotate_left(3) ^ u32::from(*blocks[slot].add(layout(slot).size() - 1));
                heap.dealloc(blocks[slot], layout(slot));
            }
            blocks[slot] = heap.alloc(layout(slot));
            assert!(!blocks[slot].is_null() && blocks[slot].addr() % layout(slot).align() == 0);
            blocks[slot].write_bytes(turn as u8, layout(slot).size());
        }
    }
    hash
}
