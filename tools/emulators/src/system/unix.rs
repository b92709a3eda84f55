use std::fs::File;
use std::io;
pub use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix_openpty::rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

/// Has a command run in the group that this process leads, or else lead one.
pub fn join_group(command: &mut Command, leader: Option<u32>) -> io::Result<()> {
    command.process_group(leader.unwrap_or(0) as i32);
    Ok(())
}

/// A terminal that neither echoes nor edits what passes through it: the end that controls it, and a program's.
pub fn raw_terminal() -> io::Result<[File; 2]> {
    let pty = rustix_openpty::openpty(None, None)?;
    let mut settings = tcgetattr(&pty.user)?;
    settings.make_raw();
    tcsetattr(&pty.user, OptionalActions::Now, &settings)?;
    Ok([pty.controller, pty.user].map(File::from))
}
