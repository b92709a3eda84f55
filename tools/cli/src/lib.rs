//! The `telson` command: creates, builds and runs games.
//!
//! A game is a library. To build it, the command writes a small launcher crate that joins it to
//! one machine's HAL and art.

mod arguments;
mod bench;
mod check;
mod console;
mod doctor;
mod files;
mod flash;
mod game;
mod headless;
mod host;
mod import;
mod launcher;
mod lock_file;
mod new;
mod origin;
mod problems;
mod profile;
mod run;
mod soak;
mod strict;
mod tiled;
mod watch;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use miette::{IntoDiagnostic, Result, ensure};
use telson_toolchain::Toolchain;

pub use arguments::Command;
use arguments::{BuildTarget, HeadlessArguments, RunArguments};
use game::Game;
use launcher::Tracing;

impl Command {
    /// Does what the command line asks for.
    pub fn execute(self) -> Result<()> {
        match self {
            Self::New { dir } => new::create(&dir),
            Self::Import { source, destination, target } => import::run(&source, &destination, target),
            Self::Build { dir, target } => build(&Game::open(&dir)?, target),
            Self::Run(arguments) => run::run(&arguments),
            Self::Watch(play) => {
                watch::run(&RunArguments { play, strict: false, headless: HeadlessArguments::default() })
            }
            Self::Check { dir, target } => check::run(&dir, target),
            Self::Flash(arguments) => flash::run(&arguments),
            Self::Doctor { system } => doctor::run(system),
            Self::Completions { shell } => complete(shell),
            Self::Soak(arguments) => soak::run(arguments),
            Self::Profile(arguments) => profile::run(&arguments),
            Self::Bench(arguments) => bench::run(&arguments),
            Self::Verify { file } => verify(&file),
        }
    }
}

fn build(game: &Game, target: BuildTarget) -> Result<()> {
    target.machines().into_iter().try_for_each(|machine| match machine {
        Some(machine) => machine.build(game, Tracing::Off).map(drop),
        None => host::build(game, Tracing::Off).map(drop),
    })
}

fn complete(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "telson", &mut script);
    std::io::stdout().write_all(&script).into_diagnostic()
}

fn verify(file: &Path) -> Result<()> {
    let report = telson_verify::verify(&Toolchain::find().into_diagnostic()?, file).into_diagnostic()?;
    say(report);
    ensure!(report.matches(), "the host and the 68000 disagree about {}", file.display());
    Ok(())
}

/// Prints a line. Unlike `println!`, it does not panic when the reader of a pipe has gone.
fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
