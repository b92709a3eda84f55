//! Maps, with their scenery as it was, their blocks on one layer and their actors as objects.

use std::collections::BTreeMap;
use std::path::PathBuf;

use quick_xml::escape::escape;
use telson_assets::{Place, Result, ensure};

use super::objects::{Event, Objects};
use super::{XML_HEAD, blocks, properties};
use crate::Import;
use crate::names::Namer;
use crate::source::Document;
use crate::source::maps::{Contents, Layer, Map, flips};

/// What the rest of the import needs to know of a level.
pub struct Level {
    /// Its map's name in the project.
    pub key: String,
    pub events: Vec<Event>,
    /// The panel that is its backdrop.
    pub backdrop: Option<Document>,
    /// The actors that it places.
    pub actors: Vec<String>,
    pub block_count: usize,
}

/// What a game's maps have in common.
#[derive(Default)]
pub(super) struct Shared {
    /// Each tileset's name and count of tiles.
    tilesets: BTreeMap<PathBuf, (String, u32)>,
    tileset_names: Namer,
    pub event_names: Namer,
    pub spot_names: Vec<String>,
}

impl Import {
    pub(crate) fn write_levels(&self) -> Result<Vec<Level>> {
        let mut shared = Shared { tileset_names: Namer::without(blocks::NAME), ..Shared::default() };
        if !self.source.maps.is_empty() {
            self.write_blocks()?;
        }
        let levels = self.source.maps.iter().map(|(key, map)| self.write_level(key, map, &mut shared)).collect();
        let tilesets = self.source.maps.values().flat_map(|map| &map.tilesets);
        for tileset in tilesets.filter(|it| it.is_scenery() && !shared.tilesets.contains_key(&it.path)) {
            self.report.unused(&tileset.path, "no cell has a tile of this tileset");
        }
        levels
    }

    fn write_level(&self, key: &str, map: &Map, shared: &mut Shared) -> Result<Level> {
        let (name, [width, height]) = (&self.names.levels[key], map.size);
        let layers = self.layers_shown_in(map);
        let (tilesets, firsts) = self.tilesets_of(&layers, shared)?;
        let (mut objects, mut blocks, mut scenery) = (Objects::default(), vec![0; width * height], Vec::new());
        for (owner, layer) in layers {
            let mut cells = vec![0; width * height];
            for (place, &cell) in layer.cells.iter().enumerate() {
                let at = [place % owner.size[0], place / owner.size[0]];
                let Some((tileset, tile)) = owner.tile(cell).filter(|_| at[0] < width && at[1] < height) else {
                    continue;
                };
                if owner.path != map.path && !tileset.is_scenery() {
                    continue;
                }
                let name = tileset.name_of(tile).unwrap_or_default();
                match (tileset.contents, self.names.blocks.keys().position(|block| *block == name)) {
                    (Contents::Scenery, _) => {
                        let (first, count) = firsts[&tileset.path];
                        let place = Place::file(&owner.path).part(format_args!("layer {:?}", layer.name));
                        ensure!(tile < count, place, "{} has no tile {tile}", tileset.path.display());
                        cells[at[1] * width + at[0]] = flips(cell) | (first + tile);
                    }
                    (Contents::Blocks, Some(block)) => blocks[place] = block as u32 + 1,
                    (Contents::Actors, _) if self.names.actors.contains_key(&name) => {
                        self.place_in_cell(&mut objects, &name, at)
                    }
                    _ => {
                        drop(self.report.missing(
                            &map.path,
                            format_args!("a cell holds {name:?}, which this machine's build lacks"),
                        ))
                    }
                }
            }
            scenery.push((layer.name.as_str(), layer.properties.json().flag("foreground"), cells));
        }
        let block_count = blocks.iter().filter(|&&cell| cell != 0).count();
        let slope_tiles =
            Vec::from_iter(self.names.blocks.keys().map(|key| self.slope_tile(key).map_or(0, |tile| tile + 1)));
        let slopes = blocks.iter().map(|cell: &u32| cell.checked_sub(1).map_or(0, |block| slope_tiles[block as usize]));
        scenery.push(("slopes", false, slopes.collect()));
        scenery.retain(|(.., cells)| cells.iter().any(|&cell| cell != 0));
        scenery.push((blocks::NAME, false, blocks));
        // Scorpion draws all of the foreground last.
        scenery.sort_by_key(|&(_, is_foreground, _)| is_foreground);
        self.add_objects(&mut objects, map, shared);
        let backdrop = self.backdrop_panel(map)?;
        let image_layer = self.write_backdrop(backdrop.as_ref(), name, &mut objects)?;
        let effects = self.effects(image_layer.is_some(), scenery.iter().any(|&(_, is_foreground, _)| is_foreground));
        self.add_sky(map, &mut objects)?;
        let xml = format!(
            "{XML_HEAD}<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{width}\" \
             height=\"{height}\" tilewidth=\"16\" tileheight=\"16\" infinite=\"0\" backgroundcolor=\"{}\">\n {}\n\
             {tilesets}{}{} <objectgroup name=\"objects\">\n{} </objectgroup>\n</map>\n",
            self.background_colour(),
            properties(walls(map).chain(effects).chain(self.overlay_cast(backdrop.as_ref()))),
            image_layer.unwrap_or_default(),
            String::from_iter(scenery.iter().map(|(name, is_foreground, cells)| tile_layer(
                name,
                *is_foreground,
                cells,
                map.size
            ))),
            objects.xml,
        );
        self.write(format!("assets/levels/{name}.tmx"), xml);
        Ok(Level { key: key.into(), events: objects.events, backdrop, actors: objects.actors, block_count })
    }

    /// Those that are not switched off for this machine.
    pub(crate) fn layers_of<'a>(&self, map: &'a Map) -> Vec<&'a Layer> {
        let is_on = |layer: &&Layer| {
            let is_on = self.source.lineage.iter().rev().find_map(|name| layer.properties.json().choice(name));
            if is_on == Some(false) {
                self.report.unused_part(&map.path, format_args!("the layer {:?} is for other machines", layer.name));
            }
            is_on != Some(false)
        };
        map.layers.iter().filter(is_on).collect()
    }

    /// A map, its parent, and so on.
    pub(super) fn ancestry<'a>(&'a self, map: &'a Map) -> Vec<&'a Map> {
        let mut maps = vec![map];
        while let Some(name) = maps[maps.len() - 1].properties.json().name("parent") {
            match self.source.maps.get(&name).filter(|parent| maps.iter().all(|known| known.path != parent.path)) {
                Some(parent) => maps.push(parent),
                None => {
                    self.report.missing(&map.path, format_args!("the parent {name:?} is no map, or is its own parent"));
                    break;
                }
            }
        }
        maps
    }

    /// From the back. A parent's scenery is behind its child's.
    fn layers_shown_in<'a>(&'a self, map: &'a Map) -> Vec<(&'a Map, &'a Layer)> {
        for name in &map.guides {
            self.report.unused_part(&map.path, format_args!("the image layer {name:?} is no part of a Scorpion level"));
        }
        let layers = |owner| self.layers_of(owner).into_iter().map(move |layer| (owner, layer));
        self.ancestry(map).into_iter().rev().flat_map(layers).collect()
    }

    /// The elements for a map's tilesets, and the first number and count of tiles of each that is scenery.
    fn tilesets_of(&self, layers: &[(&Map, &Layer)], shared: &mut Shared) -> Result<(String, Numbering)> {
        let element =
            |first, name: &str| format!(" <tileset firstgid=\"{first}\" source=\"../tilesets/{name}.tsx\"/>\n");
        let (mut xml, mut firsts, mut next) = (element(1, blocks::NAME), Numbering::new(), 1 + self.block_tile_count());
        for (tileset, _) in layers.iter().flat_map(|(map, layer)| layer.cells.iter().filter_map(|&cell| map.tile(cell)))
        {
            if tileset.contents != Contents::Scenery || firsts.contains_key(&tileset.path) {
                continue;
            }
            if !shared.tilesets.contains_key(&tileset.path) {
                let stem = tileset.path.file_prefix().unwrap_or_default().to_string_lossy();
                let name = shared.tileset_names.snake(&stem, "tiles");
                let count = self.write_tileset(tileset, &name)?;
                shared.tilesets.insert(tileset.path.clone(), (name, count));
            }
            let (name, count) = &shared.tilesets[&tileset.path];
            xml += &element(next, name);
            firsts.insert(tileset.path.clone(), (next, *count));
            next += count;
        }
        Ok((xml, firsts))
    }
}

type Numbering = BTreeMap<PathBuf, (u32, u32)>;

fn walls(map: &Map) -> impl Iterator<Item = (&'static str, String)> {
    let json = map.properties.json();
    ["wall_left", "wall_right", "wall_top", "wall_bottom"].into_iter().filter_map(move |wall| {
        let gap = json.whole(&wall.replace("wall", "padding")).clamp(0, 64);
        // Scorpion's sides stop actors whatever the map says.
        let is_open = json.choice(&wall.replace("wall", "solid")) == Some(false);
        (!is_open || ["wall_left", "wall_right"].contains(&wall)).then(|| (wall, gap.to_string()))
    })
}

fn tile_layer(name: &str, is_foreground: bool, cells: &[u32], [width, height]: [usize; 2]) -> String {
    let rows = cells.chunks(width).map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(","));
    format!(
        " <layer name=\"{}\" width=\"{width}\" height=\"{height}\">{}\n  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n",
        escape(&name.replace(char::is_control, " ")),
        properties(is_foreground.then(|| ("foreground", "true".into()))),
        Vec::from_iter(rows).join(",\n"),
    )
}
