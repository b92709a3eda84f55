//! The inspector's keys.

use telson::asset::Devices;

use super::overlays::Overlay;
use crate::controls::{self, Controls};

/// No game can use it. It shows the legend, and takes the other keys from a game that uses them.
const OWN_KEY: &str = "Backquote";
const BACK: &str = "Comma";
/// A key that is held repeats after this many ticks.
const REPEAT_TICKS: u32 = 15;
/// A rewind gains a frame a tick each time that this many have passed.
const HURRY_TICKS: u32 = 60;
const MOST_HURRY: u32 = 8;
/// How long the legend shows by itself.
const WELCOME_TICKS: u32 = 180;

#[derive(Clone, Copy)]
pub enum Command {
    Pause,
    /// By this many frames.
    Back(u32),
    Forward,
    Restart,
    Toggle(Overlay),
}

/// Each key, what the legend says of it, and what it does.
const KEYS: [(&str, &str, Command); 9] = [
    ("KeyP", "P pause", Command::Pause),
    (BACK, ", rewind", Command::Back(1)),
    ("Period", ". step", Command::Forward),
    ("KeyR", "R restart", Command::Restart),
    ("Digit1", "1 bodies", Command::Toggle(Overlay::Bodies)),
    ("Digit2", "2 surfaces", Command::Toggle(Overlay::Surfaces)),
    ("Digit3", "3 windows", Command::Toggle(Overlay::Windows)),
    ("Digit4", "4 wires", Command::Toggle(Overlay::Wires)),
    ("Digit5", "5 actors", Command::Toggle(Overlay::List)),
];

pub struct Keyboard {
    /// For how many ticks each key has been held.
    held: [u32; KEYS.len()],
    legend_ticks: u32,
}

impl Keyboard {
    pub fn new(is_first_build: bool) -> Self {
        Self { held: [0; _], legend_ticks: if is_first_build { WELCOME_TICKS } else { 0 } }
    }

    /// Call it on each tick, before the game reads the controls.
    pub fn read(&mut self, controls: &mut Controls, devices: Devices) -> Vec<Command> {
        let has_all_keys = controls.is_held(OWN_KEY);
        self.legend_ticks = self.legend_ticks.saturating_sub(1).max(has_all_keys.into());
        let mut commands = Vec::new();
        for (&(key, _, command), held) in KEYS.iter().zip(&mut self.held) {
            let is_own = has_all_keys || !controls::is_used(key, devices);
            let is_pressed = is_own && controls.take_press(key);
            *held = if is_own && controls.is_held(key) && !is_pressed { *held + 1 } else { 0 };
            commands.extend(match command {
                Command::Back(_) if *held >= REPEAT_TICKS => {
                    Some(Command::Back(MOST_HURRY.min(1 + *held / HURRY_TICKS)))
                }
                Command::Forward if *held >= REPEAT_TICKS => Some(command),
                _ => is_pressed.then_some(command),
            });
        }
        commands
    }

    pub fn is_rewinding(controls: &Controls) -> bool {
        controls.is_held(BACK)
    }

    /// The lines that say what the keys do, while those are wanted.
    pub fn legend(&self) -> Vec<String> {
        let line = |is_overlay: bool| {
            let keys = KEYS.iter().filter(|(.., command)| matches!(command, Command::Toggle(_)) == is_overlay);
            Vec::from_iter(keys.map(|&(_, words, _)| words)).join("  ")
        };
        if self.legend_ticks > 0 { vec![line(false) + "  ` keys", line(true)] } else { Vec::new() }
    }
}
