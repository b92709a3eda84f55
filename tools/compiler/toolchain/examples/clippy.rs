//! Runs Clippy as for the 68000, which compiles code that the host's build leaves out.
//!
//! `cargo run -p telson-toolchain --example clippy -- PATH/Cargo.toml [CARGO ARGUMENT...]`

use std::env;
use std::path::Path;

use telson_toolchain::Toolchain;

fn main() -> Result<(), String> {
    telson_toolchain::serve_as_linker_if_asked();
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (manifest, rest) = arguments.split_first().ok_or("usage: clippy PATH/Cargo.toml [CARGO ARGUMENT...]")?;
    Toolchain::find()
        .and_then(|toolchain| toolchain.clippy(Path::new(manifest), rest))
        .map_err(|error| error.to_string())
}
