//! Closures that borrow, move, nest and are boxed.

extern crate alloc;

use alloc::boxed::Box;
use core::hint::black_box;

fn compose(f: impl Fn(u32) -> u32 + 'static, g: Box<dyn Fn(u32) -> u32>) -> Box<dyn Fn(u32) -> u32> {
    Box::new(move |x| g(f(x)))
}

#[inline(never)]
fn thrice(action: &mut dyn FnMut(u8)) {
    (1..=3).for_each(action)
}

pub fn check() -> u32 {
    let mut chain: Box<dyn Fn(u32) -> u32> = Box::new(|x| x);
    for step in 0..black_box(6u8) {
        let table = [step, 3, 200];
        chain = compose(move |x| x.rotate_left(step.into()) ^ u32::from(table[x as usize % 3]), chain);
    }
    let mut total = 0;
    thrice(&mut |n| total ^= chain(total + u32::from(n)) >> 4);
    let finish: Box<dyn FnOnce() -> u32> = Box::new(move || chain(total));
    black_box(finish)()
}
