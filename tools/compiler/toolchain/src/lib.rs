//! Drives Cargo to build for the 68000.
//!
//! The program that uses this crate is also the linker of those builds, and stands between Cargo
//! and rustc. Its `main` must call [`serve_as_linker_if_asked`] first.

mod assembler;
mod cargo;
mod error;
mod lines;
mod linking;
mod program;
mod roles;
mod sources;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use assembler::Processor;
pub use cargo::build_for_web;
pub use error::Error;
pub use lines::{Call, LineTable};
pub use linking::digest;
pub use program::{Program, Segment, Usage};
pub use roles::serve_as_linker_if_asked;
pub use sources::rust_tool;
pub use telson_linker::{GnuTools, MemoryMap};

/// What to build.
#[derive(Clone, Copy, Debug)]
pub struct Build<'a> {
    /// The `Cargo.toml` of a package with one `no_std`, `no_main` binary.
    pub manifest: &'a Path,
    /// The machine.
    pub memory_map: &'a MemoryMap,
    /// Cargo features to switch on.
    pub features: &'a [&'a str],
    /// Variables for the build scripts.
    pub environment: &'a [(&'a str, &'a str)],
    /// Whether the ELF file is to say which line of Rust each instruction comes from.
    pub lines: Option<Lines<'a>>,
}

/// Which code a debugger gets the lines of. The ELF file then has this computer's paths in it.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    /// This crate has them, and each that uses it. So that Cargo keeps those apart from the ordinary ones, the build must
    /// switch on a feature of it that no other does. All else is shared with ordinary builds.
    pub root_crate: &'a str,
    /// The folder of the user's own code.
    pub own_sources: &'a Path,
}

/// Everything that a build for the 68000 needs, known to be installed.
#[derive(Debug)]
pub struct Toolchain {
    linker: PathBuf,
    sysroot: PathBuf,
    /// The standard library's source.
    library: PathBuf,
    target_file: PathBuf,
}

impl Toolchain {
    /// Finds the tools. The running program will be the linker.
    pub fn find() -> Result<Self, Error> {
        Self::with_linker(env::current_exe().map_err(Error::at("the running program"))?)
    }

    /// Finds the tools. `linker` is a program that calls [`serve_as_linker_if_asked`].
    pub fn with_linker(linker: impl Into<PathBuf>) -> Result<Self, Error> {
        GnuTools::find()?;
        let sysroot = sources::sysroot()?;
        Ok(Self {
            linker: linker.into(),
            library: sources::standard_library(&sysroot)?,
            target_file: sources::target_file()?,
            sysroot,
        })
    }
}

/// Whether the right release of Rust is installed, and then whether its library's source is.
pub fn find_rust() -> Result<(), Error> {
    sources::standard_library(&sources::sysroot()?).map(drop)
}

/// The folder for what all builds share: `TELSON_CACHE`, or `telson` in the user's cache folder.
pub fn cache_directory() -> PathBuf {
    let chosen = env::var_os("TELSON_CACHE").and_then(|path| std::path::absolute(path).ok());
    chosen.unwrap_or_else(user_cache)
}

fn user_cache() -> PathBuf {
    dirs::cache_dir().unwrap_or_else(env::temp_dir).join("telson")
}

/// Writes a generated file and its folders. One that has these contents already is left alone, so that
/// Cargo sees no change. Returns whether it wrote.
pub fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool, Error> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(false);
    }
    // Another build may be reading it, so it is replaced in one step.
    let replace = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(contents.as_ref())?;
        draft.persist(path).map(|_| true).map_err(|error| error.error)
    };
    replace().map_err(Error::at(path))
}
