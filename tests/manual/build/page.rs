//! The manual's pages, as both the build script and the tests read them.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use walkdir::WalkDir;

pub struct Page {
    /// Its path in the checkout.
    pub name: String,
    pub text: String,
}

/// A block of code.
pub struct Listing {
    pub line: usize,
    /// What follows its opening fence.
    pub info: String,
    pub code: String,
}

pub fn checkout(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl Page {
    pub const SOURCES: [&str; 3] = ["README.md", "CHANGELOG.md", "docs"];

    pub fn all() -> Vec<Self> {
        let root = checkout("");
        let files = Self::SOURCES.into_iter().flat_map(|source| WalkDir::new(root.join(source)).sort_by_file_name());
        let paths = files.map(|file| file.unwrap().into_path()).filter(|path| path.extension() == Some("md".as_ref()));
        paths.map(|path| Self::read(path.strip_prefix(&root).unwrap())).collect()
    }

    pub fn read(path: &Path) -> Self {
        Self { name: path.display().to_string(), text: fs::read_to_string(checkout(path)).unwrap() }
    }

    pub fn parser(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    pub fn listings(&self) -> Vec<Listing> {
        let (mut events, mut listings) = (self.parser().into_offset_iter(), Vec::new());
        while let Some((event, span)) = events.next() {
            let info = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => info.into_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
                _ => continue,
            };
            let code = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            listings.push(Listing {
                line: self.text[..span.start].matches('\n').count() + 1,
                info,
                code: code.collect(),
            });
        }
        listings
    }
}
