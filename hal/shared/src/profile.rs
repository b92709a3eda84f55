//! Marks for `telson profile`. In any other build they are no code at all.

use telson::trace::{Gauge, Mark, PROFILING};

// SAFETY: `program!` defines it as a safe function with the same signature.
unsafe extern "Rust" {
    #[link_name = "__telson_mark"]
    safe fn keep_mark(code: u32);
}

/// Notes a moment.
#[inline(always)]
pub fn mark(mark: Mark) {
    if PROFILING {
        keep_mark(mark.code());
    }
}

/// Notes how much of each thing is used, and its limit. The time that `measure` takes is not the game's.
#[inline(always)]
pub fn gauges<const N: usize>(measure: impl FnOnce() -> [(Gauge, u32, u32); N]) {
    if PROFILING {
        mark(Mark::Sleep);
        for (gauge, used, limit) in measure() {
            mark(Mark::Used(gauge, used));
            mark(Mark::Limit(gauge, limit));
        }
        mark(Mark::Wake);
    }
}

/// Keeps a mark on a machine whose emulator can read memory after every instruction.
#[inline(always)]
pub(crate) fn post_mark(code: u32) {
    // The command finds it by its path.
    static mut LAST_MARK: u32 = 0;
    // SAFETY: one instruction writes it, and the program never reads it.
    unsafe { (&raw mut LAST_MARK).write_volatile(code) }
}
