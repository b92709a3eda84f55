//! What a session needs to know of an emulator.

use std::fmt;
use std::process::Command;

use image::RgbImage;

use crate::display::Display;
use crate::probe::Probe;
use crate::{Console, Error, Link, Result, Sandbox, Store};

/// An emulator, as one machine.
pub trait Emulator: Sync {
    /// What its makers call it.
    fn name(&self) -> &'static str;

    /// The name of its executable, which is also its name on the command line.
    fn command(&self) -> &'static str;

    /// How far it can be steered.
    fn control(&self) -> Control;

    /// Where it keeps the machine's saves.
    fn store(&self, console: Console) -> Store;

    /// Writes its files and adds its arguments. Returns the private display that it is to draw on, if it needs one.
    fn prepare(
        &self,
        console: Console,
        mode: Mode,
        sandbox: &mut Sandbox,
        command: &mut Command,
    ) -> Result<Option<Display>>;

    /// Sends it what it must know before the game starts.
    fn attach(&self, _console: Console, _mode: Mode, _link: &mut Link) -> Result<()> {
        Ok(())
    }

    /// Puts one of the game's disks in a drive, counting from zero.
    fn insert_disk(&self, _console: Console, _disk: usize, _sandbox: &Sandbox) -> Result<()> {
        Ok(())
    }

    /// The picture of a game that has halted on that display.
    fn photograph(
        &self,
        _console: Console,
        _display: &Display,
        _sandbox: &Sandbox,
        _link: &mut Link,
    ) -> Result<RgbImage> {
        Err(Error::NeedsMame("take a screenshot"))
    }

    /// Where a paused game's main line is, if it can tell.
    fn current_address(&self, _link: &mut Link) -> Option<u32> {
        None
    }

    /// What stops a game that [is debugged](Console::is_debugged).
    fn probe(&self) -> Box<dyn Probe>;

    /// What comes before the samples in its [recording](crate::sound::FILE).
    fn sound_header_bytes(&self) -> usize {
        0
    }
}

impl fmt::Display for dyn Emulator + '_ {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// How far an emulator can be steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// It runs MAME's script. That pauses at the end of each video frame, answers every request, and needs no display.
    Script,
    /// It speaks GDB's remote protocol, and pauses in the vblank handler. So it counts only the frames on which the
    /// game takes that interrupt.
    Debugger,
    /// It never pauses, and only passes the game's lines on.
    None,
}

/// Who sees the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A player.
    Window,
    /// Nobody, but the last one is wanted.
    Photographed,
    /// Nobody, and MAME has its debugger, which slows it.
    Recorded,
    /// Nobody.
    Unseen {
        /// The emulator may end by itself some time after this many.
        video_frames: Option<u32>,
    },
}
