//! The linker of the 68000 target.
//!
//! LLVM's own back end for the 68000 miscompiles, so rustc stops at optimised bitcode and hands
//! that to this crate, which lowers it to C for GCC and links the result with GNU ld.

mod error;
mod gnu;
mod inputs;
mod lines;
mod llvm;
mod lower;
mod memory_map;
mod polish;
mod runtime;
mod short_addresses;
mod stack;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

pub use error::Error;
pub use gnu::GnuTools;
pub use memory_map::MemoryMap;
use serde::{Deserialize, Serialize};

/// One program to link.
#[derive(Debug, Hash, Serialize, Deserialize)]
pub struct Link {
    /// A module of LLVM IR, whose public symbols are all kept, or an archive of such modules and of `.rlib` files to
    /// draw on.
    pub input: PathBuf,
    /// The ELF file to write.
    pub output: PathBuf,
    /// The machine.
    pub memory_map: MemoryMap,
    /// The Rust toolchain that made the input. Its LLVM library reads that.
    pub sysroot: PathBuf,
    /// The folder of the user's own code, if the ELF file is to have the input's lines.
    pub own_sources: Option<PathBuf>,
}

impl Link {
    /// Links, and leaves the C, the assembly and the objects in the folder `scratch`.
    pub fn run(&self, scratch: &Path) -> Result<(), Error> {
        let context = llvm::Context::new(&inputs::llvm_library(&self.sysroot)?)?;
        let program = lower::lower(&inputs::read(&context, &self.input)?)?;

        let session = gnu::Session::new(GnuTools::find()?, scratch)?;
        let compiled = session.compile(&program, self.own_sources.is_some())?;
        let stack = stack::Stack::of(&compiled.call_graph, &program.functions);
        let mut assembly = stack.guard(&polish::apply(&compiled.assembly, &program.functions));
        if self.memory_map.has_short_addresses {
            assembly = short_addresses::apply(assembly, &program.statics);
        }
        if let Some(folder) = &self.own_sources {
            assembly = lines::describe(&assembly, &program.functions, folder);
        }
        session.link(&assembly, &self.memory_map, stack.needed, &self.output)
    }

    /// A number that changes with the input's contents and with every choice.
    pub fn fingerprint(&self) -> Result<u64, Error> {
        let mut hasher = DefaultHasher::new();
        (self, fs::read(&self.input).map_err(Error::at(&self.input))?).hash(&mut hasher);
        Ok(hasher.finish())
    }
}
