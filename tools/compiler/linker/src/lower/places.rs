//! Numbers a function's locations in the Rust, as the lines of its C.

use crate::llvm::{Location, Source, Value};

/// The line of C that comes from no one place.
const NOWHERE: usize = 1;

pub struct Places {
    pub source: Source,
    pub locations: Vec<Location>,
    current: usize,
}

impl Places {
    /// The file that those lines seem to be in.
    pub const FILE: &str = "\"places\"";

    /// Only a function that was compiled with line tables has any.
    pub fn of(function: Value) -> Option<Self> {
        Some(Self { source: function.source()?, locations: Vec::new(), current: NOWHERE })
    }

    /// Goes on to an instruction.
    pub fn enter(&mut self, instruction: Value) {
        let location = instruction.location();
        self.locations.extend(location);
        self.current = if location.is_some() { NOWHERE + self.locations.len() } else { NOWHERE };
    }

    /// What must come before each line of that instruction's C.
    pub fn directive(&self) -> String {
        format!("#line {} {}\n", self.current, Self::FILE)
    }

    pub fn numbered(&self, line: usize) -> Option<Location> {
        self.locations.get(line.checked_sub(NOWHERE + 1)?).copied()
    }
}
