//! The host's tables of pixels, in a form that a game's executable can carry.

use image::RgbaImage;
use serde::{Deserialize, Serialize};
use telson::Rect;
use telson_assets::{Project, model};

/// Every pixel that a game can show.
#[derive(Serialize, Deserialize)]
pub struct Art {
    pub(crate) levels: Vec<LevelArt>,
    pub(crate) pictures: Vec<SpriteArt>,
    pub(crate) panels: Vec<Bitmap>,
    pub(crate) glyphs: Vec<Bitmap>,
}

impl Art {
    /// Takes the pixels from a game's assets.
    pub fn new(project: &Project) -> Self {
        Self {
            levels: project.levels.iter().map(LevelArt::new).collect(),
            pictures: project.pictures.iter().map(SpriteArt::new).collect(),
            panels: project.panels.iter().map(|panel| Bitmap::new(&panel.pixels)).collect(),
            glyphs: project.font.iter().flat_map(|font| &font.glyphs).map(Bitmap::new).collect(),
        }
    }

    /// The bytes that a launcher includes.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("lists of numbers always serialise")
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LevelArt {
    pub background: [u8; 3],
    pub backdrop: Option<Bitmap>,
    pub tiles: Vec<TileArt>,
    /// The pictures of each animated tile.
    pub animations: Vec<Vec<TileArt>>,
}

impl LevelArt {
    fn new(level: &model::Level) -> Self {
        let tile = |tile: &model::TileArt| TileArt::new((&tile.pixels, &tile.depths));
        let pictures = |it: &model::TileAnimation| it.pictures.iter().zip(&it.depths).map(TileArt::new).collect();
        Self {
            background: [level.background.red, level.background.green, level.background.blue],
            backdrop: level.backdrop.as_ref().map(|backdrop| Bitmap::new(&backdrop.pixels)),
            tiles: level.tiles.iter().map(tile).collect(),
            animations: level.tile_animations.iter().map(pictures).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TileArt {
    pub bitmap: Bitmap,
    /// The words of the masks in [`model::Depths`].
    pub front: [u16; 16],
    pub over_blocks: [u16; 16],
}

impl TileArt {
    fn new((pixels, depths): (&RgbaImage, &model::Depths)) -> Self {
        Self { bitmap: Bitmap::new(pixels), front: depths.front.0, over_blocks: depths.over_blocks.0 }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SpriteArt {
    pub bitmap: Bitmap,
    pub offset: [i16; 2],
}

impl SpriteArt {
    fn new(picture: &model::Picture) -> Self {
        Self { bitmap: Bitmap::new(&picture.pixels), offset: [picture.offset.x, picture.offset.y] }
    }

    /// Where the bitmap goes, from the actor's position, when it faces right.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.offset[0], self.offset[1], self.bitmap.width, self.bitmap.height)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Bitmap {
    pub width: i16,
    pub height: i16,
    pixels: Vec<Option<[u8; 3]>>,
}

impl Bitmap {
    pub fn new(image: &RgbaImage) -> Self {
        let pixels =
            image.pixels().map(|&image::Rgba([red, green, blue, alpha])| (alpha != 0).then_some([red, green, blue]));
        Self { width: image.width() as i16, height: image.height() as i16, pixels: pixels.collect() }
    }

    /// The colour at a place inside the bitmap, unless it is transparent.
    pub fn pixel(&self, x: i16, y: i16) -> Option<[u8; 3]> {
        self.pixels[y as usize * self.width as usize + x as usize]
    }
}
