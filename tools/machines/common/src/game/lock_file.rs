//! The versions of a launcher's dependencies, so that a build gives the same bytes on another day.

use cargo_metadata::semver::Version;
use miette::{IntoDiagnostic, Result, WrapErr};
use serde::{Deserialize, Serialize};

use super::Game;
use crate::files;

/// Telson's own `Cargo.lock`.
pub const TESTED_VERSIONS: &str = include_str!("../../versions.lock");

/// A lock file with the game's versions and, for what only a HAL needs, Telson's. Cargo drops what is not used.
pub fn for_launcher(game: &Game) -> Result<String> {
    let mut merged = LockFile { version: 4, package: Vec::new() };
    if let Some(path) = Some(&game.lock_file).filter(|path| path.exists()) {
        let lock_file = toml::from_slice(&files::read(path.as_ref())?).into_diagnostic();
        merged.fill_from(lock_file.wrap_err_with(|| format!("cannot read {path}"))?);
    }
    merged.fill_from(toml::from_str(TESTED_VERSIONS).into_diagnostic()?);
    toml::to_string(&merged).into_diagnostic()
}

#[derive(Serialize, Deserialize)]
struct LockFile {
    version: u32,
    package: Vec<Locked>,
}

impl LockFile {
    fn fill_from(&mut self, mut other: Self) {
        other.package.retain(|new| !self.package.iter().any(|old| old.series() == new.series()));
        self.package.append(&mut other.package);
    }
}

#[derive(Serialize, Deserialize)]
struct Locked {
    name: String,
    version: Version,
    #[serde(flatten)]
    rest: toml::Table,
}

impl Locked {
    /// Cargo allows one version from each series of compatible ones.
    fn series(&self) -> (&str, u64, u64) {
        let Version { major, minor, .. } = self.version;
        (&self.name, major, if major == 0 { minor } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lock_file(packages: &[(&str, &str)]) -> LockFile {
        let entry = |(name, version): &(&str, &str)| format!("[[package]]\nname = '{name}'\nversion = '{version}'\n");
        toml::from_str(&format!("version = 4\n{}", packages.iter().map(entry).collect::<String>())).unwrap()
    }

    #[test]
    fn the_first_file_wins_and_the_second_fills_its_gaps() {
        let mut merged = lock_file(&[("log", "0.4.30"), ("syn", "2.1.0")]);
        merged.fill_from(lock_file(&[("defmt", "1.0.1"), ("log", "0.4.1"), ("syn", "2.0.0"), ("syn", "3.0.0")]));
        let versions: Vec<_> =
            merged.package.iter().map(|locked| format!("{} {}", locked.name, locked.version)).collect();
        assert_eq!(versions, ["log 0.4.30", "syn 2.1.0", "defmt 1.0.1", "syn 3.0.0"]);
    }
}
