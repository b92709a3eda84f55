//! `extern "C"` functions, with structs by value in and out.

use core::hint::black_box;

#[derive(Clone, Copy)]
#[repr(C)]
struct Span {
    start: u16,
    tag: u8,
    length: u64,
}

#[inline(never)]
extern "C" fn grow(mut span: Span, by: i8, scale: f32) -> Span {
    black_box(&mut span).start = span.start.wrapping_add_signed(by.into());
    Span { length: span.length * scale as u64, tag: span.tag + 1, ..span }
}

pub fn check() -> u32 {
    let first = black_box(Span { start: 3, tag: 9, length: 0x1_0000_0001 });
    let second = black_box(grow as extern "C" fn(Span, i8, f32) -> Span)(first, -7, 3.5);
    let third = grow(second, 100, 2.0);
    [first, second, third].iter().fold(0, |hash: u32, span| {
        hash.rotate_left(11) ^ u32::from(span.start) ^ u32::from(span.tag) << 16 ^ (span.length >> 31) as u32
    })
}
