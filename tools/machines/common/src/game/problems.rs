//! Tells of what is wrong with a game's assets, with a picture of each error that is in some pixels.

use std::fs;
use std::path::Path;

use miette::{Report, miette};
use telson_assets::Error;

use crate::files;

const PICTURES: &str = "target/telson/problems";
/// Art with far too many colours has an error in every tile.
const PICTURE_LIMIT: usize = 10;

/// For `map_err`.
pub fn in_game(folder: &Path) -> impl FnOnce(Error) -> Report {
    move |error| miette!("{}", describe(folder, error.with_others()).join("\n"))
}

/// A text for each error. The pictures replace those of the last time.
pub fn describe(folder: &Path, errors: impl IntoIterator<Item = Error>) -> Vec<String> {
    let (pictures, mut numbers) = (folder.join(PICTURES), 1..=PICTURE_LIMIT);
    _ = fs::remove_dir_all(&pictures);
    let describe = |error: Error| {
        let marked = (!numbers.is_empty()).then(|| error.marked_picture(folder)).flatten();
        let Some((picture, number)) = marked.and_then(|picture| Some((picture, numbers.next()?))) else {
            return error.to_string();
        };
        let file = pictures.join(format!("{number}.png"));
        match files::png(&picture).and_then(|png| files::write(&file, png)) {
            Ok(()) => format!("{error}. The place is marked in {}", file.display()),
            Err(failure) => format!("{error}. There is no picture of the place: {failure}"),
        }
    };
    errors.into_iter().map(describe).collect()
}
