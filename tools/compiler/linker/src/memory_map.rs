//! What the linker has to know of a machine.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Where a machine has its ROM and its RAM, and how a program starts there.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct MemoryMap {
    script: Cow<'static, str>,
    assembly: Cow<'static, str>,
    pub(crate) is_movable: bool,
    pub(crate) has_short_addresses: bool,
}

impl MemoryMap {
    /// A 68000 with nothing but memory around it.
    pub const BARE: Self = Self::new(include_str!("../scripts/bare.ld"), "");

    /// `script` is for GNU ld, and includes `sections.ld`. `assembly` is the machine's own, such as a header.
    pub const fn new(script: &'static str, assembly: &'static str) -> Self {
        let (script, assembly) = (Cow::Borrowed(script), Cow::Borrowed(assembly));
        Self { script, assembly, is_movable: false, has_short_addresses: false }
    }

    /// Keeps the place of every address in the ELF file, for a machine that loads a program wherever there is room.
    pub const fn movable(mut self) -> Self {
        self.is_movable = true;
        self
    }

    /// Reaches statics through addresses of 16 bits, for a machine whose RAM repeats at the top of memory.
    pub const fn with_short_addresses(mut self) -> Self {
        self.has_short_addresses = true;
        self
    }

    pub(crate) fn script(&self) -> &str {
        &self.script
    }

    pub(crate) fn assembly(&self) -> &str {
        &self.assembly
    }
}
