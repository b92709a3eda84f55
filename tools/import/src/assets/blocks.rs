//! The tileset of blocks, in the order that scripts number them.

use image::{RgbaImage, imageops};
use telson_assets::Result;

use super::{XML_HEAD, properties, window};
use crate::Import;
use crate::source::Document;

pub const NAME: &str = "blocks";
const COLUMNS: u32 = 16;

impl Import {
    pub(super) fn write_blocks(&self) -> Result<()> {
        let count = self.names.blocks.len() as u32;
        let (mut sheet, mut tiles) = (RgbaImage::new(COLUMNS * 16, count.div_ceil(COLUMNS).max(1) * 16), String::new());
        for ((key, name), id) in self.names.blocks.iter().zip(0..) {
            let block = &self.source.blocks[key];
            let picture = self.block_picture(block)?;
            imageops::replace(&mut sheet, &picture, (id % COLUMNS * 16).into(), (id / COLUMNS * 16).into());
            let surface = self.surface(block, &picture).map(|surface| ("surface", surface.into()));
            let invisible = block.json().flag("IsInvisible").then(|| ("invisible", "true".into()));
            tiles += &format!(
                " <tile id=\"{id}\" type=\"{name}\">{}</tile>\n",
                properties(surface.into_iter().chain(invisible))
            );
        }
        let (width, height) = sheet.dimensions();
        let xml = format!(
            "{XML_HEAD}<tileset version=\"1.8\" name=\"{NAME}\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"{}\" \
             columns=\"{COLUMNS}\">\n <image source=\"{NAME}.png\" width=\"{width}\" height=\"{height}\"/>\n{tiles}</tileset>\n",
            self.block_tile_count()
        );
        self.write(format!("assets/tilesets/{NAME}.tsx"), xml);
        self.write_picture(&format!("tilesets/{NAME}"), &sheet);
        Ok(())
    }

    pub(super) fn block_tile_count(&self) -> u32 {
        (self.names.blocks.len() as u32).max(1).next_multiple_of(COLUMNS)
    }

    fn block_picture(&self, block: &Document) -> Result<RgbaImage> {
        let json = block.json();
        if json.name("BlockImagePath").is_none() {
            return Ok(RgbaImage::new(16, 16));
        }
        let path = self.source.beside(&self.source.project.path, &json.text("BlockImagePath"));
        Ok(window(&self.source.picture(&path, &block.path)?, ["X", "Y"].map(|key| json.whole(key).into()), [16; 2]))
    }

    fn surface(&self, block: &Document, picture: &RgbaImage) -> Option<&'static str> {
        let json = block.json();
        match json.text("BlockSolidType").as_str() {
            _ if json.choice("ReplaceTileProperties") == Some(false) => None,
            "Solid" => Some("solid"),
            "Platform" => Some("one-way"),
            "PlatformDropThrough" => Some("drop-through"),
            "Slope" if picture.pixels().any(|pixel| pixel[3] != 0) => Some("slope"),
            "NotSolid" | "Slope" | "" => Some("open"),
            other => {
                self.report.missing(&block.path, format_args!("the solid type {other:?} is not known"));
                None
            }
        }
    }
}
