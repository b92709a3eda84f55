//! A picture of the screen.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use telson::{Point, Rect};

/// A picture, indexed by [`Point`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Raster {
    /// In pixels.
    pub width: usize,
    /// The same.
    pub height: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

impl Raster {
    pub(crate) fn black(area: Rect) -> Self {
        let (width, height) = (area.width() as usize, area.height() as usize);
        Self { width, height, pixels: vec![[0; 3]; width * height] }
    }
}

impl Index<Point> for Raster {
    type Output = [u8; 3];

    fn index(&self, Point { x, y }: Point) -> &[u8; 3] {
        &self.pixels[y as usize * self.width + x as usize]
    }
}

impl IndexMut<Point> for Raster {
    fn index_mut(&mut self, Point { x, y }: Point) -> &mut [u8; 3] {
        &mut self.pixels[y as usize * self.width + x as usize]
    }
}

#[cfg(feature = "files")]
impl From<Raster> for image::RgbImage {
    fn from(Raster { width, height, pixels }: Raster) -> Self {
        Self::from_raw(width as u32, height as u32, pixels.into_flattened()).expect("it has that many pixels")
    }
}
