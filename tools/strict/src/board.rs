//! What differs from machine to machine.

use m68k::CpuCore;

use crate::bus::Bus;

/// A machine's chips.
pub trait Board {
    /// Starts the processor, as power-on and the reset button both do. Any save is forgotten.
    fn boot(&mut self, bus: &mut Bus, cpu: &mut CpuCore);

    /// The word around an address that is not memory's.
    fn read(&mut self, bus: &mut Bus, address: u32) -> u16;

    /// A byte is on both halves of the word.
    fn write(&mut self, bus: &mut Bus, address: u32, word: u16);

    /// The beam has come to a line.
    fn start_line(&mut self, bus: &mut Bus, line: u64);

    /// Runs between instructions, and returns the level of the interrupt that is asked for.
    fn poll(&mut self, bus: &mut Bus, cpu: &mut CpuCore) -> u8;

    /// The processor has taken an interrupt.
    fn acknowledge(&mut self, _level: u8) {}

    /// How near the game has come to the limit that is this machine's own.
    fn margin(&self) -> String;

    /// A board in the same state.
    fn copy(&self) -> Box<dyn Board>;
}

/// Starts the processor from the two vectors at an address.
pub fn start_from(vectors: u32, bus: &Bus, cpu: &mut CpuCore) {
    cpu.set_sp(bus.peek_long(vectors));
    cpu.pc = bus.peek_long(vectors + 4);
}
