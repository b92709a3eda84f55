//! `telson watch`.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use miette::{IntoDiagnostic, Result};
use notify::{Event, RecursiveMode, Watcher};
use telson_machine::{Purpose, Tracing, files, game, say};

use crate::arguments::RunArguments;
use crate::run::Built;

/// An editor may take several steps over one save.
const SETTLING: Duration = Duration::from_millis(200);
const WATCHED_FOLDERS: [&str; 2] = ["src", "assets"];

/// Runs until it is interrupted. A game goes on playing until its next build has worked.
pub fn run(arguments: &RunArguments) -> Result<()> {
    arguments.check()?;
    game::check_folder(&arguments.dir)?;
    let folder = arguments.dir.canonicalize().map_err(files::cannot("read", &arguments.dir))?;
    let (_watcher, saves) = watch(&folder).into_diagnostic()?;
    let build = || loop {
        match Built::new(arguments, Purpose::Watch, Tracing::Off) {
            Ok(playable) => return Ok(playable),
            Err(error) => eprintln!("{error:?}"),
        }
        wait_for(&saves)?;
    };
    let mut playable = build()?;
    loop {
        let is_over = AtomicBool::new(false);
        playable = thread::scope(|scope| {
            scope.spawn(|| {
                playable
                    .play(arguments, &|| is_over.load(Ordering::Relaxed))
                    .unwrap_or_else(|error| eprintln!("{error:?}"));
            });
            let next: Result<_> = wait_for(&saves).and_then(|()| build());
            is_over.store(true, Ordering::Relaxed);
            next
        })?;
    }
}

fn wait_for(saves: &Receiver<()>) -> Result<()> {
    say("Watching for changes. Ctrl+C ends it.");
    saves.recv().into_diagnostic()?;
    while saves.recv_timeout(SETTLING).is_ok() {}
    Ok(())
}

/// The build's own folders are left out, since they have thousands of files.
fn watch(folder: &Path) -> notify::Result<(impl Watcher + use<>, Receiver<()>)> {
    let ((sender, saves), root) = (mpsc::channel(), folder.to_owned());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_input = |path: &_| Path::strip_prefix(path, &root).is_ok_and(is_input);
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| is_input(path))) {
            _ = sender.send(());
        }
    })?;
    watcher.watch(folder, RecursiveMode::NonRecursive)?;
    for inner in WATCHED_FOLDERS.map(|name| folder.join(name)).iter().filter(|inner| inner.is_dir()) {
        watcher.watch(inner, RecursiveMode::Recursive)?;
    }
    Ok((watcher, saves))
}

/// Whether a path in the game's folder is one that a build reads, and no editor's backup.
fn is_input(path: &Path) -> bool {
    let name = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
    let is_litter = name.starts_with(['.', '#']) || name.ends_with('~');
    !is_litter
        && (WATCHED_FOLDERS.iter().any(|folder| path.starts_with(folder))
            || name.ends_with(".toml")
            || name == "build.rs")
}
