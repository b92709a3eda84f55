//! Reads back the lines of a program that was built [with them](crate::Lines).

use std::path::PathBuf;

use addr2line::Context;
use addr2line::gimli::{self, BigEndian, Dwarf, EndianSlice, SectionId};
use object::{Object, ObjectSection};

use crate::Program;

/// Finds the Rust behind a program's instructions.
pub struct LineTable<'a>(Context<EndianSlice<'a, BigEndian>>);

/// A line of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function's path, without generic arguments.
    pub function: String,
    /// Its file.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: u32,
}

impl<'a> LineTable<'a> {
    /// That of a program without lines is empty.
    pub fn of(program: &'a Program) -> Option<Self> {
        let file = object::File::parse(program.elf()).ok()?;
        let section = |id: SectionId| {
            let bytes = file.section_by_name(id.name()).and_then(|section| section.data().ok());
            Ok::<_, gimli::Error>(EndianSlice::new(bytes.unwrap_or_default(), BigEndian))
        };
        Dwarf::load(section).and_then(Context::from_dwarf).ok().map(Self)
    }

    /// The line that has the instruction at `address`, and then each that it was inlined into.
    pub fn calls_at(&self, address: u32) -> Vec<Call> {
        let Ok(mut frames) = self.0.find_frames(address.into()).skip_all_loads() else { return Vec::new() };
        let calls = std::iter::from_fn(|| frames.next().ok()?).filter_map(|frame| {
            let (function, location) = (frame.function?.raw_name().ok()?.into(), frame.location?);
            Some(Call { function, file: location.file?.into(), line: location.line? })
        });
        calls.collect()
    }
}
