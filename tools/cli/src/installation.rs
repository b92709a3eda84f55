//! Where this command came from, which is where its new games get Telson.

use std::path::Path;
use std::{env, fs};

use telson_machine::game::Origin;
use toml::{Table, Value};

const OWN_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// From the record that `cargo install` keeps beside its `bin` folder.
pub fn origin() -> Origin {
    let record =
        env::current_exe().ok().and_then(|command| fs::read(command.ancestors().nth(2)?.join(".crates.toml")).ok());
    let record: Table = record.and_then(|bytes| toml::from_slice(&bytes).ok()).unwrap_or_default();
    let mut installed = record.get("v1").and_then(Value::as_table).into_iter().flat_map(Table::keys);
    let prefix = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    let source = installed.find_map(|package| package.strip_prefix(&prefix)?.strip_suffix(')'));
    match source.and_then(Origin::of_git) {
        Some(origin) => origin,
        // Cargo unpacks a package into a folder that is named for its version.
        None if OWN_FOLDER.ends_with(VERSION) => Origin::of_registry(VERSION),
        None => Origin::Checkout(Path::new(OWN_FOLDER).ancestors().nth(2).into_iter().collect()),
    }
}
