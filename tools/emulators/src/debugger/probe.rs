//! The few things that a debugger needs of an emulator.

use telson_toolchain::Program;

use crate::{Error, Link, Message, Result, Sandbox};

/// In GDB's order: D0 to D7, A0 to A7, and then these.
pub type Registers = [u32; 18];
/// The stack pointer's place among the registers.
pub const SP: usize = 15;
/// The status register's.
pub const SR: usize = 16;
/// The program counter's.
pub const PC: usize = 17;

/// Stops a game, and reaches into it. The methods as they come speak GDB's own packets.
pub trait Probe {
    /// Lets the game run until a breakpoint. It may also stop before that.
    fn resume(&mut self, link: &mut Link) {
        link.send("c");
    }

    /// What a running game does next. Any reply means that it has stopped.
    fn receive(&mut self, link: &mut Link) -> Result<Message> {
        link.receive()
    }

    /// Has a running game stop soon, if it does not stop on every frame anyway. It is asked until it does.
    fn ask_to_stop(&mut self, _sandbox: &Sandbox) -> Result<()> {
        Ok(())
    }

    /// Whether the machine starts by running, and has to load its program. If not, it starts stopped.
    fn loads_program(&self) -> bool {
        false
    }

    /// Lets such a machine run to where its program may have said that it has arrived.
    fn boot(&mut self, _link: &mut Link) {}

    /// The addresses that it needs breakpoints of its own at.
    fn landmarks(&mut self, _link: &mut Link, _program: &Program) -> Result<Vec<u32>> {
        Ok(Vec::new())
    }

    /// How many breakpoints it can hold.
    fn most_breakpoints(&self) -> usize {
        usize::MAX
    }

    /// Adds a breakpoint that is not there, or removes one that is.
    fn set_breakpoint(&mut self, link: &mut Link, address: u32, is_wanted: bool) -> Result<()> {
        link.ask(&format!("{}0,{address:x},2", if is_wanted { 'Z' } else { 'z' })).map(drop)
    }

    /// Reads the registers.
    fn registers(&mut self, link: &mut Link) -> Result<Registers> {
        let reply = link.ask("g")?;
        let bytes = hex::decode(&reply).unwrap_or_default();
        let longs =
            bytes.as_chunks().0.first_chunk().ok_or_else(|| Error::Garbled(format!("`{reply}` as registers")))?;
        Ok(longs.map(u32::from_be_bytes))
    }

    /// Changes a data register or an address register.
    fn set_register(&mut self, link: &mut Link, number: usize, value: u32) -> Result<()> {
        link.ask(&format!("P{number:x}={value:08x}")).map(drop)
    }

    /// Reads memory.
    fn read(&mut self, link: &mut Link, address: u32, bytes: usize) -> Result<Vec<u8>> {
        link.read(address, bytes)
    }

    /// Writes to memory.
    fn write(&mut self, link: &mut Link, address: u32, bytes: &[u8]) -> Result<()> {
        link.write(address, bytes)
    }
}
