//! Nested critical sections around shared statics.

use core::cell::{Cell, RefCell};
use core::hint::black_box;

use critical_section::Mutex;

static TICKS: Mutex<Cell<u16>> = Mutex::new(Cell::new(40));
static RECENT: Mutex<RefCell<[u16; 4]>> = Mutex::new(RefCell::new([0; 4]));

#[inline(never)]
fn tick() -> u16 {
    critical_section::with(|section| TICKS.borrow(section).replace(TICKS.borrow(section).get() + 7))
}

pub fn check() -> u32 {
    for slot in 0..black_box(10) {
        critical_section::with(|section| RECENT.borrow_ref_mut(section)[slot % 4] += tick());
    }
    critical_section::with(|section| {
        RECENT.borrow_ref(section).iter().fold(0, |hash, &ticks| hash << 7 ^ u32::from(ticks))
    })
}
