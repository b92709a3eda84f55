//! Reads the files that rustc hands over.

use std::fs;
use std::path::{Path, PathBuf};

use object::read::archive::ArchiveFile;

use crate::Error;
use crate::llvm::{Context, Module};

const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

#[derive(Default)]
pub struct Inputs {
    /// The program: after link-time optimisation, a single module.
    pub program: Vec<Module>,
    /// Modules to take from as needed: `compiler_builtins`, which stays out of that optimisation.
    pub libraries: Vec<Module>,
}

/// The LLVM library of the toolchain at `sysroot`.
pub fn llvm_library(sysroot: &Path) -> Result<PathBuf, Error> {
    let folder = sysroot.join("lib");
    let mut files = fs::read_dir(&folder).map_err(Error::at(&folder))?.flatten();
    // The file whose name has a hyphen here is only a linker script.
    let library = files.find(|file| file.file_name().to_string_lossy().starts_with("libLLVM."));
    Ok(library.map_or_else(|| folder.join("libLLVM.so"), |file| file.path()))
}

pub fn read(context: &Context, path: &Path) -> Result<Inputs, Error> {
    let bytes = fs::read(path).map_err(Error::at(path))?;
    parse(context, &bytes).map_err(|reason| Error::Input { path: path.into(), reason })
}

fn parse(context: &Context, input: &[u8]) -> Result<Inputs, String> {
    let mut inputs = Inputs::default();
    for file in members(input)?.unwrap_or(vec![input]) {
        if let Some(members) = members(file)? {
            for module in members.into_iter().filter(|member| member.starts_with(BITCODE_MAGIC)) {
                inputs.libraries.push(context.parse(module)?);
            }
        } else {
            inputs.program.push(context.parse(file)?);
        }
    }
    Ok(inputs)
}

/// The files in an archive, or `None` for anything else.
fn members(file: &[u8]) -> Result<Option<Vec<&[u8]>>, String> {
    let Ok(archive) = ArchiveFile::parse(file) else { return Ok(None) };
    let members: object::Result<_> = archive.members().map(|member| member?.data(file)).collect();
    members.map(Some).map_err(|error| error.to_string())
}

impl Inputs {
    /// The text of every `global_asm!` in the program.
    pub fn assembly(&self) -> String {
        self.program.iter().map(|module| module.assembly()).collect()
    }
}
