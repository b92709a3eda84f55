//! The listings that the build script does not compile.

use std::fs;

use telson_assets::Settings;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::page::{Listing, Page, checkout};

/// Each listing, with its page and line.
fn listings() -> impl Iterator<Item = (String, Listing)> {
    Page::all().into_iter().flat_map(|page| {
        page.listings().into_iter().map(move |listing| (format!("{}:{}", page.name, listing.line), listing))
    })
}

/// Line breaks and indents do not count.
fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn no_listing_escapes_by_its_label() {
    for (place, Listing { info, .. }) in listings() {
        let is_known = ["rust", "toml", "sh", "console", "text"].contains(&&*info) || info.contains(" from=");
        assert!(is_known, "{place}: the label {info:?} is not one that is checked");
    }
}

#[test]
fn quotations_are_in_the_files_that_they_name() {
    for (place, Listing { info, code, .. }) in listings() {
        if let Some((_, file)) = info.split_once(" from=") {
            let source = fs::read_to_string(checkout(file)).unwrap_or_else(|error| panic!("{place}: {error}"));
            assert!(words(&source).contains(&words(&code)), "{place}: {file} lacks:\n{code}");
        }
    }
}

#[test]
fn settings_are_ones_that_a_game_can_have() {
    let game = TempDir::new().unwrap();
    for (place, Listing { code, .. }) in listings().filter(|(_, listing)| listing.info == "toml") {
        let name = if code.starts_with("name =") { "" } else { "name = 'garden'\n" };
        fs::write(game.path().join("telson.toml"), format!("{name}{code}")).unwrap();
        Settings::load(game.path()).unwrap_or_else(|error| panic!("{place}: {error}"));
    }
}

#[test]
fn troubleshooting_quotes_messages_that_the_source_has() {
    let files = ["src", "hal", "linker", "tools"].into_iter().flat_map(|folder| {
        WalkDir::new(checkout(folder))
            .into_iter()
            .filter_entry(|entry| !["target", "tests"].map(Some).contains(&entry.file_name().to_str()))
    });
    let sources = Vec::from_iter(files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()));
    let listings = Page::read("docs/troubleshooting.md".as_ref()).listings();
    let messages = listings.iter().filter(|listing| listing.info == "text").flat_map(|listing| listing.code.lines());
    for message in messages {
        let has_it = |source: &String| message.split('…').all(|part| source.contains(part));
        assert!(sources.iter().any(has_it), "no source file has the message: {message}");
    }
}
