//! Building a game for this computer, and running it.

mod build;
pub mod media;

use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;
use std::thread;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, ensure, miette};
use telson::trace::Step;
use telson_assets::{Error, Project};
use telson_emulators::Video;
use telson_host::SaveFile;
use telson_host::job::{self, Job, Report, Tour};
use telson_machine::{
    Cache, Ending, Game, Machine, Options, Playable, Purpose, Recording, Request, Target, Tracing, files,
};
use tempfile::NamedTempFile;

use self::build::build;
pub use self::build::profile;

const TARGET: &str = "host";
/// How often a running game is looked at.
const GLANCE: Duration = Duration::from_millis(20);

/// This computer.
pub struct Host;

impl Target for Host {
    fn id(&self) -> &'static str {
        TARGET
    }

    fn machine(&self) -> Option<&Machine> {
        None
    }

    fn try_assets(&self, project: &Project, cache: &Cache) -> Result<Vec<Error>, Error> {
        media::sounds(project, cache).map(|_| Vec::new())
    }

    fn try_build(&'static self, game: &Game) -> Result<()> {
        reference(game).map(drop)
    }

    fn playable(&'static self, game: &Game, tracing: Tracing) -> Result<Box<dyn Playable>> {
        Ok(Box::new(build(game, game.purpose, tracing)?))
    }
}

/// A game's executable. Other commands run it as the reference for a machine.
pub struct Build {
    executable: PathBuf,
    media: Vec<u8>,
}

/// Builds a game with no window, for another command to run.
pub fn reference(game: &Game) -> Result<Build> {
    build(game, Purpose::Headless, Tracing::Off)
}

impl Playable for Build {
    fn play(&self, options: Options, is_over: &dyn Fn() -> bool) -> Result<()> {
        // Each command starts a game from its beginning, and its later builds go on from there.
        static FIRST_PLAY: Once = Once::new();
        let journal_file = self.executable.with_extension("journal");
        FIRST_PLAY.call_once(|| _ = std::fs::remove_file(&journal_file));
        self.execute(Job { journal_file, ..job_for(options)? }, is_over).map(drop)
    }

    fn run(&self, options: Options, request: &Request) -> Result<Recording> {
        let file = self.execute(headless_job(options, request)?, || false)?;
        job::read(file.path()).map(recording_of).map_err(files::cannot("read", file.path()))
    }
}

impl Build {
    /// The state that a replay ends in.
    pub fn state_after(&self, replay: Vec<u16>, video: Video) -> Result<u32> {
        let file = self.execute(Job { replay: Some(replay), pal: video == Video::Pal, ..Job::default() }, || false)?;
        let report: Report = job::read(file.path()).map_err(files::cannot("read", file.path()))?;
        report.state.ok_or_else(|| miette!("the game panicked on the host"))
    }

    /// Where everything is on each frame of a replay.
    pub fn tour(&self, replay: Vec<u16>) -> Result<Tour> {
        let file = self.execute(Job { replay: Some(replay), surveys: true, ..Job::default() }, || false)?;
        job::read(file.path()).map_err(files::cannot("read", file.path()))
    }

    /// Returns the job's file, which then holds the report of a headless run.
    fn execute(&self, job: Job, is_over: impl Fn() -> bool) -> Result<NamedTempFile> {
        let file = NamedTempFile::new().into_diagnostic()?;
        job::write(file.path(), &Job { media: self.media.clone(), ..job })
            .map_err(files::cannot("write", file.path()))?;
        let mut game =
            Command::new(&self.executable).arg(file.path()).spawn().map_err(files::cannot("run", &self.executable))?;
        while !is_over() {
            if let Some(status) = game.try_wait().into_diagnostic()? {
                ensure!(status.success(), "the game stopped with {status}");
                return Ok(file);
            }
            thread::sleep(GLANCE);
        }
        game.kill().and_then(|()| game.wait()).into_diagnostic().map(|_| file)
    }
}

/// The job of a game that is played with these options. It lacks the media.
pub fn job_for(Options { video, saves, record, .. }: Options) -> Result<Job> {
    saves.map(|folder| std::fs::create_dir_all(folder).map_err(files::cannot("create", folder))).transpose()?;
    let (pal, input_file) = (video == Some(Video::Pal), record.map(PathBuf::from));
    Ok(Job { pal, input_file, save_file: saves.map(|folder| folder.join(SaveFile::NAME)), ..Job::default() })
}

/// The same for a headless run.
pub fn headless_job(options: Options, request: &Request) -> Result<Job> {
    Ok(Job { replay: Some(request.replay()), listens: request.sound, ..job_for(options)? })
}

/// What such a run's report comes to.
pub fn recording_of(Report { state, picture, sound, steps }: Report) -> Recording {
    Recording {
        ending: state.map(|state| Ending { state, lost_frames: 0 }).ok_or_else(|| miette!("the game panicked")),
        picture: Some(picture.into()),
        sound,
        steps: steps.into_iter().map(|(frame, code)| (frame, Step::from_code(code))).collect(),
    }
}
