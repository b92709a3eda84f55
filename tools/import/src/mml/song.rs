//! The lines of a file, sorted into tracks and tables.

use std::collections::BTreeMap;

use super::notation::Notation;
use super::text::Text;
use super::{Fault, on_line};

#[derive(Default)]
pub struct Song {
    pub tracks: BTreeMap<u16, Notation>,
    pub tables: Vec<Table>,
}

/// An instrument or an envelope.
pub struct Table {
    pub line: usize,
    /// What follows its `@`, in lower case.
    pub name: String,
    pub words: Vec<String>,
}

/// What a line that starts with a space goes on with.
enum Subject {
    None,
    Table,
    Tracks(Vec<u16>),
}

impl Song {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let (mut song, mut subject) = (Self::default(), Subject::None);
        for (text, line) in text.trim_start_matches('\u{FEFF}').lines().zip(1..) {
            song.read_line(Text(text), line, &mut subject).map_err(on_line(line))?;
        }
        Ok(song)
    }

    fn read_line(&mut self, mut text: Text, line: usize, subject: &mut Subject) -> Result<(), String> {
        if text.take('#') {
            *subject = Subject::None;
        } else if text.take('@') {
            let (name, rest) = text.0.split_once(char::is_whitespace).unwrap_or((text.0, ""));
            self.tables.push(Table { line, name: name.to_lowercase(), words: Vec::new() });
            (*subject, text.0) = (Subject::Table, rest);
        } else if text.0.starts_with(|first: char| !first.is_whitespace() && first != ';') {
            *subject = Subject::Tracks(tracks(&mut text)?);
        }
        match (subject, self.tables.last_mut()) {
            (Subject::Table, Some(table)) => table.words.extend(words(text)?),
            (Subject::Tracks(numbers), _) => {
                for (place, number) in numbers.iter().enumerate() {
                    self.tracks.entry(*number).or_default().read(Text(text.0), line, place)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn tracks(text: &mut Text) -> Result<Vec<u16>, String> {
    let mut numbers = Vec::new();
    while text.0.starts_with(|next: char| !next.is_whitespace() && next != ';') {
        numbers.push(match text.symbol() {
            Some(letter @ 'A'..='Z') => letter as u16 - 'A' as u16,
            Some(digit @ '0'..='9') => digit as u16 - '0' as u16 + 26,
            Some('*') => text.count()?,
            _ => return Err("a line must start with tracks, `#`, `@` or a space".into()),
        });
    }
    Ok(numbers)
}

fn words(mut text: Text) -> Result<Vec<String>, String> {
    let (mut words, is_gap) = (Vec::new(), |it: char| it.is_whitespace() || it == ',');
    loop {
        text.0 = text.0.trim_start_matches(is_gap);
        if text.take('"') {
            words.push(text.until('"')?.into());
        } else if text.0.is_empty() || text.take(';') {
            return Ok(words);
        } else {
            let (word, rest) = text.0.split_at(text.0.find(|it| is_gap(it) || it == ';').unwrap_or(text.0.len()));
            words.push(word.into());
            text.0 = rest;
        }
    }
}
