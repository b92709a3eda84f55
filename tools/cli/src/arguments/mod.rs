//! The command line. The doc comments here are its help.

mod flash;
mod run;

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Parser, ValueEnum, value_parser};
use clap_complete::Shell;

pub use self::flash::{EpromArguments, FlashArguments};
pub use self::run::{HeadlessArguments, PlayArguments, RunArguments};
use crate::bench::Trial;
use crate::console::Machine;
use crate::doctor::System;
use crate::profile;

/// Creates, builds and runs Telson games.
#[derive(Debug, Parser)]
#[command(name = "telson", version)]
pub enum Command {
    /// Create a small playable game
    New {
        /// A new or empty folder, which also names the game
        dir: PathBuf,
    },
    /// Turn a Scorpion Engine project into a new game
    Import {
        /// The project's folder, or its .sproject file
        #[arg(value_name = "SRC")]
        source: PathBuf,
        /// A folder that does not exist yet
        #[arg(value_name = "DEST")]
        destination: PathBuf,
        /// The machine whose commands, layers and assets to take
        #[arg(long, default_value = "megadrive")]
        target: Machine,
    },
    /// Build a game into DIR/dist/
    Build {
        /// The folder that holds telson.toml
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// The machine to build for
        #[arg(long, default_value = "all")]
        target: BuildTarget,
    },
    /// Build a game and play it, streaming its log
    Run(RunArguments),
    /// Play a game, and build and start it again whenever one of its files is saved
    Watch(PlayArguments),
    /// Report everything that is wrong with a game's assets, without compiling it
    Check {
        /// The folder that holds telson.toml
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// The machine to check them for
        #[arg(long, default_value = "all")]
        target: BuildTarget,
    },
    /// Build a game and put it on a flash cart, a floppy or EPROMs
    Flash(FlashArguments),
    /// List the programs that are missing, and the commands that install them
    Doctor {
        /// Give the commands for this system [default: the one that this is]
        #[arg(long)]
        system: Option<System>,
    },
    /// Print the script that completes this command in a shell
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Run a no_std file's `pub fn check() -> u32` on the host and on a 68000, and compare the results
    Verify {
        /// The Rust file
        file: PathBuf,
    },
    /// Time a game frame by frame, and write a page that shows where the time went
    Profile(ProfileArguments),
    /// Play random input on each machine, and compare it with the host
    Soak(SoakArguments),
    /// Measure the speed of Telson's examples
    Bench(BenchArguments),
}

#[derive(Debug, Args)]
pub struct ProfileArguments {
    /// The folder that holds telson.toml
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The machine to time it on
    #[arg(long, default_value = "megadrive")]
    pub target: Machine,
    /// Hold buttons as this file says, in lines such as `60-300 right+a`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// How many engine frames to run [default: up to the input's last press, and at least 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=profile::FRAME_LIMIT.into()))]
    pub frames: Option<u32>,
    /// The page to write [default: dist/TARGET/profile.html in the game's folder]
    #[arg(long, value_name = "HTML")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct SoakArguments {
    /// The folder that holds telson.toml
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The machine [default: each in turn]
    #[arg(long)]
    pub target: Option<Machine>,
    /// How many engine frames to run
    #[arg(long, value_name = "N", default_value = "200000", value_parser = value_parser!(u32).range(1..=300_000))]
    pub frames: u32,
    /// Chooses the input
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u32,
    /// Also check the hardware's rules, as `run --strict` does
    #[arg(long)]
    pub strict: bool,
}

#[derive(Debug, Args)]
pub struct BenchArguments {
    /// Run only these [default: all of them, or with --check those that count cycles]
    pub trials: Vec<Trial>,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// Fail if a count of cycles is over 3% more than in this output of --json
    #[arg(long, value_name = "FILE")]
    pub check: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Megadrive,
    Amiga,
    Neogeo,
    Host,
}

impl Target {
    pub fn machine(self) -> Option<Machine> {
        match self {
            Self::Megadrive => Some(Machine::MegaDrive),
            Self::Amiga => Some(Machine::Amiga),
            Self::Neogeo => Some(Machine::NeoGeo),
            Self::Host => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildTarget {
    One(Target),
    All,
}

impl BuildTarget {
    /// `None` is the host.
    pub fn machines(self) -> Vec<Option<Machine>> {
        match self {
            Self::One(target) => vec![target.machine()],
            Self::All => [None].into_iter().chain(Machine::ALL.map(Some)).collect(),
        }
    }
}

impl ValueEnum for BuildTarget {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::One(Target::Megadrive),
            Self::One(Target::Amiga),
            Self::One(Target::Neogeo),
            Self::One(Target::Host),
            Self::All,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::One(target) => target.to_possible_value(),
            Self::All => Some("all".into()),
        }
    }
}
