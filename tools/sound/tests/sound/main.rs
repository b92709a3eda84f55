//! The converters, on files that `studio.rs` writes.

mod files;
mod modules;
mod recordings;
mod studio;
mod vgms;

use std::fs;

use telson_assets::{Project, Result};
use tempfile::TempDir;

/// A game with these settings, and these files under `assets/`.
fn project(settings: &str, files: &[(&str, &[u8])]) -> Result<Project> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("telson.toml"), format!("name = 'game'\n{settings}")).unwrap();
    for (name, bytes) in files {
        let path = folder.path().join("assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    Project::load(folder.path())
}

/// The report or the error of the Mega Drive, the Amiga and the NeoGeo.
fn outcomes(settings: &str, files: &[(&str, &[u8])]) -> [String; 3] {
    type Converter = fn(&Project) -> Result<Vec<String>>;
    let converters: [Converter; 3] = [
        |project| Ok(telson_machine_megadrive::sound::convert(project, 0x2_0000)?.usage),
        |project| Ok(telson_machine_amiga::sound::convert(project, 7000, &mut Vec::new())?.usage),
        |project| Ok(telson_machine_neogeo::sound::convert(project)?.usage),
    ];
    let project = project(settings, files);
    converters.map(|convert| match project.as_ref().map_err(Clone::clone).and_then(convert) {
        Ok(usage) => usage.join("\n"),
        Err(error) => format!("error: {error}"),
    })
}

#[track_caller]
fn assert_says(outcome: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| outcome.contains(part)), "expected {parts:?} in: {outcome}");
}
