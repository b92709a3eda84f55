//! Scorpion's maps. Unlike Tiled, it shows hidden layers, and it tells what a cell is by the name of its tileset.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use roxmltree::{Document, Node};
use serde_json::Value;
use telson_assets::{Files, Place, Result, ensure};

use super::{Json, beside, json};

const CELL_LIMIT: usize = 1 << 22;
/// The bits of a cell that flip its tile.
pub const FLIPS: u32 = 0xF000_0000;

/// Custom properties, by their names in small letters.
#[derive(Clone, Default)]
pub struct Properties(Value);

impl Properties {
    fn of<'a, 'b: 'a>(owners: impl IntoIterator<Item = Node<'a, 'b>>) -> Self {
        let properties = owners.into_iter().flat_map(|owner| children(owner, "properties"));
        let entry =
            |it: Node| Some((it.attribute("name")?.to_lowercase(), it.attribute("value").or(it.text())?.into()));
        Self(Value::Object(properties.flat_map(|list| children(list, "property")).filter_map(entry).collect()))
    }

    pub fn json(&self) -> Json<'_> {
        Json(&self.0)
    }
}

pub struct Map {
    pub path: PathBuf,
    pub size: [usize; 2],
    pub properties: Properties,
    /// Each with the number of its first tile, in order.
    pub tilesets: Vec<(u32, Rc<Tileset>)>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

pub struct Layer {
    pub name: String,
    pub properties: Properties,
    pub cells: Vec<u32>,
}

pub struct Object {
    pub id: String,
    pub area: [f64; 4],
    pub properties: Properties,
    /// The name of its template, which is that of an actor.
    pub template: Option<String>,
    /// `polyline` or `polygon`, and its corners.
    pub line: Option<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Actors,
    Blocks,
    Scenery,
}

pub struct Tileset {
    pub path: PathBuf,
    pub contents: Contents,
    pub picture: PathBuf,
    /// The attributes that say how the picture is cut.
    pub gaps: [u32; 2],
    pub tiles: BTreeMap<u32, Tile>,
}

pub struct Tile {
    pub properties: Properties,
    /// Tiles, each with its milliseconds.
    pub animation: Vec<[u32; 2]>,
}

impl Map {
    /// `tilesets` are those that have been read, which can be several megabytes each.
    pub fn read(files: &Files, path: PathBuf, tilesets: &mut BTreeMap<PathBuf, Rc<Tileset>>) -> Result<Self> {
        let place = Place::file(&path);
        let text = files.text(&path, &place)?;
        let document = parse(&text, &place)?;
        let root = document.root_element();
        let size = ["width", "height"].map(|key| number(root, key) as usize);
        let is_usual =
            ["tilewidth", "tileheight"].iter().all(|key| number(root, key) == 16.0) && number(root, "infinite") == 0.0;
        ensure!(is_usual, place, "a map must be finite, with tiles of 16x16");
        ensure!(
            (1..=CELL_LIMIT).contains(&size[0].saturating_mul(size[1])),
            place,
            "a map can have 1 to {CELL_LIMIT} cells"
        );
        let mut tileset = |node: Node| {
            let source = node
                .attribute("source")
                .ok_or_else(|| place.error("a tileset is inside the map: export it to a file"))?;
            let source = beside(files, &path, source);
            if !tilesets.contains_key(&source) {
                tilesets.insert(source.clone(), Tileset::read(files, &source, &place)?.into());
            }
            Ok((number(node, "firstgid") as u32, tilesets[&source].clone()))
        };
        let all = |name: &'static str| root.descendants().filter(move |node| node.has_tag_name(name));
        Ok(Self {
            size,
            properties: Properties::of([root]),
            tilesets: children(root, "tileset").map(&mut tileset).collect::<Result<_>>()?,
            layers: all("layer").map(|layer| Layer::read(layer, size[0] * size[1], &place)).collect::<Result<_>>()?,
            objects: all("object").map(Object::read).collect(),
            path,
        })
    }

    /// The tileset of a cell, and its tile there.
    pub fn tile(&self, cell: u32) -> Option<(&Tileset, u32)> {
        let number = cell & !FLIPS;
        let (first, tileset) = self.tilesets.iter().rfind(|(first, _)| number != 0 && *first <= number)?;
        Some((tileset, number - first))
    }
}

impl Layer {
    fn read(node: Node, count: usize, map: &Place) -> Result<Self> {
        let name = node.attribute("name").unwrap_or_default().to_owned();
        let place = map.part(format_args!("layer {name:?}"));
        let data = children(node, "data").next().filter(|data| data.attribute("encoding") == Some("csv"));
        let data =
            data.ok_or_else(|| place.error("the layer is not CSV: choose that format in the map's properties"))?;
        let cells = data.text().unwrap_or_default().split(',').map(|cell| cell.trim().parse().ok());
        let cells = cells.collect::<Option<Vec<u32>>>().filter(|cells| cells.len() == count);
        let cells =
            cells.ok_or_else(|| place.error(format_args!("the layer is damaged: it should be {count} numbers")))?;
        Ok(Self { name, properties: Properties::of([node]), cells })
    }
}

impl Object {
    fn read(node: Node) -> Self {
        let stem = |path: &str| Some(Path::new(&path.replace('\\', "/")).file_stem()?.to_string_lossy().to_lowercase());
        let line = ["polyline", "polygon"]
            .into_iter()
            .find_map(|shape| Some((shape.to_owned(), children(node, shape).next()?.attribute("points")?.to_owned())));
        Self {
            id: node.attribute("id").unwrap_or_default().to_owned(),
            area: ["x", "y", "width", "height"].map(|key| number(node, key)),
            properties: Properties::of([node]),
            template: node.attribute("template").and_then(stem),
            line,
        }
    }
}

impl Tileset {
    fn read(files: &Files, path: &Path, map: &Place) -> Result<Self> {
        let (text, place) = (files.text(path, map)?, Place::file(path));
        let document = parse(&text, &place)?;
        let root = document.root_element();
        let contents = match path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "actors" | "template" => Contents::Actors,
            "blocks" => Contents::Blocks,
            _ => Contents::Scenery,
        };
        let picture = children(root, "image").find_map(|image| image.attribute("source"));
        ensure!(picture.is_some() || contents != Contents::Scenery, place, "a tileset must be one picture");
        let tile = |node: Node| {
            let frames = children(node, "animation").flat_map(|animation| children(animation, "frame"));
            let animation = frames.map(|frame| ["tileid", "duration"].map(|key| number(frame, key) as u32)).collect();
            (number(node, "id") as u32, Tile { properties: Properties::of([node]), animation })
        };
        Ok(Self {
            path: path.to_owned(),
            contents,
            picture: beside(files, path, picture.unwrap_or_default()),
            gaps: ["margin", "spacing"].map(|key| (number(root, key) as u8).into()),
            tiles: children(root, "tile").map(tile).collect(),
        })
    }

    /// The actor or block that a tile stands for.
    pub fn name_of(&self, tile: u32) -> Option<String> {
        self.tiles.get(&tile)?.properties.json().name("name")
    }
}

fn parse<'a>(text: &'a str, place: &Place) -> Result<Document<'a>> {
    Document::parse(text).map_err(|error| place.error(format_args!("the XML is damaged: {error}")))
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn number(node: Node, key: &str) -> f64 {
    node.attribute(key).and_then(json::number).unwrap_or(0.0)
}
