//! What the converter says about art that the NeoGeo has too little room for.

use std::path::Path;

use image::{Rgba, RgbaImage};
use telson::asset::Band;
use telson_assets::Project;
use telson_machine_neogeo::graphics::convert;

fn meadow_with_bands(tops: impl IntoIterator<Item = i16>) -> Project {
    let mut project =
        Project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples/platformer")).unwrap();
    let backdrop = project.levels[1].backdrop.as_mut().unwrap();
    backdrop.bands = tops.into_iter().map(|top| Band { top, ..backdrop.bands[0] }).collect();
    project
}

#[test]
fn bands_that_share_lines_bring_a_warning_and_too_many_an_error() {
    assert_eq!(convert(&meadow_with_bands([0, 32, 64])).unwrap().warnings, []);
    let warnings = convert(&meadow_with_bands([0, 32, 56])).unwrap().warnings;
    assert!(
        warnings[0].to_string().contains("meadow.tmx: on the NeoGeo, its layers leave actors only 12"),
        "{warnings:?}"
    );
    let error = convert(&meadow_with_bands((0..16).map(|band| 8 * band))).err().unwrap();
    assert!(error.to_string().contains("16 bands takes 21"), "{error}");
}

#[test]
fn a_tile_has_at_most_15_colours() {
    let mut project = meadow_with_bands([0]);
    project.levels[0].tiles[9].pixels = RgbaImage::from_fn(16, 16, |x, _| Rgba([17 * x as u8, 0, 0, 255]));
    let error = convert(&project).err().unwrap().to_string();
    assert!(error.contains("cavern.tmx") && error.contains("16 colours"), "{error}");
}
