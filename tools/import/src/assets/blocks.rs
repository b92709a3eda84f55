//! The tileset of blocks, in the order that scripts number them.

use image::{RgbaImage, imageops};
use telson_assets::Result;

use super::{XML_HEAD, properties, window};
use crate::Import;
use crate::source::tmx::{Contents, Tileset};
use crate::source::{Document, Source};

pub const NAME: &str = "blocks";
const COLUMNS: u32 = 16;

impl Import {
    pub(super) fn write_blocks(&self) -> Result<()> {
        let count = self.names.blocks.len() as u32;
        let (mut sheet, mut tiles) = (RgbaImage::new(COLUMNS * 16, count.div_ceil(COLUMNS).max(1) * 16), String::new());
        for ((key, name), id) in self.names.blocks.iter().zip(0..) {
            let block = &self.source.blocks[key];
            let picture = self.block_picture(block)?;
            let mut shown = picture.clone();
            if picture.pixels().any(|pixel| pixel[3] == 0)
                && block.json().text("BlockSolidType") != "Slope"
                && !block.json().flag("IsInvisible")
                && let Some(scenery) = self.usual_scenery(key)?
            {
                self.report.changed(
                    &block.path,
                    "a block hides the scenery, so what is most often behind it is part of its picture",
                );
                shown = scenery;
                imageops::overlay(&mut shown, &picture, 0, 0);
            }
            imageops::replace(&mut sheet, &shown, (id % COLUMNS * 16).into(), (id / COLUMNS * 16).into());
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

    /// The picture of the tiles that the maps most often have under a block, unless that is blank.
    fn usual_scenery(&self, block: &str) -> Result<Option<RgbaImage>> {
        let mut stacks: Vec<(usize, Vec<(&Tileset, u32)>)> = Vec::new();
        for map in self.source.maps.values() {
            let is_block = |cell| {
                map.tile(cell).is_some_and(|(set, tile)| {
                    set.contents == Contents::Blocks && set.name_of(tile).as_deref() == Some(block)
                })
            };
            let layers = self.layers_of(map);
            for place in
                layers.iter().flat_map(|layer| (0..layer.cells.len()).filter(|&place| is_block(layer.cells[place])))
            {
                let behind = layers.iter().filter(|layer| !layer.properties.json().flag("foreground"));
                let stack = Vec::from_iter(
                    behind
                        .filter_map(|layer| map.tile(layer.cells[place]))
                        .filter(|(set, _)| set.contents == Contents::Scenery),
                );
                let is_same = |other: &[(&Tileset, u32)]| {
                    other.iter().map(|it| (&it.0.path, it.1)).eq(stack.iter().map(|it| (&it.0.path, it.1)))
                };
                match stacks.iter_mut().find(|(_, other)| is_same(other)) {
                    Some((count, _)) => *count += 1,
                    None => stacks.push((1, stack)),
                }
            }
        }
        let mut scenery = RgbaImage::new(16, 16);
        for (tileset, tile) in stacks.into_iter().max_by_key(|&(count, _)| count).unwrap_or_default().1 {
            imageops::overlay(&mut scenery, &self.tile_picture(tileset, tile)?, 0, 0);
        }
        Ok(Some(scenery).filter(|scenery| scenery.pixels().any(|pixel| pixel[3] != 0)))
    }

    fn block_picture(&self, block: &Document) -> Result<RgbaImage> {
        let json = block.json();
        if json.name("BlockImagePath").is_none() {
            return Ok(RgbaImage::new(16, 16));
        }
        let path = self.source.beside(&self.source.project.path, &json.text("BlockImagePath"));
        let read = if json.flag("IsInvisible") { Source::shape } else { Source::picture };
        Ok(window(&read(&self.source, &path, &block.path)?, ["X", "Y"].map(|key| json.whole(key).into()), [16; 2]))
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
