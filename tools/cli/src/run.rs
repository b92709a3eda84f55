//! `telson run`.

use miette::{IntoDiagnostic, Result};
use telson_machine::{Game, Playable, Purpose, Tracing};

use crate::arguments::RunArguments;
use crate::{headless, open_game};

pub fn run(arguments: &RunArguments) -> Result<()> {
    arguments.check()?;
    let Some(frames) = arguments.headless.frames else {
        return Built::new(arguments, Purpose::Play, Tracing::Off)?.play(arguments, &|| false);
    };
    let request = headless::request(frames, &arguments.headless)?;
    let tracing = if arguments.headless.trace.is_some() { Tracing::On } else { Tracing::Off };
    let Built { game, playable } = Built::new(arguments, Purpose::Headless, tracing)?;
    let recording = playable.run(arguments.options(arguments.save_folder(&game).as_deref()), &request)?;
    headless::report(frames, &arguments.headless, recording)
}

/// A game, built as the options ask.
pub struct Built {
    game: Game,
    playable: Box<dyn Playable>,
}

impl Built {
    pub fn new(arguments: &RunArguments, purpose: Purpose, tracing: Tracing) -> Result<Self> {
        let mut game = open_game(&arguments.dir)?;
        game.purpose = purpose;
        let first_level = arguments.level.as_ref().map(|name| game.project.level_named(name));
        (game.project.first_level, game.records) = (first_level.transpose().into_diagnostic()?, arguments.records());
        Ok(Self { playable: arguments.target.playable(&game, tracing)?, game })
    }

    /// Plays in a window until that is closed, or it `is_over`.
    pub fn play(&self, arguments: &RunArguments, is_over: &dyn Fn() -> bool) -> Result<()> {
        self.playable.play(arguments.options(arguments.save_folder(&self.game).as_deref()), is_over)
    }
}
