//! The programs that `telson doctor` looks for.

/// Something to install.
#[derive(PartialEq, Eq)]
pub struct Tool {
    /// Any one of these programs will do.
    pub programs: &'static [&'static str],
    /// What it does, to follow "which".
    pub purpose: &'static str,
    /// Whether games cannot be built without it.
    pub is_needed_to_build: bool,
    /// How to get it on Debian, Fedora, Arch and macOS.
    pub commands: [&'static str; 4],
}

const Z80_FROM_SOURCE: &str =
    "in the source of GNU binutils: ./configure --target=z80-unknown-coff && make && sudo make install";

impl Tool {
    /// For the machines that have a Z80.
    pub const Z80_ASSEMBLER: Self = Self::to_build(
        &["z80-unknown-coff-as"],
        "assembles the cartridges' sound programs",
        ["sudo apt install binutils-z80", Z80_FROM_SOURCE, Z80_FROM_SOURCE, Z80_FROM_SOURCE],
    );

    /// For those that it emulates.
    pub const MAME: Self = Self::optional(
        &["mame"],
        "plays cartridges, and needs no display",
        ["sudo apt install mame", "sudo dnf install mame", "sudo pacman -S mame", "brew install mame"],
    );

    /// One that a build needs.
    pub const fn to_build(
        programs: &'static [&'static str],
        purpose: &'static str,
        commands: [&'static str; 4],
    ) -> Self {
        Self { programs, purpose, is_needed_to_build: true, commands }
    }

    /// One that it does not.
    pub const fn optional(
        programs: &'static [&'static str],
        purpose: &'static str,
        commands: [&'static str; 4],
    ) -> Self {
        Self { programs, purpose, is_needed_to_build: false, commands }
    }
}
