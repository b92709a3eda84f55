//! Serves a page to this computer alone, and hears from it. The page's `command.js` is the other side.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io};

use miette::{IntoDiagnostic, Result, miette};
use telson_host::{SaveFile, SaveMemory};
use telson_machine::{files, say};
use tiny_http::{Header, Method, Response};

use crate::page::Files;

/// How long the server waits for a request, before its caller has a turn.
const GLANCE: Duration = Duration::from_millis(20);

pub struct Server {
    listener: tiny_http::Server,
    /// Every path starts with this, so that another site in the same browser cannot guess one.
    root: String,
}

impl Server {
    pub fn start() -> Result<Self> {
        let listener = tiny_http::Server::http("127.0.0.1:0").map_err(|error| miette!("cannot serve: {error}"))?;
        let secret = getrandom::u64().map_err(|error| miette!("cannot serve: {error}"))?;
        Ok(Self { listener, root: format!("/{secret:016x}/") })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.listener.server_addr(), self.root)
    }

    /// Answers a request, if one comes soon.
    pub fn serve(&self, site: &mut Site) -> Result<()> {
        let Some(mut request) = self.listener.recv_timeout(GLANCE).into_diagnostic()? else { return Ok(()) };
        let path = request.url().split('?').next().and_then(|path| path.strip_prefix(&self.root));
        let path = path.map(|path| if path.is_empty() { "index.html" } else { path }.to_owned());
        let answer = path.as_deref().map_or(Ok(None), |path| match request.method() {
            Method::Get => site.get(path),
            Method::Post => {
                let mut body = Vec::new();
                request.as_reader().read_to_end(&mut body).into_diagnostic()?;
                site.post(path, body).map(|is_known| is_known.then(Vec::new))
            }
            _ => Ok(None),
        });
        let (status, body) = match answer {
            Ok(Some(body)) => (200, body),
            Ok(None) => (404, Vec::new()),
            Err(error) => {
                eprintln!("{error:?}");
                (500, Vec::new())
            }
        };
        let mut response = Response::from_data(body).with_status_code(status);
        for (name, value) in [("Content-Type", type_of(&path.unwrap_or_default())), ("Cache-Control", "no-store")] {
            response.add_header(Header::from_bytes(name, value).expect("they are ASCII"));
        }
        // A page that has gone needs no answer.
        _ = request.respond(response);
        Ok(())
    }
}

fn type_of(path: &str) -> &'static str {
    match path.rsplit_once('.') {
        Some((_, "html")) => "text/html",
        Some((_, "css")) => "text/css",
        Some((_, "js")) => "text/javascript",
        _ => "application/octet-stream",
    }
}

/// One build's page, and what that has said.
pub struct Site {
    files: Files,
    /// Tells it from the builds before.
    number: u32,
    save_file: Option<PathBuf>,
    /// The store, if there is no file for it.
    saved: Vec<u8>,
    input_file: Option<PathBuf>,
    /// When the page last asked for anything.
    pub heard_at: Instant,
    /// The report of a headless run, or why the game has stopped.
    pub ending: Option<Result<Vec<u8>, String>>,
}

impl Site {
    pub fn new(files: Files, save_file: Option<PathBuf>, input_file: Option<PathBuf>) -> Result<Self> {
        static SITES: AtomicU32 = AtomicU32::new(0);
        save_file.clone().map(|file| SaveFile(file).checked()).transpose().map_err(|error| miette!("{error}"))?;
        let number = SITES.fetch_add(1, Ordering::Relaxed);
        Ok(Self { files, number, save_file, saved: Vec::new(), input_file, heard_at: Instant::now(), ending: None })
    }

    fn get(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        self.heard_at = Instant::now();
        Ok(match (path, &self.save_file) {
            ("build", _) => Some(self.number.to_string().into()),
            ("save", None) => Some(self.saved.clone()),
            ("save", Some(file)) => match fs::read(file) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Vec::new()),
                read => Some(read.map_err(files::cannot("read", file))?),
            },
            _ => self.files.get(path).cloned(),
        })
    }

    /// Returns whether there is such a path.
    fn post(&mut self, path: &str, body: Vec<u8>) -> Result<bool> {
        match path {
            "log" => say(String::from_utf8_lossy(&body)),
            "played" => self.input_file.iter().try_for_each(|file| files::write(file, &body))?,
            "report" => self.ending = Some(Ok(body)),
            "crash" => self.ending = Some(Err(String::from_utf8_lossy(&body).into())),
            "save" => {
                SaveMemory::from_bytes(&body).map_err(|_| miette!("the page has sent a save that is not one"))?;
                self.save_file.iter().try_for_each(|file| files::write(file, &body))?;
                self.saved = body;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
