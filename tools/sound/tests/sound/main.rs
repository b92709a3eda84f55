//! The converters, on files that `studio.rs` writes.

mod arranging;
mod dialects;
mod ears;
mod files;
mod fitting;
mod loops;
mod modules;
mod recordings;
mod songs;
mod studio;
mod synth;
mod trackers;
mod vgms;
mod z80;

use std::fs;

use telson_assets::{Project, Result};
use telson_machine::Cache;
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

/// What follows a Mega Drive's sound program, where that is at address zero.
fn on_a_mega_drive(name: &str, file: &[u8]) -> Vec<u8> {
    let sounds =
        telson_machine_megadrive::sound::convert(&project("", &[(name, file)]).unwrap(), &Cache::NONE).unwrap();
    let mut space = telson_machine_megadrive::space::Space::plain(0);
    sounds.store(&mut space).unwrap();
    space.fixed.bytes()[0x2000..].to_vec()
}

/// The report or the error of the Mega Drive, the Amiga and the NeoGeo.
fn outcomes(settings: &str, files: &[(&str, &[u8])]) -> [String; 3] {
    type Converter = fn(&Project) -> Result<Vec<String>>;
    let converters: [Converter; 3] = [
        |project| Ok(telson_machine_megadrive::sound::convert(project, &Cache::NONE)?.usage),
        |project| Ok(telson_machine_amiga::sound::convert(project, &Cache::NONE)?.usage()),
        |project| Ok(telson_machine_neogeo::sound::convert(project, &Cache::NONE)?.usage),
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
