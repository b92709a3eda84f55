//! The `main` of a game's host executable.

use std::error::Error;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use telson::Game;
use telson::asset::Project;
use telson::hal::{Replay, Store};

#[cfg(feature = "desktop")]
use crate::desktop::in_window;
use crate::job::{self, Job};
use crate::{Inspector, Media, Playing, SaveFile, Session, Setup, tour};

type Outcome = Result<(), Box<dyn Error>>;

/// Runs the game `G` as its [`Job`] says. An executable that is started with none needs `media` of its own.
pub fn launch<G: Game>(title: &str, media: &[u8]) -> ExitCode {
    with_log(title, |job_file| match job_file {
        Some(job_file) => do_job::<G>(title, &job_file),
        None => play_alone::<G>(title, media),
    })
}

/// Plays it in a window under the [`Inspector`], as its job says.
pub fn launch_inspected<G: Game>(title: &str) -> ExitCode {
    with_log(title, |job_file| {
        let Job { media, pal, save_file, input_file, journal_file, .. } = job::read(&job_file.ok_or("no job")?)?;
        let setup = Setup { media: Media::load(&media)?, pal, store: store_in(save_file)?, checks_heap: true };
        let (journal, draft) = (fs::read(&journal_file).unwrap_or_default(), journal_file.with_extension("draft"));
        let keep =
            move |journal: &[u8]| _ = fs::write(&draft, journal).and_then(|()| fs::rename(&draft, &journal_file));
        let mut inspector = Inspector::new::<G>(setup, &journal, Box::new(keep));
        let outcome = in_window(title, &mut inspector);
        input_file.map(|file| fs::write(file, inspector.played().to_string())).transpose()?;
        outcome
    })
}

/// `work` gets the job's file, if there is one.
fn with_log(title: &str, work: impl FnOnce(Option<PathBuf>) -> Outcome) -> ExitCode {
    log::set_logger(&Terminal).expect("nothing has run that could set a logger");
    log::set_max_level(log::LevelFilter::Info);
    work(std::env::args_os().nth(1).map(PathBuf::from)).map_or_else(
        |error| {
            eprintln!("{title}: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn do_job<G: Game>(title: &str, file: &Path) -> Outcome {
    let job: Job = job::read(file)?;
    let (media, store) = (Media::load(&job.media)?, store_in(job.save_file)?);
    let mut session = Session::<G>::new(Setup { media, pal: job.pal, store, checks_heap: true });
    let outcome = match job.replay.as_deref().map(Replay::decode) {
        Some(Some(replay)) if job.surveys => {
            Ok(job::write(file, &tour::take(session.engine, &mut session.machine, replay))?)
        }
        Some(Some(replay)) => {
            let state = panic::catch_unwind(AssertUnwindSafe(|| session.replay(replay, job.listens)));
            Ok(job::write(file, &session.report(state.ok()))?)
        }
        Some(None) => Err("no replay".into()),
        None => in_window(title, &mut session),
    };
    // What was played up to a panic is what repeats it.
    job.input_file.map(|file| fs::write(file, session.played().to_string())).transpose()?;
    outcome
}

fn play_alone<G: Game>(title: &str, media: &[u8]) -> Outcome {
    let folder = || dirs::data_dir().ok_or("there is no home folder to save in");
    let players_file = |_| folder().map(|folder| folder.join(G::Project::SAVE_NAME).join(SaveFile::NAME));
    let (media, store) = (Media::load(media)?, store_in(G::Project::SAVE_ID.map(players_file).transpose()?)?);
    in_window(title, &mut Session::<G>::new(Setup { media, pal: false, store, checks_heap: false }))
}

fn store_in(file: Option<PathBuf>) -> Result<Option<Box<dyn Store>>, String> {
    file.map(|file| Ok(Box::new(SaveFile(file).checked()?) as _)).transpose()
}

#[cfg(not(feature = "desktop"))]
fn in_window(_: &str, _: &mut dyn Playing) -> Outcome {
    Err("this build has no window".into())
}

/// Prints the game's log as `telson run` prints a console's.
struct Terminal;

impl log::Log for Terminal {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        !["calloop", "cpal", "gilrs", "sctk", "winit"].iter().any(|library| metadata.target().starts_with(library))
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            println!("{:5} {}", record.level(), record.args());
        }
    }

    fn flush(&self) {}
}
