//! A private X display, for emulators that save a picture only when a key is pressed in their window.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use image::RgbImage;

use crate::link::{Link, PATIENCE};
use crate::sandbox::Sandbox;
use crate::{Error, Result};

/// The window fills the screen, so the pointer is over it and it gets the keys. Both are tiny to
/// save time: a screenshot does not depend on their size.
pub const SIZE: [&str; 2] = ["64", "48"];
const POLL: Duration = Duration::from_millis(10);

/// An X server, which lasts as long as its sandbox.
pub struct Display {
    name: String,
}

impl Display {
    /// Starts one, and waits until it is ready.
    pub fn start(sandbox: &mut Sandbox) -> Result<Self> {
        let mut command = sandbox.command("Xvfb")?;
        // It takes a free display, and prints the number when it is ready.
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &format!("{}x24", SIZE.join("x"))]);
        let mut link = Link::open("Xvfb", command, sandbox)?;
        while let Some(line) = link.next_piece()? {
            match line.trim().parse::<u32>() {
                Ok(number) => return Ok(Self { name: format!(":{number}") }),
                Err(_) => link.keep(line.trim()),
            }
        }
        Err(link.quit())
    }

    /// Makes a program draw here.
    pub fn attach(&self, command: &mut Command) {
        command.env("DISPLAY", &self.name).env("SDL_VIDEODRIVER", "x11");
    }

    /// Works the keyboard or the mouse, with xdotool's arguments.
    pub(crate) fn act(&self, sandbox: &Sandbox, actions: &str) -> Result<()> {
        let result = sandbox.command("xdotool")?.env("DISPLAY", &self.name).args(actions.split(' ')).output()?;
        if !result.status.success() {
            let output = String::from_utf8_lossy(&result.stderr).trim().into();
            return Err(Error::Quit { program: "xdotool".into(), output });
        }
        Ok(())
    }

    /// Works a key until the emulator has saved a picture whose name starts with `name`, and takes that. `press` is
    /// xdotool's `key` for a tap or its `keydown` to hold it.
    pub fn photograph(&self, sandbox: &Sandbox, link: &Link, [press, key]: [&str; 2], name: &str) -> Result<RgbImage> {
        self.act(sandbox, &format!("{press} {key}"))?;
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            for file in fs::read_dir(sandbox.path(""))?
                .flatten()
                .filter(|file| file.file_name().to_string_lossy().starts_with(name))
            {
                if let Ok(picture) = image::open(file.path()) {
                    self.act(sandbox, &format!("keyup {key}"))?;
                    fs::remove_file(file.path())?;
                    return Ok(picture.into_rgb8());
                }
            }
            thread::sleep(POLL);
        }
        Err(link.unresponsive())
    }
}
