//! Tilesets of scenery.

use image::RgbaImage;
use telson_assets::Result;

use super::{XML_HEAD, properties, window};
use crate::Import;
use crate::source::maps::{Tile, Tileset};

fn tiles_along(pixels: u32, &Tileset { gaps: [margin, spacing], .. }: &Tileset) -> u32 {
    (pixels.saturating_sub(margin) + spacing) / (16 + spacing)
}

impl Import {
    /// Returns how many tiles it has.
    pub(super) fn write_tileset(&self, tileset: &Tileset, name: &str) -> Result<u32> {
        let picture = self.source.picture(&tileset.picture, &tileset.path)?;
        let ([margin, spacing], (width, height)) = (tileset.gaps, picture.dimensions());
        let [columns, rows] = [width, height].map(|side| tiles_along(side, tileset));
        let tiles = String::from_iter(tileset.tiles.iter().map(|(&id, tile)| self.tile(id, tile, tileset)));
        let xml = format!(
            "{XML_HEAD}<tileset version=\"1.8\" name=\"{name}\" tilewidth=\"16\" tileheight=\"16\" margin=\"{margin}\" \
             spacing=\"{spacing}\" tilecount=\"{}\" columns=\"{columns}\">\n \
             <image source=\"{name}.png\" width=\"{width}\" height=\"{height}\"/>\n{tiles}</tileset>\n",
            columns * rows
        );
        self.write(format!("assets/tilesets/{name}.tsx"), xml);
        self.write_picture(&format!("tilesets/{name}"), &picture);
        Ok(columns * rows)
    }

    pub(super) fn tile_picture(&self, tileset: &Tileset, tile: u32) -> Result<RgbaImage> {
        let (picture, [margin, spacing]) = (self.source.picture(&tileset.picture, &tileset.path)?, tileset.gaps);
        let columns = tiles_along(picture.width(), tileset).max(1);
        let corner = [tile % columns, tile / columns]
            .map(|tiles| i64::from(margin) + i64::from(tiles) * i64::from(16 + spacing));
        Ok(window(&picture, corner, [16; 2]))
    }

    fn tile(&self, id: u32, tile: &Tile, tileset: &Tileset) -> String {
        let json = tile.properties.json();
        if let Some(codeblock) = json.name("onanimframe") {
            self.report.missing(&tileset.path, format_args!("tile {id} runs {codeblock:?} on its frames"));
        }
        if json.flag("animateproperties") {
            self.report.changed(&tileset.path, format_args!("tile {id} keeps one surface through its frames"));
        }
        let surface = [("issolid", "solid"), ("isplatform", "one-way")].into_iter().find(|(key, _)| json.flag(key));
        let mut parts = properties(surface.map(|(_, surface)| ("surface", surface.into())));
        if !tile.animation.is_empty() {
            // Scorpion counts 50 ticks to a second, or 25, and Telson 60.
            let ticks = if self.is_half_speed() { 25 } else { 50 };
            let frame = |&[id, time]: &[u32; 2]| {
                format!("<frame tileid=\"{id}\" duration=\"{}\"/>", u64::from(time) * ticks / 60)
            };
            parts += &format!("<animation>{}</animation>", String::from_iter(tile.animation.iter().map(frame)));
        }
        if parts.is_empty() { parts } else { format!(" <tile id=\"{id}\">{parts}</tile>\n") }
    }
}
