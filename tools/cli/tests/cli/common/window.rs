//! Commands that go on running, with a window on a private display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use super::Telson;

/// A build may have to wait for those of other tests.
const PATIENCE: Duration = Duration::from_secs(900);

/// A process and all that it prints. It is killed when dropped.
pub struct Running(Child, Receiver<String>);

impl Running {
    pub fn start(mut command: Command) -> Self {
        let ((reader, writer), (sender, lines)) = (io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self(child, lines)
    }

    #[track_caller]
    pub fn wait_for(&self, part: &str) -> String {
        let mut passed = Vec::new();
        loop {
            match self.1.recv_timeout(PATIENCE) {
                Ok(line) if line.contains(part) => return line,
                Ok(line) => passed.push(line),
                Err(_) => panic!("expected {part:?} after:\n{}", passed.join("\n")),
            }
        }
    }

    pub fn ending(mut self) -> ExitStatus {
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Display {
    name: String,
    _server: Running,
}

impl Display {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -nolisten tcp -screen 0 320x240x24".split(' '));
        let server = Running::start(command);
        let number = std::iter::repeat_with(|| server.wait_for("")).find(|line| line.parse::<u32>().is_ok());
        Self { name: format!(":{}", number.unwrap()), _server: server }
    }

    pub fn start(&self, Telson(mut command): Telson) -> Running {
        command.envs([("DISPLAY", self.name.as_str()), ("SDL_VIDEODRIVER", "x11"), ("SDL_AUDIODRIVER", "dummy")]);
        Running::start(command)
    }

    /// Works the keyboard, with xdotool's arguments.
    pub fn keys(&self, actions: &str) {
        assert!(
            Command::new("xdotool").args(actions.split(' ')).env("DISPLAY", &self.name).status().unwrap().success()
        );
    }
}
