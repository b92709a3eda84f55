//! `telson new`: a copy of `examples/garden`, which `template/` links to.

use std::fs;
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use miette::{Result, ensure};
use telson_assets::Project;
use telson_machine::game::{self, TESTED_VERSIONS, problems};
use telson_machine::{files, say};
use toml::Value;

use crate::{installation, tiled, vscode};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/template/assets");
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/template/src");
const SETTINGS: &str = include_str!("../template/telson.toml");
const PLAIN_FILES: [(&str, &str); 4] = [
    ("build.rs", include_str!("../template/build.rs")),
    // Cargo keeps the versions that the game uses, which are then those that Telson is tested with.
    ("Cargo.lock", TESTED_VERSIONS),
    ("rust-toolchain.toml", include_str!("../template/toolchain.toml")),
    (".gitignore", "/dist\n/saves\n/target\n*.tiled-session\n"),
];

/// Leaves room for a prefix within the limit on a game's name.
const LONGEST_NAME: usize = 48;

pub fn create(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(files::cannot("create", folder))?;
    let mut entries = fs::read_dir(folder).map_err(files::cannot("read", folder))?.flatten();
    // Hidden files, as in a fresh repository, are welcome.
    ensure!(
        entries.all(|entry| entry.file_name().as_encoded_bytes().starts_with(b".")),
        help = "Name a new or empty folder.",
        "{} is not empty",
        folder.display()
    );

    let real_folder = folder.canonicalize().map_err(files::cannot("read", folder))?;
    let title = real_folder.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
    let name = name_for(&title);
    let manifest = manifest(&name, "");
    copy(&ASSETS, &folder.join("assets"))?;
    copy(&SOURCES, &folder.join("src"))?;
    files::write(&folder.join("telson.toml"), settings(&name, &title))?;
    files::write(&folder.join("Cargo.toml"), &manifest)?;
    write_plain_files(folder)?;
    // Cargo refuses a crate below a workspace that does not list it, unless the crate is a workspace itself.
    if game::workspace_of(folder).is_err() {
        files::write(&folder.join("Cargo.toml"), manifest + "\n[workspace]\n")?;
    }
    tiled::refresh(folder, &Project::load(folder).map_err(problems::in_game(folder))?)?;
    say(format_args!("Created {name} in {}. Play it with `telson run` in that folder.", folder.display()));
    Ok(())
}

/// Writes the files that are the same in every game, where it has none.
pub fn write_plain_files(folder: &Path) -> Result<()> {
    let all = PLAIN_FILES.map(|(file, text)| (file, text.to_owned())).into_iter().chain(vscode::files());
    let mut missing = all.filter(|(file, _)| !folder.join(file).exists());
    missing.try_for_each(|(file, text)| files::write(&folder.join(file), text))
}

/// A name that suits both files and a Cargo package.
pub fn name_for(title: &str) -> String {
    let mut name = slug::slugify(title);
    name.truncate(LONGEST_NAME);
    let suits_cargo = name.starts_with(char::is_alphabetic) && !name.starts_with("telson");
    format!("{}{name}", if suits_cargo { "" } else { "game-" }).trim_end_matches('-').to_owned()
}

fn settings(name: &str, title: &str) -> String {
    let rest = SETTINGS.split_inclusive('\n').skip_while(|line| line.starts_with("name") || line.starts_with("title"));
    format!("name = \"{name}\"\ntitle = {}\n{}", Value::from(title), rest.collect::<String>())
}

/// The game gets Telson from where this command came from.
pub fn manifest(name: &str, dependencies: &str) -> String {
    let origin = installation::origin();
    let [engine, assets, host] = ["", "tools/assets", "hal/host"].map(|folder| Value::from(origin.dependency(folder)));
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[dependencies]
{dependencies}telson = {engine}

[build-dependencies]
telson-assets = {assets}

[dev-dependencies]
telson-host = {host}
"#
    )
}

fn copy(from: &Dir, root: &Path) -> Result<()> {
    from.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(dir) => copy(dir, root),
        DirEntry::File(file) => files::write(&root.join(file.path()), file.contents()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_cargo_accepts() {
        let names = ["Zoë's \"Big\" Run", "1942", "telson", "?", &"long ".repeat(40)].map(name_for);
        assert_eq!(names[..4], ["zoe-s-big-run", "game-1942", "game-telson", "game"]);
        assert_eq!(names[4].len(), LONGEST_NAME);
    }
}
