//! Which of a project's files are music, and which are effects.

use std::path::{Path, PathBuf};

use super::{Shelf, Source};
use crate::mml::{self, Fault, Played};

pub struct Mml {
    pub path: PathBuf,
    pub played: Result<Played, Fault>,
}

impl Source {
    pub(super) fn sort_sounds(&mut self) {
        let [recordings, music] = [[".8svx", ".wav"], [".vgm", ".mod"]].map(|it| self.listing.shelf(&it, self.lineage));
        // The editor writes an MML file for each WAV, which only plays that.
        let (vgms, mut mml) = (self.shelf(".vgm"), self.shelf(".mml"));
        mml.retain(|name, _| !recordings.contains_key(name) && !vgms.contains_key(name));
        let is_music = |name: &str| self.project.json().at("SoundMetaData").entry(name).flag("IsMusic");
        let (streams, effects): (Shelf<_>, _) = recordings.into_iter().partition(|(name, _)| is_music(name));
        (self.effects, self.music) = (effects, streams.into_iter().chain(music).collect());
        for (name, path) in mml {
            let played = self.play_mml(&path);
            let is_effect = self.project.json().at("MMLMetaData").entry(&name).choice("IsMusic") == Some(false);
            if played.is_ok() {
                let shelf =
                    if is_effect && !self.music.contains_key(&name) { &mut self.effects } else { &mut self.music };
                shelf.entry(name.clone()).or_insert(path.clone());
            }
            self.mml.insert(name, Mml { path, played });
        }
    }

    fn play_mml(&self, path: &Path) -> Result<Played, Fault> {
        let read = |file: &Path| self.bytes(file, path).map_err(|error| error.to_string());
        let text = read(path).map_err(|what| Fault { line: 0, what })?;
        // Its comments may be in any encoding.
        mml::play(&String::from_utf8_lossy(&text), &|name| read(&self.beside(path, name)))
    }
}
