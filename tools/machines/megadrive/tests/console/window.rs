//! Play in a window, on a private display. The player is a second copy of this program, so that it
//! can have its own environment and be killed.

use std::io::{BufRead, BufReader, Lines};
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use telson::Buttons;
use telson_emulators::{Emulator, Event};
use telson_machine_megadrive::MEGA_DRIVE;
use telson_machine_megadrive::emulators::BLASTEM;
use tempfile::TempDir;

use crate::scenario::{Scenario, pads_line};

tests! {
    each: [the_documented_keys_work],
    once: [a_killed_player_leaves_nothing_behind, no_display_is_an_error]
}

const PLAY: &str = "TELSON_TEST_PLAY";

/// X's names for both players' keys, in the order of `Buttons::NAMED`.
const KEYS: [&str; 2] = ["Up Down Left Right z x c a s d Return BackSpace", "i k j l v b n f g h o u"];

/// If a test started this program as the player, plays and prints the log.
pub fn play_if_asked() {
    let Ok(name) = env::var(PLAY) else { return };
    let emulator = MEGA_DRIVE.emulator(&name).unwrap();
    // BlastEm can outlive its display.
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(60));
        process::exit(2);
    });
    let result = Scenario::new("pads").on(emulator).play(
        || false,
        |event| {
            if let Event::Log(line) = event {
                println!("{line}");
            }
        },
    );
    process::exit(result.inspect_err(|error| println!("{error}")).is_err().into());
}

/// A process whose output is read by lines. It is killed when dropped.
struct Process(Child, Lines<BufReader<ChildStdout>>);

impl Process {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    fn line(&mut self) -> String {
        self.1.next().expect("it has more to say").unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A display that ends when its last window closes. So does a test that would wait for ever.
fn display() -> (Process, String) {
    let arguments = "60 Xvfb -displayfd 1 -nolisten tcp -terminate 1 -screen 0 320x240x24".split(' ');
    let mut server = Process::start(Command::new("timeout").args(arguments));
    let name = format!(":{}", server.line());
    (server, name)
}

/// Plays with its temporary files in `folder`.
fn player(emulator: &'static dyn Emulator, display: &str, folder: &TempDir) -> Process {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(PLAY, emulator.command()).env("TMPDIR", folder.path()).env("DISPLAY", display);
    Process::start(command.envs([("SDL_VIDEODRIVER", "x11"), ("SDL_AUDIODRIVER", "dummy")]))
}

fn is_empty(folder: &TempDir) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

fn the_documented_keys_work(emulator: &'static dyn Emulator) {
    let ((mut server, display), folder) = (display(), TempDir::new().unwrap());
    let xdotool = |action, key: &str| {
        assert!(
            Command::new("xdotool")
                .arg(action)
                .args(key.split(' '))
                .env("DISPLAY", &display)
                .status()
                .unwrap()
                .success()
        );
    };
    let mut player = player(emulator, &display, &folder);
    let idle = [(true, Buttons::NONE); 2];
    assert_eq!(player.line(), pads_line(idle));

    for (port, keys) in KEYS.into_iter().enumerate() {
        for (key, (_, button)) in keys.split(' ').zip(Buttons::NAMED) {
            let mut pads = idle;
            pads[port].1 = button;
            xdotool("keydown", key);
            assert_eq!(player.line(), pads_line(pads), "{key}");
            xdotool("keyup", key);
            assert_eq!(player.line(), pads_line(idle), "{key}");
        }
    }
    xdotool("keydown", "Escape sleep 0.3 keyup Escape");
    assert!(player.0.wait().unwrap().success());
    assert!(server.0.wait().unwrap().success() && is_empty(&folder));
}

fn a_killed_player_leaves_nothing_behind() {
    let ((mut server, display), folder) = (display(), TempDir::new().unwrap());
    let mut player = player(BLASTEM, &display, &folder);
    player.line();
    assert!(!is_empty(&folder));
    drop(player);
    assert!(server.0.wait().unwrap().success(), "the window has closed");
    assert!((0..600).any(|_| {
        thread::sleep(Duration::from_millis(50));
        is_empty(&folder)
    }));
}

fn no_display_is_an_error() {
    let folder = TempDir::new().unwrap();
    for &emulator in MEGA_DRIVE.emulators {
        let mut player = player(emulator, "", &folder);
        assert_eq!(player.line(), format!("{emulator} quit unexpectedly after printing:"));
        assert!(!player.0.wait().unwrap().success() && is_empty(&folder));
    }
}
