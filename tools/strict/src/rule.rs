//! The rules that every machine has, and what a breach of one leaves behind.

/// Something that a real machine does not forgive, as `name: what must hold`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rule(pub &'static str);

pub const ODD_ADDRESS: Rule = Rule("odd-address: a word or an instruction must be at an even address");
pub const UNWRITTEN_RAM: Rule = Rule("unwritten-ram: nothing may depend on RAM that has not been written");
pub const STACK_OVERFLOW: Rule = Rule("stack-overflow: the stack must stay in the room that the linker gave it");
pub const ROM_WRITE: Rule = Rule("rom-write: code and constants must not be written to");
pub const STRAY_ACCESS: Rule = Rule("stray-access: only the game's own memory and the machine's ports may be used");
pub const CODE_IN_DATA: Rule =
    Rule("code-in-data: a cache would miss code that runs from the statics, the heap or the stack");
pub const LATER_OPCODE: Rule = Rule("later-opcode: only the 68000's instructions may be used");
pub const CLR_ON_PORT: Rule = Rule("clr-on-port: `clr` reads a port before it writes to it");
pub const TAS: Rule = Rule("tas: the bus cycle of `tas` does not work on these machines");
pub const BIOS: Rule = Rule("bios: the cartridge must keep to the BIOS's rules");

#[derive(Clone)]
pub struct Breach {
    pub rule: Rule,
    pub detail: String,
    /// The address of the instruction that is to blame.
    pub culprit: u32,
}
