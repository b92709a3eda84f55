//! Finds what rustc needs for a target that it does not ship.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Error, cache_directory, user_cache, write_if_changed};

const TARGET_NAME: &str = "m68000-none.json";
const TARGET: &str = include_str!("../targets/m68000-none.json");
const LIBRARY: &str = "lib/rustlib/src/rust/library";
/// The linker reads the bitcode of this release, and the build uses its unstable options.
const RELEASE: &str = env!("CARGO_PKG_RUST_VERSION");

/// The toolchain that built this program, if rustup ran the build. A game's folder need not pin it.
const BUILT_WITH: Option<&str> = option_env!("RUSTUP_TOOLCHAIN");

/// A command for `cargo` or `rustc`.
pub fn rust_tool(program: &str) -> Command {
    let mut command = Command::new(program);
    command.envs(BUILT_WITH.map(|toolchain| ("RUSTUP_TOOLCHAIN", toolchain)));
    command
}

pub fn sysroot() -> Result<PathBuf, Error> {
    let version = ask_rustc("--version")?;
    if !version.starts_with(&format!("rustc {RELEASE}.")) {
        return Err(Error::WrongRust { needed: RELEASE, found: format!("`{version}`") });
    }
    ask_rustc("--print=sysroot").map(PathBuf::from)
}

fn ask_rustc(option: &str) -> Result<String, Error> {
    let output = rust_tool("rustc").arg(option).output();
    let output = output.map_err(|source| Error::MissingRust { program: "rustc", source })?;
    let answer = if output.status.success() { output.stdout } else { output.stderr };
    Ok(String::from_utf8_lossy(&answer).trim_end().to_owned())
}

/// The component `rust-src`, or a copy of it in a cache folder for where rustup cannot download.
pub fn standard_library(sysroot: &Path) -> Result<PathBuf, Error> {
    let roots = [sysroot.to_owned(), cache_directory().join("rust-src"), user_cache().join("rust-src")];
    let mut libraries = roots.into_iter().map(|root| root.join(LIBRARY));
    libraries.find(|library| library.join("Cargo.lock").is_file()).ok_or(Error::MissingSource)
}

/// Puts the target file where every build sees it under the same path.
pub fn target_file() -> Result<PathBuf, Error> {
    let path = cache_directory().join(TARGET_NAME);
    write_if_changed(&path, TARGET)?;
    Ok(path)
}
