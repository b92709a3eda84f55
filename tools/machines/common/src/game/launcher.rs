//! The crate that joins a game to a machine, in the game's `target/telson/`.

use std::fs::File;
use std::path::PathBuf;

use miette::Result;
use telson_assets::{Levels, NAMES_DIGEST_VARIABLE, NAMES_VARIABLE, Project};
use telson_toolchain::digest;
use toml::{Table, toml};

use super::{Game, lock_file};
use crate::files;

/// Whether a build reports the steps of each frame. A build that does never goes to `dist/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    /// It does not.
    Off,
    /// It does, for `--trace`.
    On,
    /// It also marks what a profile times.
    Timed,
}

impl Tracing {
    pub(super) fn feature(self) -> Option<&'static str> {
        match self {
            Self::Off => None,
            Self::On => Some("telson/trace"),
            Self::Timed => Some("telson/profile"),
        }
    }
}

/// A launcher, which no other build can touch while this lasts.
pub struct Launcher {
    /// Where it is.
    pub folder: PathBuf,
    _lock: File,
}

impl Launcher {
    /// Its package, and so its executable.
    pub const NAME: &str = "telson-launcher";

    /// Writes the manifest, which depends on the game as `game`, and on `hal/TARGET` with `hal_features`.
    /// `more` is added to it.
    pub fn new(game: &Game, target: &str, hal_features: &[&str], more: Table) -> Result<Self> {
        let mut hal = game.engine.dependency(&format!("hal/{target}"));
        hal.insert("package".into(), format!("telson-{target}").into());
        hal.insert("default-features".into(), false.into());
        hal.insert("features".into(), hal_features.to_vec().into());
        Self::create(game, target, toml!(hal = hal telson = (game.engine.dependency(""))), more)
    }

    /// One that has no HAL, and the engine with some features.
    pub(super) fn without_hal(game: &Game, name: &str, features: &[&str]) -> Result<Self> {
        let mut engine = game.engine.dependency("");
        engine.insert("features".into(), features.to_vec().into());
        Self::create(game, name, toml!(telson = engine), Table::new())
    }

    fn create(game: &Game, name: &str, mut dependencies: Table, more: Table) -> Result<Self> {
        let folder = game.crate_folder.join("target/telson").join(name).into_std_path_buf();
        let launcher = Self { _lock: files::lock(&folder)?, folder };

        let (package, game_path) = (game.package.as_str(), game.crate_folder.as_str());
        dependencies.extend(toml!(game = { package = package, path = game_path }));
        let mut manifest = toml! {
            dependencies = dependencies

            [package]
            name = (Self::NAME)
            edition = "2024"

            [workspace]
        };
        manifest.extend(more);
        let is_new = files::update(&launcher.manifest(), manifest.to_string())?;

        // Cargo cuts Cargo.lock down to what the manifest needs, so a copy tells whether the versions have changed.
        let versions = lock_file::for_launcher(game)?;
        if files::update(&launcher.folder.join("versions.lock"), &versions)? || is_new {
            files::write(&launcher.folder.join("Cargo.lock"), versions)?;
        }
        Ok(launcher)
    }

    /// Its `Cargo.toml`.
    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    /// Writes the names of a game's assets, for its build script to take.
    pub fn names(&self, project: &Project, levels: Levels) -> Result<Names> {
        let (file, text) = (self.folder.join("assets.rs"), project.to_rust(levels));
        files::update(&file, &text)?;
        Ok(Names { file: file.display().to_string(), digest: digest(text) })
    }

    /// Puts a file in `src/`.
    pub fn source(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        files::update(&self.folder.join("src").join(name), bytes).map(drop)
    }
}

/// The names of a game's assets, as Rust.
pub struct Names {
    file: String,
    digest: String,
}

impl Names {
    /// What tells the game's build script of them.
    pub fn environment(&self) -> [(&str, &str); 2] {
        [(NAMES_VARIABLE, &self.file), (NAMES_DIGEST_VARIABLE, &self.digest)]
    }
}
