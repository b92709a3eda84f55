//! A square of art that the hardware draws with one palette.

use image::{Rgba, RgbaImage};
use telson::hal::Colour;
use telson::{Point, Rect};
use telson_assets::Place;
use telson_neogeo::colour;
use telson_neogeo::layout::Levels;

#[derive(Clone)]
pub struct Patch<'project> {
    /// Row by row.
    pub pixels: Vec<Option<Levels>>,
    area: Rect,
    picture: &'project Place,
}

impl<'project> Patch<'project> {
    /// The square at `corner`, which is transparent outside the picture.
    pub fn new(pixels: &RgbaImage, corner: Point, side: i16, picture: &'project Place) -> Self {
        let area = Rect::new(corner.x, corner.y, side, side);
        Self::of(area, picture, |at| colour_at(pixels, at))
    }

    pub fn of(area: Rect, picture: &'project Place, colour_at: impl FnMut(Point) -> Option<Levels>) -> Self {
        Self { pixels: area.points().map(colour_at).collect(), area, picture }
    }

    pub fn on_black(&self) -> Self {
        Self { pixels: self.pixels.iter().map(|pixel| Some(pixel.unwrap_or_default())).collect(), ..*self }
    }

    pub fn place(&self) -> Place {
        self.picture.pixels(self.area)
    }
}

/// The nearest levels, if the pixel is opaque.
pub fn colour_at(pixels: &RgbaImage, at: Point) -> Option<Levels> {
    let &Rgba([red, green, blue, alpha]) = pixels.get_pixel_checked(at.x as u32, at.y as u32)?;
    (alpha != 0).then(|| colour::nearest(Colour { red, green, blue }))
}
