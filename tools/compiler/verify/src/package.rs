//! The Cargo package that is generated around a program.

use std::fs;
use std::path::{Path, PathBuf};

use telson_toolchain::{Build, Error as BuildError, MemoryMap, Toolchain, cache_directory, digest, write_if_changed};

use crate::{Error, HostProgram, Machine};

const MANIFEST: &str = include_str!("../harness/Cargo.template.toml");
/// Gives the package the versions that Telson is tested with. Cargo drops the rest.
const LOCK: &str = include_str!("../harness/versions.lock");

/// How a program is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As a game is: `opt-level = 3`, and arithmetic that wraps.
    Game,
    /// `opt-level = 1`, with overflow checks.
    Checked,
}

/// A program, ready to build for either side.
#[derive(Debug)]
pub struct Package {
    manifest: PathBuf,
}

impl Package {
    /// `file` is the root of the program. `checks` are the paths in it of functions that return `u32`.
    pub fn new(file: &Path, checks: &[impl AsRef<str>], profile: Profile) -> Result<Self, Error> {
        let file = fs::read(file).and_then(|_| file.canonicalize()).map_err(BuildError::at(file))?;
        let folder = cache_directory().join("verify").join(digest((&file, profile)));

        let checks: String = checks.iter().map(|check| format!("    program::{},\n", check.as_ref())).collect();
        let files = [
            ("Cargo.toml", &*manifest(&file, profile)),
            ("checks.rs", &format!("&[\n{checks}]\n")),
            ("main.rs", include_str!("../harness/main.rs")),
            ("ports.rs", include_str!("ports.rs")),
            ("Cargo.lock", LOCK),
        ];
        files.iter().try_for_each(|(name, text)| write_if_changed(&folder.join(name), text).map(drop))?;
        Ok(Self { manifest: folder.join("Cargo.toml") })
    }

    /// Builds it for the bare machine.
    pub fn build_for_68000(&self, toolchain: &Toolchain) -> Result<Machine, Error> {
        let build = Build {
            manifest: &self.manifest,
            memory_map: &MemoryMap::BARE,
            features: &[],
            environment: &[],
            lines: None,
        };
        Ok(Machine::new(toolchain.build(&build)?))
    }

    /// Builds it for the host, unoptimised, so that the two sides share as little as they can.
    pub fn build_for_host(&self, toolchain: &Toolchain) -> Result<HostProgram, Error> {
        Ok(HostProgram::new(toolchain.build_for_host(&self.manifest)?))
    }
}

fn manifest(file: &Path, profile: Profile) -> String {
    let quoted = |path: &str| toml::Value::from(path).to_string();
    let is_checked = profile == Profile::Checked;
    MANIFEST
        .replace("OPT_LEVEL", if is_checked { "1" } else { "3" })
        .replace("IS_CHECKED", &is_checked.to_string())
        .replace("RUNTIME_PATH", &quoted(m68k_rt::FOLDER))
        .replace("PROGRAM_PATH", &quoted(&file.to_string_lossy()))
}
