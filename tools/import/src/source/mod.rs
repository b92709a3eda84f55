//! A Scorpion project's files, as one machine's build finds them: by their extensions, at any depth.

pub mod json;
pub mod maps;
mod palette;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use serde_json::Value;
use telson_assets::{Files, Place, Result, ensure, picture};
use walkdir::WalkDir;

pub use self::json::Json;
use crate::{Report, Target};

const FILE_LIMIT: usize = 50_000;
/// Art without an alpha channel has this where it is clear.
const CLEAR_COLOUR: [u8; 3] = [255, 0, 255];

/// A file of JSON.
pub struct Document {
    pub path: PathBuf,
    value: Value,
}

impl Document {
    pub fn json(&self) -> Json<'_> {
        Json(&self.value)
    }

    /// Its name as its author wrote it.
    pub fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Things by their names in small letters, which is also the order that scripts number them in.
pub type Shelf<T> = BTreeMap<String, T>;

pub struct Source {
    pub target: Target,
    pub project: Document,
    /// The machine's own settings, which may be missing.
    pub platform: Option<Document>,
    pub actors: Shelf<Document>,
    pub blocks: Shelf<Document>,
    pub strips: Shelf<Document>,
    pub panels: Shelf<Document>,
    pub codeblocks: Shelf<Document>,
    pub maps: Shelf<maps::Map>,
    pub effects: Shelf<PathBuf>,
    pub music: Shelf<PathBuf>,
    listing: Listing,
}

struct Listing {
    files: Files,
    paths: Vec<PathBuf>,
}

impl Source {
    pub fn open(folder: &Path, target: Target, report: &Report) -> Result<Self> {
        let listing = Listing::new(folder)?;
        let mut projects = listing.shelf(".sproject", target).into_values().filter(|path| path.iter().count() == 1);
        let (project, other) = (projects.next(), projects.next());
        let project = project.ok_or_else(|| Place::file(folder).error("this folder has no .sproject file"))?;
        ensure!(other.is_none(), Place::file(folder), "this folder has several .sproject files: keep one");
        let project = listing.document(project)?;
        let documents = |extension| -> Result<Shelf<Document>> {
            let paths = listing.shelf(extension, target).into_iter();
            paths.map(|(name, path)| Ok((name, listing.document(path)?))).collect()
        };
        let mut reader = maps::Reader::new(&listing.files);
        let map = |(name, path)| Ok((name, reader.read(path)?));
        let mut platforms = listing.shelf(".platformdata", target);
        let mut source = Self {
            target,
            platform: platforms.remove(target.platform()).map(|path| listing.document(path)).transpose()?,
            actors: documents(".actor")?,
            blocks: documents(".block")?,
            strips: documents(".animstrip")?,
            panels: documents(".panel")?,
            codeblocks: documents(".codeblock")?,
            maps: listing.shelf(".tmx", target).into_iter().map(map).collect::<Result<_>>()?,
            effects: Shelf::new(),
            music: Shelf::new(),
            project,
            listing,
        };
        source.sort_sounds(report);
        Ok(source)
    }

    /// The view's width in Telson.
    pub fn width(&self) -> u32 {
        let is_wide = self.platform.as_ref().is_some_and(|platform| platform.json().whole("Width") > 256);
        // That setting is for levels, and Scorpion's main panels can be wider.
        if is_wide || self.maps.is_empty() { 320 } else { 256 }
    }

    /// The files whose names end with `suffix`.
    pub fn shelf(&self, suffix: &str) -> Shelf<PathBuf> {
        self.listing.shelf(suffix, self.target)
    }

    /// A panel that may be only the Mega Drive's.
    pub fn backdrop_panel(&self, name: &str) -> Result<Option<Document>> {
        let path = [self.target, Target::MegaDrive].map(|target| self.listing.shelf(".panel", target).remove(name));
        path.into_iter().flatten().next().map(|path| self.listing.document(path)).transpose()
    }

    /// The file that `referrer` names, from its own folder.
    pub fn beside(&self, referrer: &Path, written: &str) -> PathBuf {
        self.listing.files.resolve(&referrer.with_file_name("").join(written.replace('\\', "/")))
    }

    pub fn bytes(&self, path: &Path, referrer: &Path) -> Result<Vec<u8>> {
        self.listing.files.bytes(path, &Place::file(referrer))
    }

    pub fn text(&self, path: &Path, referrer: &Path) -> Result<String> {
        self.listing.files.text(path, &Place::file(referrer))
    }

    pub fn picture(&self, path: &Path, referrer: &Path) -> Result<RgbaImage> {
        picture::read(&self.listing.files, path, Some(CLEAR_COLOUR), &Place::file(referrer))
    }

    /// One that is only a shape, and so can be drawn in any colour.
    pub fn shape(&self, path: &Path, referrer: &Path) -> Result<RgbaImage> {
        picture::read(&self.listing.files, path, None, &Place::file(referrer))
    }

    /// The picture that a key of `document`, or of a part of it, names.
    pub fn picture_in(&self, document: &Document, part: Json, key: &str) -> Result<Option<RgbaImage>> {
        // The editor leaves a folder there when a picture is taken away.
        let path = part
            .name(key)
            .filter(|path| !path.ends_with(['\\', '/']))
            .map(|_| self.beside(&document.path, &part.text(key)));
        path.map(|path| self.picture(&path, &document.path)).transpose()
    }

    fn sort_sounds(&mut self, report: &Report) {
        let (mut recordings, mut music) = (self.shelf(".8svx"), self.shelf(".vgm"));
        recordings.extend(self.shelf(".wav"));
        music.extend(self.shelf(".mod"));
        // Most MML files only wrap a WAV.
        for (_, path) in self.shelf(".mml").iter().filter(|(name, _)| !recordings.contains_key(*name)) {
            report.missing(path, "MML music: export it as a VGM, and put that in assets/music/");
        }
        for path in self.shelf(".mp3").values() {
            report.missing(path, "CD music: put the file in assets/music/ to stream it from a cartridge");
        }
        let is_music = |name: &str| self.project.json().at("SoundMetaData").entry(name).flag("IsMusic");
        let (streams, effects): (Shelf<_>, _) = recordings.into_iter().partition(|(name, _)| is_music(name));
        (self.effects, self.music) = (effects, streams.into_iter().chain(music).collect());
    }
}

impl Listing {
    fn new(folder: &Path) -> Result<Self> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_output = entry.depth() == 1 && entry.file_name().eq_ignore_ascii_case("output");
            entry.depth() == 0 || !(is_output || entry.file_name().as_encoded_bytes().starts_with(b"."))
        };
        let mut paths = Vec::new();
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| Place::file(folder).error(error))?;
            ensure!(paths.len() < FILE_LIMIT, Place::file(folder), "a project can have {FILE_LIMIT} files");
            if entry.file_type().is_file() {
                paths.push(entry.path().iter().skip(folder.iter().count()).collect());
            }
        }
        Ok(Self { files: Files::new(folder, None), paths })
    }

    /// A file in `platform_assets/` replaces those of its name for wider groups of machines.
    fn shelf(&self, suffix: &str, target: Target) -> Shelf<PathBuf> {
        let rank = |path: &Path| {
            let mut folders = path.iter().skip_while(|folder| !folder.eq_ignore_ascii_case("platform_assets"));
            let Some(platform) = folders.nth(1) else { return Some(0) };
            target.lineage().iter().position(|name| platform.eq_ignore_ascii_case(name)).map(|place| place + 1)
        };
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase().strip_suffix(suffix)?.into());
        let mut found = Vec::from_iter(self.paths.iter().filter_map(|path| Some((name(path)?, rank(path)?, path))));
        found.sort_by_key(|&(_, rank, _): &(String, _, _)| rank);
        found.into_iter().map(|(name, _, path)| (name, path.clone())).collect()
    }

    fn document(&self, path: PathBuf) -> Result<Document> {
        let place = Place::file(&path);
        let value: Value = serde_json::from_str(&self.files.text(&path, &place)?)
            .map_err(|error| place.error(format_args!("the JSON is damaged: {error}")))?;
        ensure!(value.is_object(), place, "this is not a file that Scorpion has saved");
        Ok(Document { path, value })
    }
}
