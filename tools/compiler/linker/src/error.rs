//! Why a link can fail.

use std::io;
use std::path::PathBuf;

use crate::gnu::KNOWN_GCCS;

/// A link that failed. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "no GCC for the 68000 was found. On Debian or Ubuntu, run `sudo apt install gcc-m68k-linux-gnu`; \
         elsewhere, put m68k-elf-gcc and its binutils on the PATH"
    )]
    MissingGcc,
    #[error(
        "{prefix}gcc is release {version}, and Telson can check the output only of GCC {} to {}. Install one of those",
        KNOWN_GCCS.start(),
        KNOWN_GCCS.end()
    )]
    UnknownGcc { prefix: &'static str, version: String },
    #[error("cannot check GCC's output for odd addresses, since its dump is not as expected: {0}")]
    Unaudited(String),
    #[error("cannot load the Rust toolchain's LLVM library from {path}: {source}")]
    LoadLlvm { path: PathBuf, source: libloading::Error },
    #[error("{path}: {source}")]
    File { path: PathBuf, source: io::Error },
    #[error("{path} is not LLVM bitcode or an archive of it: {reason}")]
    Input { path: PathBuf, reason: String },
    #[error("`{symbol}` uses {what}, which cannot be built for the 68000")]
    Unsupported { symbol: String, what: String },
    #[error("{tool} failed:\n{output}")]
    Tool { tool: String, output: String },
    #[error("{0}")]
    DoesNotFit(String),
}

impl Error {
    /// Names the file in an I/O error.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }
}
