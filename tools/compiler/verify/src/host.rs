//! Runs a program on the host.

use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use telson_toolchain::Error as BuildError;
use wait_timeout::ChildExt;

use crate::Error;

/// Far longer than the host needs for anything that the 68000 finishes.
const PATIENCE: Duration = Duration::from_secs(60);

/// A program built for the host.
#[derive(Debug)]
pub struct HostProgram {
    executable: PathBuf,
}

impl HostProgram {
    pub(crate) fn new(executable: PathBuf) -> Self {
        Self { executable }
    }

    /// The result of one check. A panic's message goes to standard error.
    pub fn run(&self, check: u16) -> Result<u32, Error> {
        let ended = self.run_to_end(check).map_err(BuildError::at(&self.executable))?;
        let (status, output) = ended.ok_or(Error::HostHung(PATIENCE.as_secs()))?;
        output.trim().parse().map_err(|_| Error::HostFailed(status))
    }

    fn run_to_end(&self, check: u16) -> io::Result<Option<(ExitStatus, String)>> {
        let mut child = Command::new(&self.executable).arg(check.to_string()).stdout(Stdio::piped()).spawn()?;
        if child.wait_timeout(PATIENCE)?.is_none() {
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        }
        let output = child.wait_with_output()?;
        Ok(Some((output.status, String::from_utf8_lossy(&output.stdout).into_owned())))
    }
}
