use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

fn refusal<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "on Windows, Telson can run an emulator only in WSL"))
}

/// Fails, as all of these do.
pub fn symlink(_: impl AsRef<Path>, _: impl AsRef<Path>) -> io::Result<()> {
    refusal()
}

pub fn join_group(_: &mut Command, _: Option<u32>) -> io::Result<()> {
    refusal()
}

pub fn raw_terminal() -> io::Result<[File; 2]> {
    refusal()
}
