//! Runs GCC, the assembler and the linker.

mod arguments;
mod audit;
mod compile;
mod link;
mod splice;
mod tas;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use crate::Error;

/// The releases of GCC whose flags and dumps the audit has been tested with.
pub const KNOWN_GCCS: RangeInclusive<u32> = 12..=16;

/// A GCC and binutils for the 68000.
#[derive(Clone, Copy, Debug)]
pub struct GnuTools {
    prefix: &'static str,
}

impl GnuTools {
    /// Looks on the `PATH` for Debian's set, then for a bare-metal one, with a GCC of a known release.
    pub fn find() -> Result<Self, Error> {
        let mut refusal = Error::MissingGcc;
        for tools in ["m68k-linux-gnu-", "m68k-elf-"].map(|prefix| Self { prefix }) {
            let Ok(output) = tools.command("gcc").arg("-dumpversion").output() else { continue };
            let version = String::from_utf8_lossy(&output.stdout).trim().to_owned();
            if version
                .split(['.', '-'])
                .next()
                .and_then(|major| major.parse().ok())
                .is_some_and(|major| KNOWN_GCCS.contains(&major))
            {
                return Ok(tools);
            }
            refusal = Error::UnknownGcc { prefix: tools.prefix, version };
        }
        Err(refusal)
    }

    /// A command that runs one of the set, such as `objdump`.
    pub fn command(self, tool: &str) -> Command {
        Command::new(format!("{}{tool}", self.prefix))
    }
}

/// The tools at work in one folder. They see only relative names, so no path reaches the output.
pub struct Session<'a> {
    tools: GnuTools,
    folder: &'a Path,
}

impl<'a> Session<'a> {
    pub fn new(tools: GnuTools, folder: &'a Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        Ok(Self { tools, folder })
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        fs::write(&path, text).map_err(Error::at(path))
    }

    fn read(&self, name: &str) -> Result<String, Error> {
        let path = self.folder.join(name);
        fs::read_to_string(&path).map_err(Error::at(path))
    }

    fn run<'b>(&self, tool: &str, arguments: impl IntoIterator<Item = &'b str>) -> Result<(), Error> {
        let mut command = self.tools.command(tool);
        command.args(arguments).current_dir(self.folder).env("LC_ALL", "C");
        let result = command.output().map_err(Error::at(command.get_program()))?;
        if result.status.success() {
            return Ok(());
        }
        let output = String::from_utf8_lossy(&result.stderr).trim_end().to_owned();
        Err(Error::Tool { tool: command.get_program().display().to_string(), output })
    }
}
