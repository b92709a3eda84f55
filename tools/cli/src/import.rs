//! `telson import`: a Scorpion Engine project as a new game.

use std::path::{Path, PathBuf};
use std::{fs, process};

use miette::{IntoDiagnostic, Result, ensure, miette};
use telson_assets::{Error, Project};
use telson_import::{Economy, Game, REPORT_FILE, Target};
use telson_machine::{Machine, files, say};

use crate::{new, tiled};

const SERDE: &str = "serde = { version = \"1\", default-features = false, features = [\"derive\"] }\n";

/// The exit status for a game that has been written, but lacks something. An error is 1, and a wrong argument 2.
const INCOMPLETE: i32 = 3;

pub fn run(source: &Path, destination: &Path, machine: &Machine) -> Result<()> {
    let source = source.canonicalize().map_err(files::cannot("read", source))?;
    let folder = if source.is_file() { source.parent().unwrap_or(&source) } else { &source };
    let destination = free_place(destination, folder)?;
    let title = folder.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
    let target = Target::named(machine.scorpion_platform).ok_or_else(|| miette!("Scorpion has no {}", machine.name))?;
    let game = telson_import::import(folder, &title, target).map_err(|error| miette!("{error}"))?;

    // It is made beside its place and moved there whole. A folder can replace only an empty one.
    let parent = destination.parent().unwrap_or(&destination);
    fs::create_dir_all(parent).map_err(files::cannot("create", parent))?;
    let scratch =
        tempfile::Builder::new().prefix(".import").tempdir_in(parent).map_err(files::cannot("write in", parent))?;
    let draft = scratch.path().join("game");
    let problems = write(&game, &draft, &title, machine, target)?;
    fs::rename(&draft, &destination).map_err(files::cannot("create", &destination))?;

    drop(scratch);

    problems.iter().for_each(|problem| eprintln!("warning: it will not build yet: {problem}"));
    let (count, report) = (game.report.missing_count(), destination.join(REPORT_FILE));
    let is_whole = count == 0 && problems.is_empty();
    let verdict = if is_whole { "Imported" } else { "INCOMPLETE: imported part of" };
    let unfit = if problems.is_empty() { "" } else { " It will not build yet." };
    let (machine, report) = (machine.name, report.display());
    say(format_args!("{verdict} {title} for the {machine}. Not imported: {count}.{unfit} See {report}."));
    if !is_whole {
        process::exit(INCOMPLETE);
    }
    Ok(())
}

/// The full path of a destination that is not there yet, and is outside the project.
fn free_place(destination: &Path, project: &Path) -> Result<PathBuf> {
    ensure!(destination.symlink_metadata().is_err(), help = "Name a new folder.", "{} exists", destination.display());
    let full = std::path::absolute(destination).map_err(files::cannot("create", destination))?;
    let is_inside =
        full.ancestors().find_map(|path| path.canonicalize().ok()).is_some_and(|path| path.starts_with(project));
    ensure!(!is_inside, "{} is inside the project, which is never changed", destination.display());
    Ok(full)
}

/// Returns what keeps the game's assets from building.
fn write(game: &Game, folder: &Path, title: &str, machine: &Machine, target: Target) -> Result<Vec<Error>> {
    game.files.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
    let name = new::name_for(title);
    let manifest = new::manifest(&name, if game.settings.saves { SERDE } else { "" });
    files::write(&folder.join("Cargo.toml"), manifest + "\n[workspace]\n")?;
    new::write_plain_files(folder)?;
    format(folder)?;
    let (mut problems, mut report) = (Vec::new(), game.report.to_string());
    for economy in target.economies() {
        files::write(&folder.join("telson.toml"), game.settings.text(&name, title, economy))?;
        let outcome = Project::load(folder).and_then(|project| {
            // Sound takes long to convert, and no video memory.
            let art = Project { music: Vec::new(), effects: Vec::new(), ..project };
            (machine.try_assets)(&art, &telson_machine::Cache::NONE)
        });
        problems = outcome.err().into_iter().flat_map(Error::with_others).collect();
        if problems.is_empty() {
            if let Economy::Bitplanes(count) = economy {
                report += &format!("\nTo fit in chip RAM, the game has {count} bitplanes, and so fewer colours.\n");
            }
            break;
        }
    }
    if let Ok(project) = Project::load(folder) {
        tiled::refresh(folder, &project)?;
    }
    let unfit = String::from_iter(problems.iter().map(|problem| format!("  {problem}\n")));
    let heading = if unfit.is_empty() { "" } else { "\nTo put right in this game before it builds:\n" };
    files::write(&folder.join(REPORT_FILE), report + heading + &unfit)?;
    Ok(problems)
}

fn format(folder: &Path) -> Result<()> {
    files::write(&folder.join("rustfmt.toml"), "max_width = 120\nuse_small_heuristics = \"Max\"\n")?;
    let output =
        process::Command::new("rustfmt").args(["--edition", "2024", "src/lib.rs"]).current_dir(folder).output();
    let output = output.into_diagnostic().map_err(|error| error.context("cannot run rustfmt"))?;
    ensure!(output.status.success(), "rustfmt failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
