//! Carries a machine's store between the user's file and the one that its emulator keeps in the sandbox.

use std::fs;
use std::path::Path;

use crate::{Error, Result, Sandbox};

/// What a console has to save on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saves<'a> {
    /// A blank store, which is thrown away.
    Fresh,
    /// The store in this folder, which has a file for each kind. One that is not there yet is blank.
    Kept(&'a Path),
    /// None that works: the slot has no card, or the floppy is write-protected.
    Unusable,
}

/// Where one emulator has one kind of store.
pub struct Store {
    /// The user's file.
    name: &'static str,
    bytes: usize,
    in_sandbox: String,
    /// The store is every `step` bytes of that, from `start`.
    start: usize,
    step: usize,
    must_exist: bool,
}

impl Store {
    /// One of `bytes`, which the user has as the file `name`, and the emulator as the whole of `in_sandbox`.
    pub fn new(name: &'static str, bytes: usize, in_sandbox: &str) -> Self {
        Self { name, bytes, in_sandbox: in_sandbox.into(), start: 0, step: 1, must_exist: false }
    }

    /// It is the end of a file that has more in it.
    pub fn starting_at(self, start: usize) -> Self {
        Self { start, ..self }
    }

    /// It is every second byte of the emulator's file.
    pub fn on_alternate_bytes(self) -> Self {
        Self { step: 2, ..self }
    }

    /// The emulator needs the file even when it is blank.
    pub fn always_there(self) -> Self {
        Self { must_exist: true, ..self }
    }

    /// Call when the emulator's other files are in place.
    pub(crate) fn bring(&self, saves: Saves, sandbox: &Sandbox) -> Result<()> {
        let kept = match saves {
            Saves::Kept(folder) if folder.join(self.name).exists() => {
                let path = folder.join(self.name);
                let bytes = fs::read(&path).map_err(|error| Error::SaveFile(path.clone(), error.to_string()))?;
                if bytes.len() != self.bytes {
                    return Err(Error::SaveFile(path, format!("it has {} bytes, and not {}", bytes.len(), self.bytes)));
                }
                bytes
            }
            _ if self.must_exist => vec![0; self.bytes],
            _ => return Ok(()),
        };
        let mut file =
            if self.start == 0 { vec![0; self.step * self.bytes] } else { fs::read(sandbox.path(&self.in_sandbox))? };
        file[self.start..].iter_mut().step_by(self.step).zip(kept).for_each(|(byte, kept)| *byte = kept);
        sandbox.write(&self.in_sandbox, file)
    }

    /// Call when the emulator has ended. It writes nothing for a cartridge that has no store.
    pub(crate) fn keep(&self, folder: &Path, sandbox: &Sandbox) -> Result<()> {
        let file = fs::read(sandbox.path(&self.in_sandbox)).unwrap_or_default();
        let bytes = Vec::from_iter(file.into_iter().skip(self.start).step_by(self.step));
        if bytes.len() == self.bytes {
            telson_toolchain::write_if_changed(&folder.join(self.name), bytes)?;
        }
        Ok(())
    }
}
