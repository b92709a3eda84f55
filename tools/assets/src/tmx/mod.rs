//! Reads Tiled's files: maps, tilesets and templates.

mod cells;
mod json;
mod layers;
mod properties;
mod quarters;
mod reader;
mod tidy;
mod tiles;

use std::path::Path;

pub use self::cells::check_size;
pub use self::layers::{Layer, layers};
pub use self::properties::{Properties, properties_by_name};
pub use self::quarters::{QUARTER, Quarter, ground_of_stack};
pub use self::reader::MapReader;
pub use self::tidy::Element;
pub use self::tiles::{Flips, Ground, Look, SourceTile, Tilesets, clear_colour};
use crate::Place;
use crate::files::Files;
use crate::format::{Format, NamedFile, has_extension};

const FORMAT: Format = Format {
    extensions: &["tmx", "tmj", "json"],
    lookalikes: &["ldtk"],
    remedy: "save the map as a Tiled .tmx of the same name",
};

/// The side of a cell, in pixels.
pub const CELL: u32 = 16;

/// The game's maps. Tilesets, templates and other programs' files end in `.json` too.
pub fn find(files: &Files) -> Vec<NamedFile> {
    let mut paths = files.in_folder("levels");
    let is_other =
        |path: &Path| files.text(path, &Place::file(path)).is_ok_and(|text| json::is_other_than_a_map(&text));
    paths.retain(|path| !(has_extension(path, "json") && is_other(path)));
    FORMAT.pick(files, paths)
}
