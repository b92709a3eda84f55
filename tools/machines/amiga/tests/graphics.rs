//! What the converter does with art that the Amiga cannot show as it is.

use std::collections::BTreeSet;
use std::path::Path;

use image::{Rgba, RgbaImage};
use telson_assets::Project;
use telson_assets::model::DrawnAs;
use telson_machine_amiga::graphics::convert;

fn load(folder: &str) -> Project {
    Project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(folder)).unwrap()
}

fn error(project: &Project) -> String {
    convert(project).err().expect("it is refused").to_string()
}

#[test]
fn too_many_colours_are_an_error_until_the_game_sets_its_planes() {
    let mut project = load("examples/crowd");
    assert_eq!(convert(&project).unwrap().shape.planes, 4);
    project.levels[0].tiles[1].pixels = RgbaImage::from_fn(16, 16, |x, y| Rgba([17 * x as u8, 17 * y as u8, 0, 255]));
    let message = error(&project);
    assert!(
        message.contains("tile 2 of assets/tilesets/ledges.png, the 8x8 pixels at (8, 0): this goes past the 31")
            && message.contains("`reduce_colours"),
        "{message}"
    );

    for planes in 1..=5 {
        project.settings.amiga.bitplanes = Some(planes);
        let shown = convert(&project).unwrap().as_shown;
        let pictures = shown.levels[0].tiles.iter().map(|tile| &tile.pixels).chain([&shown.pictures[0].pixels]);
        let colours: BTreeSet<_> = pictures.flat_map(|picture| picture.pixels()).map(|pixel| pixel.0).collect();
        // Five planes leave one for the sky.
        let most = (1 << planes) - usize::from(planes == 5);
        assert!((most - 1..=most).contains(&colours.len()), "{planes} planes");
    }
}

#[test]
fn the_sprites_go_to_the_backdrop_or_to_the_actors_that_may_have_them() {
    let mut project = load("examples/crowd");
    let outcome = |project: &Project| {
        convert(project).map(|art| (art.usage().map(|level| level.layers).sum(), art.shape.has_sprites))
    };
    assert_eq!(outcome(&project), Ok((3, false)));
    project.settings.amiga.parallax = false;
    assert_eq!(outcome(&project), Ok((0_usize, true)));
    project.pictures.iter_mut().for_each(|picture| picture.drawn_as = Some(DrawnAs::Bob));
    assert_eq!(outcome(&project), Ok((0, false)));

    project.pictures[0].drawn_as = Some(DrawnAs::Sprite);
    project.pictures[0].pixels = RgbaImage::from_pixel(49, 8, Rgba([0, 0, 0, 255]));
    assert!(error(&project).contains("walker.png, frame 0: this is 49x8"));
}
