//! `telson check`.

use std::path::Path;

use miette::{Result, ensure};
use telson_assets::{Error, Project};
use telson_machine::game::{self, problems};
use telson_machine::{Cache, Game, Target, say};

/// Only a build can tell the actors' kinds and the program's size, so one follows unless it is for the assets alone.
pub fn run(folder: &Path, targets: &[&'static dyn Target], assets_only: bool) -> Result<()> {
    game::check_folder(folder)?;
    let (mut errors, mut warnings, cache) = (Vec::new(), Vec::new(), Cache::of(folder));
    for &target in targets {
        match Project::salvage(folder, Some(target.id())) {
            Ok((project, found)) => {
                let misfits = misfits(target, &project, &cache, &mut warnings);
                add_new(&mut errors, found.into_iter().chain(project.strangers()).chain(misfits));
                add_new(&mut warnings, project.warnings);
            }
            Err(error) => add_new(&mut errors, [error]),
        }
    }
    let mut texts = problems::describe(folder, errors);
    if texts.is_empty() && !assets_only {
        // The builds give the warnings.
        let game = Game::open(folder)?;
        texts.extend(targets.iter().filter_map(|&target| failure(target, &game)));
    } else {
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    texts.iter().for_each(|text| eprintln!("error: {text}"));
    ensure!(texts.is_empty(), "{} problem{} found", texts.len(), if texts.len() == 1 { "" } else { "s" });
    say(if assets_only { "No problems found in the assets." } else { "No problems found." });
    Ok(())
}

fn failure(target: &'static dyn Target, game: &Game) -> Option<String> {
    let (report, name) = (target.try_build(game).err()?, target.machine().map_or(target.id(), |machine| machine.name));
    let help = report.help().map(|help| format!("\n{help}")).unwrap_or_default();
    Some(format!("for the {name}, {report:#}{help}"))
}

fn add_new(known: &mut Vec<Error>, found: impl IntoIterator<Item = Error>) {
    for error in found {
        if !known.contains(&error) {
            known.push(error);
        }
    }
}

/// A converter may stop at its first error, so after one each file is tried by itself.
fn misfits(target: &dyn Target, project: &Project, cache: &Cache, warnings: &mut Vec<Error>) -> Vec<Error> {
    let mut try_out = |project: &Project| match target.try_assets(project, cache) {
        Ok(found) => {
            add_new(warnings, found);
            Vec::new()
        }
        Err(error) => error.with_others().collect(),
    };
    let mut errors = try_out(project);
    if !errors.is_empty() {
        let Project { levels, panels, music, effects, .. } = project;
        let bare = Project {
            levels: Vec::new(),
            panels: Vec::new(),
            music: Vec::new(),
            effects: Vec::new(),
            ..project.clone()
        };
        let levels = levels.iter().map(|level| Project { levels: vec![level.clone()], ..bare.clone() });
        let panels = panels.iter().map(|panel| Project { panels: vec![panel.clone()], ..bare.clone() });
        let music =
            music.iter().map(|tune| Project { music: vec![tune.clone()], pictures: Vec::new(), ..bare.clone() });
        let effects = effects.iter().map(|effect| Project {
            effects: vec![effect.clone()],
            pictures: Vec::new(),
            ..bare.clone()
        });
        levels.chain(panels).chain(music).chain(effects).for_each(|part| add_new(&mut errors, try_out(&part)));
    }
    errors
}
