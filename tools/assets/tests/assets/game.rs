//! A game's folder, and shorthand for the files in it.

use std::fs;
use std::path::{Path, PathBuf};

use image::{ImageFormat, Rgba, RgbaImage};
use telson_assets::Project;
use telson_assets::model::Level;
use tempfile::TempDir;

pub const MAP: &str = "assets/levels/one.tmx";
pub const TILESET: &str = "assets/tilesets/shapes.tsx";
pub const SHAPES: &str = "assets/tilesets/shapes.png";
pub const USE_TILESET: &str = r#"<tileset firstgid="1" source="../tilesets/shapes.tsx"/>"#;

pub const CLEAR: Rgba<u8> = Rgba([0; 4]);
pub const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
pub const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);
pub const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

/// The shapes' ids in a map. In the tileset they are one less.
pub const SQUARE: u32 = 1;
pub const LETTER: u32 = 2;
pub const RAMP: u32 = 3;
pub const DOT: u32 = 4;
pub const EMPTY: u32 = 5;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const TRANSPOSE: u32 = 1 << 29;

pub fn shape(id: u32) -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| match id {
        SQUARE => RED,
        LETTER if x == 2 && y < 14 || y == 0 && (2..12).contains(&x) || y == 6 && (2..8).contains(&x) => GREEN,
        RAMP if 15 - y <= x / 2 => BLUE,
        DOT if (x, y) == (2, 3) => BLUE,
        _ => CLEAR,
    })
}

/// Shapes over each other, from the bottom up.
pub fn stacked(ids: &[u32]) -> RgbaImage {
    let mut picture = shape(EMPTY);
    ids.iter().for_each(|&id| image::imageops::overlay(&mut picture, &shape(id), 0, 0));
    picture
}

/// The first six shapes, in three columns.
pub fn shapes() -> RgbaImage {
    RgbaImage::from_fn(48, 32, |x, y| shape(1 + x / 16 + y / 16 * 3)[(x % 16, y % 16)])
}

pub struct Game(TempDir);

impl Game {
    /// A game with settings and the tileset of shapes.
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("it's a \"café\" ").tempdir().unwrap();
        Self(folder).settings("").picture(SHAPES, &shapes()).tiles("")
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The full path of a file, whose folder then exists.
    pub fn path(&self, path: &str) -> PathBuf {
        let path = self.folder().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn edit(self, path: &str, from: &str, to: &str) -> Self {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(from), "{path} lacks {from}");
        self.file(path, text.replace(from, to))
    }

    pub fn picture(self, path: &str, picture: &RgbaImage) -> Self {
        picture.save_with_format(self.path(path), ImageFormat::Png).unwrap();
        self
    }

    /// Sets what follows the name in `telson.toml`, from line 2.
    pub fn settings(self, text: &str) -> Self {
        self.file("telson.toml", format!("name = \"game\"\n{text}"))
    }

    /// Sets the `<tile>` elements of the tileset.
    pub fn tiles(self, tiles: &str) -> Self {
        self.file(TILESET, tileset("", "shapes.png", tiles))
    }

    pub fn map(self, size: [usize; 2], layers: &str) -> Self {
        self.file(MAP, map(size, &format!("{USE_TILESET}\n{layers}")))
    }

    /// Sets the map to one row of tiles.
    pub fn row(self, ids: &[u32]) -> Self {
        self.map([ids.len(), 1], &layer("ground", ids))
    }

    /// Sets the map to one layer of objects.
    pub fn objects(self, objects: &str) -> Self {
        self.map([20, 14], &object_layer(objects))
    }

    #[track_caller]
    pub fn load(&self) -> Project {
        Project::load(self.folder()).unwrap()
    }

    #[track_caller]
    pub fn level(&self) -> Level {
        self.load().levels.remove(0)
    }

    /// Asserts that the game is refused at `place`, and that the reason mentions `problem`.
    #[track_caller]
    pub fn fails(&self, place: &str, problem: &str) {
        let error = Project::load(self.folder()).map(drop).unwrap_err();
        assert_eq!(error.place.to_string(), place, "{error}");
        assert!(error.problem.contains(problem), "{error}");
    }

    /// The same for a part of the map.
    #[track_caller]
    pub fn fails_in_map(&self, part: &str, problem: &str) {
        self.fails(&format!("{MAP}, {part}"), problem);
    }
}

pub fn map([width, height]: [usize; 2], contents: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16" infinite="0">
{contents}
</map>"#
    )
}

pub fn tileset(attributes: &str, picture: &str, tiles: &str) -> String {
    format!(
        r#"<tileset {attributes} name="shapes" tilewidth="16" tileheight="16" tilecount="6" columns="3">
<image source="{picture}" width="48" height="32"/>{tiles}</tileset>"#
    )
}

/// A `<tile>` element for the shape with this id in a map.
pub fn tile(id: u32, class: &str, contents: &str) -> String {
    format!(r#"<tile id="{}" type="{class}">{contents}</tile>"#, id - 1)
}

pub fn animation(frames: &[(u32, u32)]) -> String {
    let frames = frames.iter().map(|(id, time)| format!(r#"<frame tileid="{}" duration="{time}"/>"#, id - 1));
    format!("<animation>{}</animation>", frames.collect::<String>())
}

pub fn properties(properties: &[(&str, &str)]) -> String {
    let properties = properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", properties.collect::<String>())
}

pub fn csv(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// A tile layer of one row.
pub fn layer(name: &str, ids: &[u32]) -> String {
    format!(r#"<layer name="{name}" width="{}" height="1"><data encoding="csv">{}</data></layer>"#, ids.len(), csv(ids))
}

pub fn object_layer(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

pub fn group(attributes: &str, contents: &str) -> String {
    format!(r#"<group name="group" {attributes}>{contents}</group>"#)
}

pub fn foreground(layers: &str) -> String {
    group("", &format!(r#"<properties><property name="foreground" type="bool" value="true"/></properties>{layers}"#))
}

/// What each cell shows, row by row.
pub fn pictures(level: &Level) -> Vec<RgbaImage> {
    level.rows.iter().flatten().map(|cell| level.tiles[usize::from(cell.tile().0)].pixels.clone()).collect()
}
