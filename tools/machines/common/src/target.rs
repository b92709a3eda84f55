//! What `--target` names, and how a game is run on it.

use std::path::Path;

use image::RgbImage;
use miette::Result;
use telson::trace::Step;
use telson_assets::{Error, Project};
use telson_emulators::{Emulator, Model, Video};
use telson_host::Input;

use crate::{Build, Cache, Game, Machine, Tracing};

/// Something that a game can be built for: a [`Machine`], or this computer.
pub trait Target: Sync {
    /// Its name on the command line, and that of its folders.
    fn id(&self) -> &'static str;

    /// Its hardware, if it is not this computer's.
    fn machine(&self) -> Option<&Machine>;

    /// Whether it is a page, which is served until the command is ended, and so follows edits as `watch` does.
    fn is_served(&self) -> bool {
        false
    }

    /// Converts a game's art and sound, only to find their errors, or else their warnings.
    fn try_assets(&self, project: &Project, cache: &Cache) -> Result<Vec<Error>, Error>;

    /// Builds a game, only to find whether it can be built. Nothing goes to `dist/`.
    fn try_build(&'static self, game: &Game) -> Result<()>;

    /// Builds a game. If that is [for `dist/`](Game::is_for_dist), also puts it there and reports on it.
    fn playable(&'static self, game: &Game, tracing: Tracing) -> Result<Box<dyn Playable>>;
}

/// A game that has been built.
pub trait Playable: Sync {
    /// Plays in a window until that is closed, or it `is_over`.
    fn play(&self, options: Options, is_over: &dyn Fn() -> bool) -> Result<()>;

    /// Runs headless.
    fn run(&self, options: Options, request: &Request) -> Result<Recording>;

    /// Itself, if it is for a 68000.
    fn for_machine(&self) -> Option<&Build> {
        None
    }
}

/// A user's choices for a run. What is `None` is the target's usual one.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The emulator.
    pub emulator: Option<&'static dyn Emulator>,
    /// The television standard.
    pub video: Option<Video>,
    /// The model of the machine.
    pub model: Option<Model>,
    /// The machine's own firmware.
    pub firmware: Option<&'a Path>,
    /// The folder that keeps the saves.
    pub saves: Option<&'a Path>,
    /// The input file that keeps what is played.
    pub record: Option<&'a Path>,
    /// Whether the run is also checked on the machine's strict model.
    pub strict: bool,
}

/// What a headless run is to do.
pub struct Request {
    /// How many engine frames it runs.
    pub frames: u32,
    /// What is held in them.
    pub input: Input,
    /// Whether the last picture is wanted.
    pub screenshot: bool,
    /// Whether the sound is.
    pub sound: bool,
}

impl Request {
    /// The words of `telson::hal::Replay::encode`.
    pub fn replay(&self) -> Vec<u16> {
        self.input.replay(self.frames)
    }
}

/// What happened in a headless run. One that crashed still has its picture, sound and steps.
pub struct Recording {
    /// How it ended.
    pub ending: Result<Ending>,
    /// Its last picture.
    pub picture: Option<RgbImage>,
    /// Its left and right samples.
    pub sound: Vec<[i16; 2]>,
    /// Each step of a traced build, with its frame.
    pub steps: Vec<(u32, Step)>,
}

/// The end of a run that did not crash.
pub struct Ending {
    /// The hash of the game's state.
    pub state: u32,
    /// The video frames that showed the last picture again.
    pub lost_frames: u32,
}

impl Target for Machine {
    fn id(&self) -> &'static str {
        self.id
    }

    fn machine(&self) -> Option<&Machine> {
        Some(self)
    }

    fn try_assets(&self, project: &Project, cache: &Cache) -> Result<Vec<Error>, Error> {
        (self.try_assets)(project, cache)
    }

    fn try_build(&'static self, game: &Game) -> Result<()> {
        self.build_quietly(game).map(drop)
    }

    fn playable(&'static self, game: &Game, tracing: Tracing) -> Result<Box<dyn Playable>> {
        Ok(Box::new(self.build(game, tracing)?))
    }
}
