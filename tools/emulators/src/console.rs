//! A game in an emulator, and the three ways to run it.

use std::any::Any;
use std::fmt;
use std::path::Path;

use image::RgbImage;
use telson_toolchain::Program;

use crate::{Crash, Debugger, Emulator, Error, Event, Finished, Mode, Result, Saves, Session};

/// What a machine starts a game from. Only that machine's emulators know what is in it.
pub trait Bootable: Any + Sync {}

/// A television standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Video {
    /// An American console, at 60 frames a second.
    Ntsc,
    /// A European console, at 50 frames a second.
    Pal,
}

impl fmt::Display for Video {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Ntsc => "NTSC",
            Self::Pal => "PAL",
        })
    }
}

/// A model of a machine that has several, by its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model(pub &'static str);

/// A game in an emulator that is not yet switched on.
#[derive(Clone, Copy)]
pub struct Console<'a> {
    /// The emulator.
    pub emulator: &'a dyn Emulator,
    /// The console's television standard.
    pub video: Video,
    /// Which model of the machine, if not its usual one.
    pub model: Option<Model>,
    /// The machine's own firmware, in place of a stand-in.
    pub firmware: Option<&'a Path>,
    /// What it has to save on.
    pub saves: Saves<'a>,
    /// Whether a headless run records its sound. An emulator may then run no faster than its machine.
    pub records_sound: bool,
    /// Whether a [`Debugger`] has it.
    pub is_debugged: bool,
    /// What to run.
    pub image: &'a dyn Bootable,
    /// The program that the image was made from, for its symbols and log strings.
    pub program: &'a Program,
}

/// The terms of a headless run.
#[derive(Clone, Copy, Debug)]
pub struct Headless {
    /// A game that has not ended after this many video frames has hung.
    pub video_frames: u32,
    /// Whether to take the last picture. All but MAME need `Xvfb` and `xdotool` for that.
    pub screenshot: bool,
}

/// A headless run that came to an end.
#[derive(Debug)]
pub struct Run {
    /// How it ended.
    pub outcome: std::result::Result<Finished, Crash>,
    /// The last picture, without borders, if it was asked for.
    pub screenshot: Option<RgbImage>,
    /// The left and right samples from the game's start, at [`sound::RATE`](crate::sound::RATE), if they were asked for.
    pub sound: Vec<[i16; 2]>,
}

impl<'a> Console<'a> {
    /// The usual model of the image's machine, at 60 frames a second.
    pub fn new(emulator: &'a dyn Emulator, image: &'a dyn Bootable, program: &'a Program) -> Self {
        Self {
            emulator,
            video: Video::Ntsc,
            model: None,
            firmware: None,
            saves: Saves::Fresh,
            records_sound: false,
            is_debugged: false,
            image,
            program,
        }
    }

    /// The image, for an emulator that takes only its own machine's.
    pub fn image<T: Bootable>(self) -> Result<&'a T> {
        (self.image as &dyn Any).downcast_ref().ok_or(Error::WrongEmulator(self.emulator.name()))
    }

    /// Plays in a window until the user closes it or it `is_over`. A crash stays on the screen, and is the result.
    pub fn play(self, mut is_over: impl FnMut() -> bool, mut on_event: impl FnMut(Event)) -> Result<()> {
        Session::open(self, Mode::Window)?.play(&mut is_over, &mut on_event)
    }

    /// Runs at full speed with no display, until the game reports that it has finished or crashed.
    pub fn run(self, headless: Headless, mut on_event: impl FnMut(Event)) -> Result<Run> {
        let Headless { video_frames, screenshot } = headless;
        let mode = if screenshot { Mode::Photographed } else { Mode::Unseen { video_frames: Some(video_frames) } };
        let mut session = Session::open(self, mode)?;
        session.run(video_frames, &mut on_event)?;
        let Some(outcome) = session.outcome() else {
            return Err(Error::Hung { video_frames, function: session.current_function() });
        };
        let sound = if self.records_sound { session.sound()? } else { Vec::new() };
        // An emulator on a display takes keys only once it has been photographed.
        let screenshot =
            (screenshot || session.has_display()).then(|| session.last_picture()).transpose()?.filter(|_| screenshot);
        session.switch_off()?;
        Ok(Run { outcome, screenshot, sound })
    }

    /// Stops the game at its start, for GDB.
    pub fn debug(self, has_window: bool, on_event: &'a mut dyn FnMut(Event)) -> Result<Debugger<'a>> {
        let mode = if has_window { Mode::Window } else { Mode::Unseen { video_frames: None } };
        Debugger::new(Session::open(Self { is_debugged: true, ..self }, mode)?, on_event)
    }

    /// Starts a headless session, paused before the first instruction.
    pub fn start(self) -> Result<Session<'a>> {
        Session::open(self, Mode::Unseen { video_frames: None })
    }

    /// Like [`start`](Self::start), for a session that can [record](Session::record) instructions.
    pub fn start_recording(self) -> Result<Session<'a>> {
        Session::open(self, Mode::Recorded)
    }

    /// Starts on a private display, for a session that can [act](Session::act).
    pub fn start_with_keyboard(self) -> Result<Session<'a>> {
        Session::open(self, Mode::Photographed)
    }
}
