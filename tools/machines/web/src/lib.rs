//! Building a game as a web page, and running that in a browser.

mod browser;
mod dist;
mod page;
mod server;

use std::sync::LazyLock;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use telson_assets::{Error, Levels, Project, Settings};
use telson_host::job::Job;
use telson_machine::game::{Launcher, problems};
use telson_machine::{
    Cache, Game, Machine, Options, Playable, Purpose, Recording, Request, Target, Tracing, files, say,
};
use telson_machine_host::{Host, headless_job, job_for, media, profile, recording_of};
use toml::toml;

pub use self::browser::{CHROMIUM, headless_browser};
use self::page::{Files, Page};
use self::server::{Server, Site};

const TARGET: &str = "web";
/// How long a browser may take to start, or a page may be silent.
const PATIENCE: Duration = Duration::from_secs(120);

/// A browser.
pub struct Web {
    /// Those whose images a page offers.
    pub machines: fn() -> Vec<&'static Machine>,
}

impl Target for Web {
    fn id(&self) -> &'static str {
        TARGET
    }

    fn machine(&self) -> Option<&Machine> {
        None
    }

    fn is_served(&self) -> bool {
        true
    }

    fn try_assets(&self, project: &Project, cache: &Cache) -> Result<Vec<Error>, Error> {
        Host.try_assets(project, cache)
    }

    fn try_build(&'static self, game: &Game) -> Result<()> {
        Build::new(game, Purpose::Headless, Tracing::Off).map(drop)
    }

    fn playable(&'static self, game: &Game, tracing: Tracing) -> Result<Box<dyn Playable>> {
        let build = Build::new(game, game.purpose, tracing)?;
        if game.purpose == Purpose::Ship && game.is_for_dist(tracing) {
            let downloads = dist::downloads(game, &(self.machines)())?;
            let page = Page { settings: &build.settings, script: page::SHIPPED, downloads: &downloads };
            dist::write(game, build.files(&page, Job::default())?, &downloads)?;
        }
        Ok(Box::new(build))
    }
}

/// A game in WebAssembly.
struct Build {
    settings: Settings,
    program: Vec<u8>,
    media: Vec<u8>,
}

impl Build {
    fn new(game: &Game, purpose: Purpose, tracing: Tracing) -> Result<Self> {
        eprintln!("Building {} for the web", game.project.settings.name);
        let media = media::convert(&game.project, &game.cache).map_err(problems::in_game(&game.folder))?;
        let small = toml!(opt-level = "s" panic = "abort" strip = true);
        let launcher = Launcher::new(game, TARGET, &[], profile(game, purpose, small, "s".into()))?;
        let launch = if purpose == Purpose::Watch { "launch_inspected" } else { "launch" };
        launcher.source("main.rs", format!("fn main() {{\n    hal::{launch}::<game::Launch>();\n}}\n"))?;
        let names = launcher.names(&game.project, Levels::Whole)?;
        let program =
            telson_toolchain::build_for_web(&launcher.manifest(), &game.features(tracing), &names.environment());
        Ok(Self { settings: game.project.settings.clone(), program: files::read(&program.into_diagnostic()?)?, media })
    }

    fn files(&self, page: &Page, job: Job) -> Result<Files> {
        let job = Job { media: self.media.clone(), save_file: None, input_file: None, ..job };
        Ok(page.files(self.program.clone(), postcard::to_stdvec(&job).into_diagnostic()?))
    }

    fn site(&self, script: page::Script, job: Job) -> Result<Site> {
        let (save_file, input_file) = (job.save_file.clone(), job.input_file.clone());
        Site::new(self.files(&Page { settings: &self.settings, script, downloads: &[] }, job)?, save_file, input_file)
    }
}

impl Playable for Build {
    fn play(&self, options: Options, is_over: &dyn Fn() -> bool) -> Result<()> {
        // One server lasts from build to build, so that an open page finds the next.
        static SERVER: LazyLock<Result<Server>> = LazyLock::new(|| {
            Server::start().inspect(|server| {
                say(format_args!("Serving {}", server.address()));
                _ = open::that_detached(server.address()).inspect_err(|_| say("Open that in a browser."));
            })
        });
        let mut site = self.site(page::SERVED, job_for(options)?)?;
        let server = SERVER.as_ref().map_err(|error| miette!("{error:#}"))?;
        while !is_over() {
            server.serve(&mut site)?;
            site.ending.take().and_then(Result::err).inspect(|crash| eprintln!("{crash}"));
        }
        Ok(())
    }

    fn run(&self, options: Options, request: &Request) -> Result<Recording> {
        let (mut site, server) = (self.site(page::HEADLESS, headless_job(options, request)?)?, Server::start()?);
        let mut browser = browser::Browser::open(&server.address())?;
        let ending = loop {
            server.serve(&mut site)?;
            if let Some(ending) = site.ending.take() {
                break ending;
            }
            browser.check()?;
            ensure!(site.heard_at.elapsed() < PATIENCE, "the browser has not loaded the page, or its tab has crashed");
        };
        let report = ending.map_err(|crash| miette!("{crash}")).wrap_err("the game panicked")?;
        postcard::from_bytes(&report).into_diagnostic().map(recording_of)
    }
}
