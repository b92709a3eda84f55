//! Every scenario in one program, so that the tests build once. The replay holds the name of the
//! one to run, a character to a word. A scenario that returns finishes with its result as the state.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

extern crate alloc;

mod faults;
mod hardware;
mod runtime;
mod twins;

use m68k_rt::report;
use telson_megadrive::boot;

#[m68k_rt::entry]
fn main() -> ! {
    let mut name = [0; 32];
    let words = telson_hal_shared::replay().unwrap_or_default();
    for (byte, &word) in name.iter_mut().zip(words) {
        *byte = word as u8;
    }
    let state = match name.split(|&byte| byte == 0).next().unwrap_or_default() {
        b"statics" => runtime::statics(),
        b"critical sections" => runtime::critical_sections(),
        b"interrupts" => runtime::interrupts(),
        b"heap" => runtime::heap(),
        b"log" => runtime::log(),
        b"panic" => faults::panic(),
        b"late panic" => faults::late_panic(),
        b"long panic" => faults::long_panic(),
        b"out of memory" => faults::out_of_memory(),
        b"odd read" => faults::odd_read(),
        b"odd write" => faults::odd_write(),
        b"illegal instruction" => faults::illegal_instruction(),
        b"division by zero" => faults::division_by_zero(),
        b"unhandled trap" => faults::unhandled_trap(),
        b"endless recursion" => faults::endless_recursion(),
        b"panic in a panic" => faults::panic_in_a_panic(),
        b"fault in a panic" => faults::fault_in_a_panic(),
        b"panic in a log" => faults::panic_in_a_log(),
        b"masked loop" => faults::masked_loop(),
        b"narrow picture" => hardware::picture(256),
        b"wide picture" => hardware::picture(320),
        b"pads" => hardware::pads(),
        b"commands" => hardware::commands(),
        b"idle" => hardware::idle(),
        b"scroll tables" => twins::scroll_tables(),
        b"is pal" => boot::is_pal().into(),
        b"last word" => words[words.len() - 1].into(),
        _ => panic!("no such scenario"),
    };
    report::finished(state, 70_000, 2)
}
