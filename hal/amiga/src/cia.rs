//! The two CIAs. Each has a register in every 256 bytes.

use volatile_register::RW;

const REGISTERS: core::ops::Range<usize> = 0xBF_D000..0xBF_F000;

/// The first one's port with the fire buttons and the sound's filter.
pub const PORT_A: usize = 0xBF_E001;
/// The second one's interrupts. Reading them clears them.
pub const B_INTERRUPTS: usize = 0xBF_DD00;

#[inline(always)]
fn cell(register: usize) -> &'static RW<u8> {
    assert!(REGISTERS.contains(&register));
    // SAFETY: the registers are always mapped.
    unsafe { &*(register as *const RW<u8>) }
}

#[inline(always)]
pub fn read(register: usize) -> u8 {
    cell(register).read()
}

#[inline(always)]
pub fn write(register: usize, value: u8) {
    // SAFETY: a CIA cannot reach memory, and no caller changes the bit that puts ROM over it.
    unsafe { cell(register).write(value) }
}

#[inline(always)]
pub fn change(register: usize, change: impl FnOnce(u8) -> u8) {
    write(register, change(read(register)));
}
