//! `RefCell`, `OnceCell` and shared ownership.

extern crate alloc;

use alloc::rc::Rc;
use core::cell::{OnceCell, RefCell};
use core::hint::black_box;

pub fn check() -> u32 {
    let (score, bonus) = (Rc::new(RefCell::new(black_box(5u32))), OnceCell::new());
    let weak = Rc::downgrade(&score);
    let holders = [score.clone(), score.clone(), score];
    for (holder, points) in black_box(&holders).iter().zip(1..) {
        let mut total = holder.borrow_mut();
        *total = *total * 7 + bonus.get_or_init(|| points * 100) + u32::from(holders[0].try_borrow().is_err());
    }
    let result = *holders[1].borrow() * weak.strong_count() as u32;
    drop(holders);
    result + u32::from(weak.upgrade().is_none())
}
