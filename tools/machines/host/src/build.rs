//! Making a game's executable.

use std::env::consts::EXE_EXTENSION;

use miette::{IntoDiagnostic, Result, WrapErr, bail};
use telson_assets::Levels;
use telson_machine::game::{Launcher, problems};
use telson_machine::rust::quote;
use telson_machine::{Game, Purpose, Tracing, files, say};
use telson_toolchain::digest;
use toml::{Table, Value, toml};

use crate::{Build, TARGET, media};

/// Builds a game. If it is to be shipped, that is into `dist/`.
pub fn build(game: &Game, purpose: Purpose, tracing: Tracing) -> Result<Build> {
    eprintln!("Building {} for the host", game.project.settings.name);
    let media = media::convert(&game.project, &game.cache).map_err(problems::in_game(&game.folder))?;
    let is_shipped = purpose == Purpose::Ship && game.is_for_dist(tracing);
    // Any other executable is handed its art and sound, so that an edit to them compiles nothing.
    let launcher = launcher(game, purpose, if is_shipped { &media } else { &[] })?;
    // Another command may be about to run a build with other choices.
    let choices = digest((purpose as u8, game.features(tracing), game.project.first_level));
    let trial = launcher.folder.join(choices).with_extension(EXE_EXTENSION);
    let executable = if is_shipped { game.dist(TARGET, EXE_EXTENSION) } else { trial };
    files::write_executable(&executable, &compile(game, &launcher, purpose, tracing)?)?;
    if is_shipped {
        say(format_args!("Built {}", executable.display()));
    }
    Ok(Build { executable, media })
}

fn launcher(game: &Game, purpose: Purpose, media: &[u8]) -> Result<Launcher> {
    let features: &[_] = if purpose == Purpose::Headless { &[] } else { &["desktop"] };
    let launcher = Launcher::new(game, TARGET, features, profile(game, purpose, toml!(opt - level = 1), 3.into()))?;
    let title = &game.project.settings.title;
    launcher.source("media.bin", media)?;
    let no_terminal = (purpose == Purpose::Ship).then(|| quote!(#![windows_subsystem = "windows"]));
    let launch = match purpose {
        Purpose::Watch => quote!(hal::launch_inspected::<game::Launch>(#title)),
        _ => quote!(hal::launch::<game::Launch>(#title, include_bytes!("media.bin"))),
    };
    let main = quote! {
        #no_terminal
        fn main() -> std::process::ExitCode {
            #launch
        }
    };
    launcher.source("main.rs", main.to_string())?;
    Ok(launcher)
}

/// How a launcher is compiled. It is a release, so that arithmetic wraps as a console's does.
///
/// Libraries get these `settings` for every purpose, and so are compiled once. The game itself is quick to compile,
/// unless it is to be shipped, when it gets this `level` of optimisation.
pub fn profile(game: &Game, purpose: Purpose, mut settings: Table, level: Value) -> Table {
    let own =
        if purpose == Purpose::Ship { toml!(opt - level = level) } else { toml!(opt-level = 0 incremental = true) };
    let mut packages = toml!(telson-host = { opt-level = 3 } telson-notes = { opt-level = 3 });
    packages.extend([game.package(), Launcher::NAME].map(|name| (name.to_owned(), own.clone().into())));
    settings.insert("package".into(), packages.into());
    toml!(profile = { release = settings })
}

fn compile(game: &Game, launcher: &Launcher, purpose: Purpose, tracing: Tracing) -> Result<Vec<u8>> {
    let cache = telson_toolchain::cache_directory().join("host");
    // Every game's executable has the same name there.
    let _lock = files::lock(&cache)?;
    let mut cargo = telson_toolchain::rust_tool("cargo");
    cargo.current_dir(&launcher.folder).args(["build", "--release", "--target-dir"]).arg(&cache);
    let names = launcher.names(&game.project, Levels::Whole)?;
    cargo.args(["--features", &game.features(tracing).join(",")]).envs(names.environment());
    if cargo.status().into_diagnostic().wrap_err("cannot run cargo")?.success() {
        files::read(&cache.join("release").join(Launcher::NAME).with_extension(EXE_EXTENSION))
    } else if purpose == Purpose::Headless {
        bail!("the game did not compile for the host")
    } else {
        let help = "If the errors are not in the game, `telson doctor` lists what a window needs.";
        bail!(help = help, "the game did not compile for the host")
    }
}
