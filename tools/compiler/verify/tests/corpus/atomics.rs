//! Atomic loads, stores and fences.

use core::hint::black_box;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use core::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, compiler_fence, fence};

static READY: AtomicBool = AtomicBool::new(false);
static COUNT: AtomicU16 = AtomicU16::new(3);
static TOTAL: AtomicU32 = AtomicU32::new(0x10000);

pub fn check() -> u32 {
    while !READY.load(Acquire) {
        COUNT.store(COUNT.load(Relaxed) * 3, Relaxed);
        compiler_fence(SeqCst);
        TOTAL.store(TOTAL.load(SeqCst) + u32::from(COUNT.load(Relaxed)), SeqCst);
        fence(SeqCst);
        READY.store(COUNT.load(Relaxed) > black_box(9000), Release);
    }
    TOTAL.load(Relaxed)
}
