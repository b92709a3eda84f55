//! Rust, built by the real route and run on the emulated 68000. One executable, to link only once.

mod builds;
mod corpus;
mod failures;
mod generator;
mod speed;
mod widths;

use std::path::{Path, PathBuf};

use telson_toolchain::{Toolchain, write_if_changed};

fn toolchain() -> Toolchain {
    Toolchain::with_linker(env!("CARGO_BIN_EXE_test-linker")).unwrap_or_else(|error| panic!("{error}"))
}

/// A path in the `tests` folder.
fn test_data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

/// Writes a file in a folder that outlasts the test, so that the next run can reuse the builds.
fn scratch_file(path: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("verify").join(path);
    write_if_changed(&path, text).unwrap();
    path
}
