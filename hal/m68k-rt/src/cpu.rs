//! The instructions that Rust has no words for. Each is also a barrier to the compiler.

/// The status register in supervisor mode with every level unmasked.
pub const UNMASKED: u16 = 0x2000;
/// The status register's interrupt mask.
pub const MASK: u16 = 0x0700;

/// `asm!` on the 68000. The host compiles the callers, to lint them, but cannot run them.
macro_rules! instruction {
    ($($arguments:tt)*) => {{
        #[cfg(target_arch = "m68k")]
        // SAFETY: the program runs in supervisor mode, and these touch only the status register.
        unsafe {
            core::arch::asm!($($arguments)*)
        };
        const IS_68000: bool = cfg!(target_arch = "m68k");
        if !IS_68000 {
            unreachable!("only a 68000 has this instruction");
        }
    }};
}

/// Masks interrupts and returns the status register as it was.
#[inline(always)]
pub fn mask_interrupts() -> u16 {
    #[cfg_attr(not(target_arch = "m68k"), expect(unused_mut))]
    let mut status = 0;
    instruction!("move.w %sr,{0}", "move.w #0x2700,%sr", out(reg_data) status);
    status
}

/// Sets the status register.
///
/// # Safety
/// It must not unmask interrupts inside a critical section, nor leave supervisor mode.
#[inline(always)]
pub unsafe fn set_status(_status: u16) {
    instruction!("move.w {0},%sr", in(reg_data) _status);
}

/// Unmasks interrupts and sleeps, in one step. Masks them again after one has been handled.
///
/// # Safety
/// It must not be called inside a critical section.
#[inline(always)]
pub unsafe fn sleep() {
    instruction!("stop #0x2000", "move.w #0x2700,%sr");
}

/// Does nothing, in a place where a debugger can stop.
#[inline(never)]
#[unsafe(export_name = "__m68k_rt_wait")]
pub(crate) extern "C" fn wait_for_debugger() {
    instruction!("nop");
}

// SAFETY: `asm/start.s` defines it, and it touches nothing.
unsafe extern "C" {
    /// Idles until the next reset. Interrupts go on if they are unmasked.
    #[link_name = "__m68k_rt_halt"]
    pub safe fn halt() -> !;
}

/// Hides a constant from the compiler, which would spell it out at each use, for 8 cycles more than a register takes.
#[inline(always)]
pub fn in_register(value: u32) -> u32 {
    #[cfg(target_arch = "m68k")]
    let value = {
        let mut value = value;
        // SAFETY: there is no instruction.
        unsafe { core::arch::asm!("| {0}", inout(reg) value, options(pure, nomem, nostack)) };
        value
    };
    value
}

/// The same reference, which the compiler takes for a new one each time. A short loop then reads fields where they are,
/// and does not first copy them all to the stack.
#[inline(always)]
pub fn anew<T>(reference: &T) -> &T {
    #[cfg(target_arch = "m68k")]
    // SAFETY: there is no instruction, so the pointer comes back as it was.
    let reference = unsafe {
        let mut pointer = core::ptr::from_ref(reference);
        core::arch::asm!("| {0}", inout(reg_addr) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    };
    reference
}

/// A word that the compiler knows nothing of. The 68000 adds a signed one to an address for nothing, and told that it is
/// positive the compiler would take a long.
#[inline(always)]
pub fn in_word(value: u16) -> i16 {
    #[allow(unused_mut)]
    let mut word = value as i16;
    #[cfg(target_arch = "m68k")]
    // SAFETY: it does nothing.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg_data) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}
