//! Turns assembly that stands alone, such as a sound processor's program, into the bytes of a ROM.

use std::fs;
use std::process::Command;

use crate::{Error, GnuTools};

const Z80_TOOLS: &str = "z80-unknown-coff-";

/// The processor that a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processor {
    /// The main one.
    M68000,
    /// The cartridge machines' sound processor.
    Z80,
}

impl Processor {
    /// Assembles a program whose first byte is at `origin`.
    pub fn assemble(self, source: &str, origin: u32) -> Result<Vec<u8>, Error> {
        let folder = tempfile::tempdir().map_err(Error::at("a temporary folder"))?;
        let [text, bytes] = ["rom.s", "rom.bin"].map(|name| folder.path().join(name));
        fs::write(&text, source).map_err(Error::at(text))?;
        let processor = if self == Self::Z80 { "-march=z80+xyhl" } else { "-m68000" };
        let steps = [
            ("as", format!("{processor} rom.s -o rom.o")),
            ("ld", format!("-Ttext={origin:x} -e {origin} rom.o -o rom")),
            ("objcopy", "-O binary -j .text rom rom.bin".into()),
        ];
        for (tool, arguments) in steps {
            let output = self.command(tool)?.args(arguments.split(' ')).current_dir(&folder).output();
            let output = output.map_err(|_| Error::MissingZ80Tools)?;
            if !output.status.success() {
                return Err(Error::Assembly(String::from_utf8_lossy(&output.stderr).into()));
            }
        }
        fs::read(&bytes).map_err(Error::at(bytes))
    }

    fn command(self, tool: &str) -> Result<Command, Error> {
        Ok(match self {
            Self::M68000 => GnuTools::find()?.command(tool),
            Self::Z80 => Command::new(format!("{Z80_TOOLS}{tool}")),
        })
    }
}
