//! Scorpion's maps. Unlike Tiled, it shows hidden layers, and it tells what a cell is by the name of its tileset.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;
use telson_assets::{Element, Files, MapReader, Place, Result, ensure, properties_by_name};
use tiled::{LayerTileData, LayerType, ObjectShape, TileLayer};

use super::Json;

/// Custom properties, by their names in small letters.
#[derive(Clone, Default)]
pub struct Properties(Value);

impl Properties {
    fn of(properties: &tiled::Properties) -> Self {
        Self(properties_by_name(properties).collect())
    }

    pub fn json(&self) -> Json<'_> {
        Json(&self.0)
    }
}

pub struct Map {
    pub path: PathBuf,
    pub size: [usize; 2],
    pub properties: Properties,
    tilesets: Vec<Rc<Tileset>>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

pub struct Layer {
    pub name: String,
    pub properties: Properties,
    pub cells: Vec<Cell>,
}

pub type Cell = Option<LayerTileData>;

/// The bits that flip a cell's tile, in a map's file.
pub fn flips(cell: Cell) -> u32 {
    cell.map_or(0, |it| u32::from(it.flip_h) << 31 | u32::from(it.flip_v) << 30 | u32::from(it.flip_d) << 29)
}

pub struct Object {
    pub id: u32,
    pub area: [f32; 4],
    pub properties: Properties,
    /// The name of its template, which is that of an actor.
    pub template: Option<String>,
    /// `polyline` or `polygon`, and its corners.
    pub line: Option<(&'static str, Vec<(f32, f32)>)>,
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

/// Makes an element mean to Tiled what it does to Scorpion.
fn amend(Element { name, attributes, text }: &mut Element) {
    let is_reference = attributes.contains_key("source");
    let mut assume = |key, value: &str| _ = attributes.entry(key).or_insert_with(|| value.into());
    match *name {
        "map" => assume("orientation", "orthogonal"),
        "tileset" if !is_reference => ["tilewidth", "tileheight"].into_iter().for_each(|key| assume(key, "16")),
        "property" => assume("value", text),
        // Only a template's name counts, so it stands as the object's class, and its file stays shut.
        "object" => {
            let template = attributes.remove("template");
            attributes.insert("type", template.unwrap_or_default());
        }
        _ => _ = attributes.remove("visible"),
    }
}

pub struct Reader<'files> {
    files: &'files Files,
    maps: MapReader<'files>,
    /// Those that have been read, which can be several megabytes each.
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
}

impl<'files> Reader<'files> {
    pub fn new(files: &'files Files) -> Self {
        Self { files, maps: MapReader::amending(files, amend), tilesets: BTreeMap::new() }
    }

    pub fn read(&mut self, path: PathBuf) -> Result<Map> {
        let (saved, place) = (self.maps.read(&path)?, Place::file(&path));
        ensure!(saved.tile_width == 16 && !saved.infinite(), place, "a map must be finite, with tiles of 16x16");
        let are_outside = saved.tilesets().iter().all(|tileset| tileset.source != path);
        ensure!(are_outside, place, "a tileset is inside the map: export it to a file");
        let mut map = Map {
            path,
            size: [saved.width, saved.height].map(|cells| cells as usize),
            properties: Properties::of(&saved.properties),
            tilesets: saved.tilesets().iter().map(|tileset| self.tileset(tileset)).collect::<Result<_>>()?,
            layers: Vec::new(),
            objects: Vec::new(),
        };
        saved.layers().try_for_each(|layer| map.add(layer))?;
        Ok(map)
    }

    fn tileset(&mut self, saved: &tiled::Tileset) -> Result<Rc<Tileset>> {
        let path = self.files.resolve(&saved.source);
        if !self.tilesets.contains_key(&path) {
            self.tilesets.insert(path.clone(), Tileset::new(self.files, &path, saved)?.into());
        }
        Ok(self.tilesets[&path].clone())
    }
}

impl Map {
    /// The tileset of a cell, and its tile there.
    pub fn tile(&self, cell: Cell) -> Option<(&Tileset, u32)> {
        cell.map(|cell| (&*self.tilesets[cell.tileset_index()], cell.id()))
    }

    fn add(&mut self, layer: tiled::Layer) -> Result<()> {
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|layer| self.add(layer))?,
            LayerType::Objects(objects) => self.objects.extend(objects.object_data().iter().map(Object::new)),
            LayerType::Tiles(TileLayer::Finite(tiles)) => {
                let place = Place::file(&self.path).part(format_args!("layer {:?}", layer.name));
                let [width, height] = [tiles.width(), tiles.height()].map(|cells| cells as usize);
                ensure!([width, height] == self.size, place, "the layer is damaged: it is not the size of its map");
                let cell = |place| tiles.get_tile_data((place % width) as i32, (place / width) as i32).copied();
                let cells = (0..width * height).map(cell).collect();
                self.layers.push(Layer {
                    name: layer.name.clone(),
                    properties: Properties::of(&layer.properties),
                    cells,
                });
            }
            LayerType::Tiles(TileLayer::Infinite(_)) | LayerType::Image(_) => {}
        }
        Ok(())
    }
}

impl Object {
    fn new(saved: &tiled::ObjectData) -> Self {
        let ([width, height], line) = match saved.shape {
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. } => ([width, height], None),
            ObjectShape::Polyline { ref points } => ([0.0; 2], Some(("polyline", points.clone()))),
            ObjectShape::Polygon { ref points } => ([0.0; 2], Some(("polygon", points.clone()))),
            _ => ([0.0; 2], None),
        };
        Self {
            id: saved.id(),
            area: [saved.x, saved.y, width, height],
            properties: Properties::of(&saved.properties),
            template: small_stem(saved.user_type.as_ref()),
            line,
        }
    }
}

impl Tileset {
    fn new(files: &Files, path: &Path, saved: &tiled::Tileset) -> Result<Self> {
        let contents = match small_stem(path).as_deref() {
            Some("actors" | "template") => Contents::Actors,
            Some("blocks") => Contents::Blocks,
            _ => Contents::Scenery,
        };
        let picture = saved.image.as_ref().map(|image| files.resolve(&image.source));
        ensure!(picture.is_some() || contents != Contents::Scenery, Place::file(path), "a tileset must be one picture");
        let tile = |(id, tile): (u32, tiled::Tile)| {
            let animation = tile.animation.iter().flatten().map(|frame| [frame.tile_id, frame.duration]).collect();
            (id, Tile { properties: Properties::of(&tile.properties), animation })
        };
        Ok(Self {
            path: path.to_owned(),
            contents,
            picture: picture.unwrap_or_default(),
            gaps: [saved.margin, saved.spacing].map(|gap| gap.min(u8::MAX.into())),
            tiles: saved.tiles().map(tile).collect(),
        })
    }

    /// The actor or block that a tile stands for.
    pub fn name_of(&self, tile: u32) -> Option<String> {
        self.tiles.get(&tile)?.properties.json().name("name")
    }
}

fn small_stem(path: &Path) -> Option<String> {
    Some(path.file_stem()?.to_string_lossy().to_lowercase())
}
