//! MAME, with a script that answers a session's requests.

use std::process::Command;

use crate::display::Display;
use crate::probe::Probe;
use crate::{Access, Console, Control, Emulator, Link, Mode, Result, Sandbox, Store, keys, sound};

const SCRIPT: &str = "remote.lua";

const ALWAYS: &str = "-noreadconfig -noplugins -skip_gameinfo -snapshot_directory . -autoboot_delay 0";
const IN_A_WINDOW: &str = "-window -nomaximize -resolution 896x672 -nofilter -nomouse";
const HEADLESS: &str = "-video none -sound none -nothrottle -joystickprovider none";
/// GDB's number for the program counter is 17.
const READ_PC: &str = "p11";
const WAV_HEADER_BYTES: usize = 44;

/// What makes MAME one machine.
pub trait Driver: Sync {
    /// The machine's part of the script. It defines `LOG_PORT`, `CYCLES_A_SECOND`, `buttons`, `after_frame` and the
    /// request `reset`.
    const SCRIPT: &str;
    /// Whether the machine has a stand-in for its BIOS.
    const HAS_BIOS: bool;

    /// Writes the machine's files, and adds its arguments.
    fn insert(&self, console: Console, sandbox: &Sandbox, mame: &mut Command) -> Result<()>;

    /// Where MAME keeps its saves.
    fn store(&self, console: Console) -> Store;
}

/// MAME, which can be scripted, but makes video transfers nearly free.
pub struct Mame<D>(pub D);

impl<D: Driver> Emulator for Mame<D> {
    fn name(&self) -> &'static str {
        "MAME"
    }

    fn command(&self) -> &'static str {
        "mame"
    }

    fn control(&self) -> Control {
        Control::Script
    }

    fn store(&self, console: Console) -> Store {
        self.0.store(console)
    }

    fn prepare(
        &self,
        console: Console,
        mode: Mode,
        sandbox: &mut Sandbox,
        command: &mut Command,
    ) -> Result<Option<Display>> {
        self.0.insert(console, sandbox, command)?;
        if console.records_sound {
            command.args(["-wavwrite", sound::FILE]);
        }
        sandbox.write(SCRIPT, include_str!("mame.lua").replace("--MACHINE--", D::SCRIPT))?;
        command.args(["-autoboot_script", SCRIPT]).args(ALWAYS.split(' '));
        if mode == Mode::Window {
            command.args(IN_A_WINDOW.split(' '));
        } else {
            command.args(HEADLESS.split(' ')).env("SDL_VIDEODRIVER", "dummy");
        }
        // The debugger also spares a player the warning that a stand-in BIOS has the wrong checksum.
        if mode == Mode::Recorded || console.is_debugged || mode == Mode::Window && D::HAS_BIOS {
            command.args(["-debug", "-debugger", "none"]);
        }
        Ok(None)
    }

    fn attach(&self, _: Console, mode: Mode, link: &mut Link) -> Result<()> {
        if mode == Mode::Window {
            for keys::Binding { key, player, button } in keys::bindings().chain(keys::later_bindings()) {
                link.ask(&format!("bind {} {} KEYCODE_{}", keys::port(player), button.bits(), key.to_uppercase()))?;
            }
        }
        Ok(())
    }

    fn current_address(&self, link: &mut Link) -> Option<u32> {
        link.ask_number(READ_PC).ok()
    }

    fn probe(&self) -> Box<dyn Probe> {
        Box::new(FrameByFrame)
    }

    fn sound_header_bytes(&self) -> usize {
        WAV_HEADER_BYTES
    }
}

/// The script hears no request while the game runs.
struct FrameByFrame;

impl Probe for FrameByFrame {
    fn resume(&mut self, link: &mut Link) {
        link.send("frame");
    }
}

/// Reads the script's `CYCLE:ADDRESS` for a read, or its `CYCLE:ADDRESS=WORD` for a write.
pub(crate) fn parse_access(text: &str) -> Option<Access> {
    let mut numbers = text.split([':', '=']);
    let (cycle, address) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    Some(Access { address, written: numbers.next().map(str::parse).transpose().ok()?, cycle })
}
