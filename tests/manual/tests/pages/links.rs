//! Links between the pages, which have to work both in the checkout and in the book.

use std::path::Path;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::page::{Page, checkout};

fn relative_links(page: &Page) -> impl Iterator<Item = String> {
    page.parser().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if !dest_url.contains("://") => {
            Some(dest_url.into_string())
        }
        _ => None,
    })
}

/// The name that both mdBook and GitHub give to each heading.
fn anchors(page: &Page) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in page.parser() {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text.to_lowercase().replace(' ', "-"),
            Event::End(TagEnd::Heading(_)) => {
                anchors.push(heading.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), ""));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_somewhere() {
    for page in Page::all() {
        let name = Path::new(&page.name);
        for link in relative_links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { name.to_owned() } else { name.with_file_name(file) };
            assert!(checkout(&target).exists(), "{name:?}: {link} is missing");
            assert!(!file.starts_with(".."), "{name:?}: {link} is outside the book, so write its path as code");
            let has_heading = anchor.is_empty() || anchors(&Page::read(&target)).iter().any(|found| found == anchor);
            assert!(has_heading, "{name:?}: {link} has no such heading");
        }
    }
}

#[test]
fn the_book_and_the_readme_list_every_page() {
    for (contents, folder) in [("docs/SUMMARY.md", "docs/"), ("README.md", "")] {
        let listed =
            Vec::from_iter(relative_links(&Page::read(contents.as_ref())).map(|link| format!("{folder}{link}")));
        for Page { name, .. } in Page::all() {
            let is_chapter = name.starts_with("docs/") && name != "docs/SUMMARY.md";
            assert!(!is_chapter || listed.contains(&name), "{contents} does not list {name}");
        }
    }
}
