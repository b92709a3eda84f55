//! `telson doctor`.

use std::fs;
use std::process::Command;

use clap::ValueEnum;
use miette::{IntoDiagnostic, Result, ensure};
use telson_emulators::find_program;
use telson_machine::{Tool, say};
use telson_toolchain::{Error, GnuTools};

use crate::targets;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum System {
    /// Debian, Ubuntu and their relatives
    Debian,
    Fedora,
    Arch,
    Macos,
    /// Debian or Ubuntu under Windows
    Wsl,
}

const ONLY_X11: &str = "not available: use MAME for screenshots";

/// Those that no one machine has to itself.
const TOOLS: &[Tool] = &[
    Tool::to_build(
        &["cc"],
        "links what runs on this computer",
        ["sudo apt install gcc libc6-dev", "sudo dnf install gcc", "sudo pacman -S gcc", "xcode-select --install"],
    ),
    Tool::to_build(
        &["m68k-linux-gnu-gcc", "m68k-elf-gcc"],
        "compiles for the 68000",
        [
            "sudo apt install gcc-m68k-linux-gnu",
            "sudo dnf install gcc-m68k-linux-gnu",
            "yay -S m68k-elf-gcc",
            "brew install m68k-elf-gcc",
        ],
    ),
    Tool::to_build(
        &["m68k-linux-gnu-ld", "m68k-elf-ld"],
        "links for the 68000",
        [
            "sudo apt install binutils-m68k-linux-gnu",
            "sudo dnf install binutils-m68k-linux-gnu",
            "yay -S m68k-elf-binutils",
            "brew install m68k-elf-binutils",
        ],
    ),
    Tool::optional(
        &["Xvfb"],
        "runs emulators other than MAME with no window",
        [
            "sudo apt install xvfb xauth",
            "sudo dnf install xorg-x11-server-Xvfb",
            "sudo pacman -S xorg-server-xvfb",
            ONLY_X11,
        ],
    ),
    Tool::optional(
        &["xdotool"],
        "takes their screenshots",
        ["sudo apt install xdotool", "sudo dnf install xdotool", "sudo pacman -S xdotool", ONLY_X11],
    ),
    telson_machine_web::CHROMIUM,
    Tool::optional(
        crate::debug::GDBS,
        "`telson debug` starts",
        [
            "sudo apt install gdb-multiarch",
            "sudo dnf install gdb && sudo ln -s /usr/bin/gdb /usr/local/bin/gdb-multiarch",
            "yay -S m68k-elf-gdb",
            "brew install m68k-elf-gdb",
        ],
    ),
    Tool::optional(
        &["tiled", "/Applications/Tiled.app/Contents/MacOS/Tiled"],
        "edits levels",
        ["sudo apt install tiled", "sudo dnf install tiled", "sudo pacman -S tiled", "brew install --cask tiled"],
    ),
];

impl System {
    fn of_this_computer() -> Self {
        let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
        let is = |family| release.lines().any(|line| line.starts_with("ID") && line.contains(family));
        let guesses =
            [(cfg!(target_os = "macos"), Self::Macos), (is("fedora"), Self::Fedora), (is("arch"), Self::Arch)];
        guesses.into_iter().find_map(|(holds, system)| holds.then_some(system)).unwrap_or(Self::Debian)
    }

    fn column(self) -> usize {
        if self == Self::Wsl { Self::Debian as usize } else { self as usize }
    }
}

/// Reports on them.
fn has_desktop_libraries(system: System) -> bool {
    const NAME: &str = "the headers of ALSA and udev";
    let commands = [
        "sudo apt install pkg-config libasound2-dev libudev-dev",
        "sudo dnf install alsa-lib-devel systemd-devel",
        "sudo pacman -S pkgconf alsa-lib systemd-libs",
        "not needed",
    ];
    let has = Command::new("pkg-config").args(["--exists", "alsa", "libudev"]).status().is_ok_and(|it| it.success());
    let remedy =
        format!("which give the host's window sound and controllers\n           {}", commands[system.column()]);
    say(if has { format!("found    {NAME}") } else { format!("missing  {NAME}, {remedy}") });
    has
}

/// Fails if something is missing that a build needs.
pub fn run(system: Option<System>) -> Result<()> {
    let (system, rust) = (system.unwrap_or_else(System::of_this_computer), telson_toolchain::find_rust());
    say(rust.as_ref().map_or_else(
        |error: &Error| format!("missing  {error}"),
        |()| "found    Rust and its library's source".into(),
    ));
    let mut can_build = rust.is_ok();
    let tools = TOOLS.iter().chain(targets::machines().flat_map(|machine| machine.tools));
    for Tool { programs, purpose, is_needed_to_build, commands } in targets::distinct(tools) {
        match programs.iter().find(|program| find_program(program).is_ok()) {
            Some(program) => say(format_args!("found    {program}")),
            None => {
                say(format_args!(
                    "missing  {}, which {purpose}\n           {}",
                    programs[0],
                    commands[system.column()]
                ));
                can_build &= !is_needed_to_build;
            }
        }
    }
    if cfg!(target_os = "linux") {
        can_build &= has_desktop_libraries(system);
    }
    if system != System::Debian {
        say("Only Debian's commands have been tried.");
    }
    ensure!(can_build, "games cannot be built until what is missing has been installed");
    GnuTools::find().map(drop).into_diagnostic()
}
