//! The `[music]` and `[effects]` tables.

use super::entries;
use super::file::{self, Source, Table};
use crate::error::ensure;
use crate::{Name, Place, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct MusicSettings {
    pub name: Name,
    pub place: Place,
    /// The name of its files, if that is not its own.
    pub file: Option<Name>,
    pub position: u8,
    pub repeat: Option<bool>,
    pub markers: Vec<MarkerSettings>,
}

/// Its times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkerSettings {
    pub name: Name,
    pub at: f64,
    pub every: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EffectSettings {
    pub name: Name,
    pub place: Place,
    pub priority: u8,
    pub repeats: bool,
    pub pitch_range: u8,
}

pub fn music(table: Table<file::Music>, source: &Source) -> Result<Vec<MusicSettings>> {
    entries(table, source, |name, place, music| {
        let file = music.file.map(|file| Name::new(&file, &place)).transpose()?;
        let position = music.position.map_or(0, |position| position.0 as u8);
        let markers = entries(music.markers, source, marker)?;
        Ok(MusicSettings { name, place, file, position, repeat: music.repeat, markers })
    })
}

fn marker(name: Name, place: Place, marker: file::Marker) -> Result<MarkerSettings> {
    let (at, every) = match marker {
        file::Marker::Once(at) => (at, None),
        file::Marker::Timed { at, every } => (at, every),
    };
    ensure!((0.0..=3600.0).contains(&at), place, "a marker must be at 0 to 3,600 seconds");
    ensure!(every.is_none_or(|it| (0.05..=3600.0).contains(&it)), place, "`every` must be 0.05 to 3,600 seconds");
    Ok(MarkerSettings { name, at, every })
}

pub fn effects(table: Table<file::Effect>, source: &Source) -> Result<Vec<EffectSettings>> {
    entries(table, source, |name, place, effect| {
        let priority = effect.priority.map_or(0, |priority| priority.0 as u8);
        let pitch_range = effect.pitch_range.map_or(0, |range| range.0 as u8);
        Ok(EffectSettings { name, place, priority, repeats: effect.repeat, pitch_range })
    })
}
