//! Turns what rustc has made into an ELF file, unless that has been done.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use telson_linker::Link;

use crate::{Build, Error, Toolchain, roles, write_if_changed};

impl Toolchain {
    pub(crate) fn link(&self, input: PathBuf, build: &Build, elf: &Path) -> Result<(), Error> {
        let link = Link {
            input,
            output: elf.into(),
            memory_map: build.memory_map.clone(),
            sysroot: self.sysroot.clone(),
            own_sources: build.lines.map(|lines| lines.own_sources.into()),
        };
        let age = fs::metadata(&self.linker).and_then(|file| file.modified()).map_err(Error::at(&self.linker))?;
        let (stamp, stamp_file) = (digest((link.fingerprint()?, age)), elf.with_extension("stamp"));
        let is_linked = elf.exists() && fs::read_to_string(&stamp_file).is_ok_and(|last| last == stamp);
        if is_linked && env::var_os(roles::KEEP).is_none() {
            return Ok(());
        }

        // A link that is interrupted must not pass for the last one.
        write_if_changed(&stamp_file, "")?;
        let linker = roles::linker(&self.linker, &link).map_err(io::Error::from);
        let output = linker.and_then(|mut linker| linker.output()).map_err(Error::at(&self.linker))?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
            return Err(Error::Link(if message.is_empty() { output.status.to_string() } else { message }));
        }
        write_if_changed(&stamp_file, stamp).map(drop)
    }
}

/// A name for a value.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
