//! A browser with no window.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use miette::{IntoDiagnostic, Result, ensure, miette};
use telson_emulators::find_program;
use telson_machine::Tool;
use tempfile::TempDir;

/// Any browser plays a game, but a headless run needs this one's options.
pub const CHROMIUM: Tool = Tool::optional(
    &["chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    "runs a web build with no window",
    [
        "sudo apt install chromium",
        "sudo dnf install chromium",
        "sudo pacman -S chromium",
        "brew install --cask google-chrome",
    ],
);

const QUIET: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
];

/// The command for one that keeps to itself, with its profile in `folder`.
pub fn headless_browser(folder: &Path) -> Result<Command> {
    let program = CHROMIUM.programs.iter().find_map(|program| find_program(program).ok());
    let missing = || miette!(help = "`telson doctor` says how to get it.", "a headless run of a page needs Chromium");
    let mut command = Command::new(program.ok_or_else(missing)?);
    command.args(QUIET).arg(format!("--user-data-dir={}", folder.display()));
    // It refuses to start its sandbox as root.
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    Ok(command)
}

/// It ends when it is dropped.
pub struct Browser {
    process: Child,
    folder: TempDir,
}

impl Browser {
    pub fn open(address: &str) -> Result<Self> {
        let folder = TempDir::with_prefix("telson-browser-").into_diagnostic()?;
        let log = File::create(folder.path().join("log")).into_diagnostic()?;
        let mut command = headless_browser(folder.path())?;
        // What it leaves behind then goes with the folder.
        command.env("TMPDIR", folder.path()).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
        Ok(Self { process: command.spawn().into_diagnostic()?, folder })
    }

    /// Fails if it has ended.
    pub fn check(&mut self) -> Result<()> {
        let log = || fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        ensure!(self.process.try_wait().into_diagnostic()?.is_none(), "the browser has quit:\n{}", log());
        Ok(())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
