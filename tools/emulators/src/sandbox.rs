//! A temporary home for an emulator, which takes its files and processes with it.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use crate::system::join_group;
use crate::{Error, Result};

/// Debian keeps emulators here, and leaves it out of root's `PATH`.
const GAMES: &str = "/usr/games";

/// Waits for its input to close, then ends its process group, runs any will, and removes the folder. Unlike a
/// destructor, that also happens when this process is interrupted or killed.
const JANITOR: &str = r#"trap '' TERM; read -r line; kill 0; cd "$0" && sh will; rm -rf "$0""#;

/// Where `program` is installed.
pub fn find(program: &'static str) -> Result<PathBuf> {
    which::which(program)
        .or_else(|_| which::which_in(program, Some(GAMES), "/"))
        .map_err(|_| Error::NotInstalled { program })
}

/// A temporary folder, and the processes that run in it.
pub struct Sandbox {
    folder: TempDir,
    janitor: Child,
    children: Vec<Child>,
}

impl Sandbox {
    pub(crate) fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("telson-emulator-")?;
        let mut janitor = Command::new("/bin/sh");
        janitor.args(["-c", JANITOR]).arg(folder.path()).stdin(Stdio::piped()).stderr(Stdio::null());
        join_group(&mut janitor, None)?;
        Ok(Self { janitor: janitor.spawn()?, folder, children: Vec::new() })
    }

    /// Where a file of it is.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file of it, and any folders on the way.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(fs::write(path, contents)?)
    }

    /// Has this script run in the folder when the sandbox ends, however that comes about.
    pub(crate) fn leave_will(&self, script: &str) -> Result<()> {
        self.write("will", script)
    }

    /// A command that runs in the sandbox, out of reach of the user's own settings.
    pub fn command(&self, program: &'static str) -> Result<Command> {
        let mut command = Command::new(find(program)?);
        command.current_dir(&self.folder).envs(["HOME", "TMPDIR"].map(|name| (name, self.folder.path())));
        join_group(&mut command, Some(self.janitor.id()))?;
        // SDL would turn the janitor's signal into an event, which a paused emulator never reads.
        command.env("SDL_NO_SIGNAL_HANDLERS", "1");
        // The key to the user's display stays in the real home.
        if let (None, Some(home)) = (env::var_os("XAUTHORITY"), env::home_dir()) {
            command.env("XAUTHORITY", home.join(".Xauthority"));
        }
        Ok(command)
    }

    /// Starts a process that lasts no longer than the sandbox.
    pub(crate) fn spawn(&mut self, mut command: Command) -> Result<()> {
        self.children.push(command.spawn()?);
        Ok(())
    }

    /// Waits for the newest process to end, and tells whether it did so cleanly.
    pub(crate) fn wait(&mut self) -> Result<bool> {
        Ok(self.children.last_mut().map(Child::wait).transpose()?.is_some_and(|status| status.success()))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // The emulator goes first, as it has nothing to save. Xvfb needs the janitor's gentler
        // signal, to remove its socket. Waiting for the janitor closes its input.
        _ = self.children.last_mut().map(Child::kill);
        _ = self.janitor.wait();
        for child in &mut self.children {
            _ = child.wait();
        }
    }
}
