//! `asm!` with every kind of operand, against plain Rust on the host.

#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

use core::hint::black_box;

#[cfg(target_arch = "m68k")]
fn work(mut value: u32, words: &[u16; 4]) -> u32 {
    static BIAS: u32 = 77;
    let (sum, bias): (u16, u32);
    // SAFETY: these read only `words` and `BIAS`, and name every register that they change.
    unsafe {
        core::arch::asm!("swap {0}", "addq.l #{1},{0}", inout(reg_data) value, const 5, options(pure, nomem));
        core::arch::asm!(
            "moveq #0,{sum}", "moveq #3,%d2", "2: add.w ({words})+,{sum}", "dbra %d2,2b",
            sum = out(reg_data) sum, words = inout(reg_addr) words.as_ptr() => _, out("d2") _,
        );
        core::arch::asm!("move.l {0},%d1", "eor.l %d1,%d0", sym BIAS, inout("d0") value => bias, out("d1") _);
    }
    bias.wrapping_add(sum.into())
}

#[cfg(not(target_arch = "m68k"))]
fn work(value: u32, words: &[u16; 4]) -> u32 {
    (value.rotate_left(16).wrapping_add(5) ^ 77).wrapping_add(words.iter().sum::<u16>().into())
}

pub fn check() -> u32 {
    work(black_box(0x1234_ABCD), black_box(&[1, 20, 300, 4000]))
}
