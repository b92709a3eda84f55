//! Destructors run in order on every way out of a scope.

use core::cell::Cell;
use core::hint::black_box;

struct Noisy<'a>(u32, &'a Cell<u32>);

impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.1.set(self.1.get().wrapping_mul(11).wrapping_add(self.0));
    }
}

fn scope(way: u8, trace: &Cell<u32>) -> Option<Noisy<'_>> {
    let first = Noisy(1, trace);
    let mut pair = (Noisy(2, trace), Some(Noisy(3, trace)));
    if way == 0 {
        drop(first);
        return pair.1.take();
    }
    way.checked_sub(2)?;
    pair.0 = Noisy(4, trace);
    if way == 2 {
        core::mem::forget(pair);
    }
    Some(first)
}

pub fn check() -> u32 {
    let trace = Cell::new(0);
    (0..4).for_each(|way| drop(scope(black_box(way), &trace)));
    trace.get()
}
