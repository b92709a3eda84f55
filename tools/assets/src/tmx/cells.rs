//! Unpacks and checks tile layers' data.
//!
//! The `tiled` crate lacks the XML encoding, inflates without limit, panics on a short layer and drops tiles
//! that have no tileset. So it gets every layer checked, as plain base64.

use std::error::Error;
use std::io::Read;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::Node;
use ruzstd::decoding::StreamingDecoder;
use telson::asset::Level;

use crate::error::ensure;
use crate::{Place, Result};

/// The most cells in all of a map's layers together.
const CELL_LIMIT: usize = 1 << 24;
/// How far an infinite map's chunks may be from its origin.
const CHUNK_REACH: i32 = 1 << 20;

const ID_BITS: u32 = 0x0fff_ffff;
/// A turn that is left behind in maps that were once hexagonal.
const HEXAGONAL_BIT: u32 = 1 << 28;

type Unpacked<T> = std::result::Result<T, Box<dyn Error>>;

/// Rewrites the layers of one map.
pub struct Cells {
    is_infinite: bool,
    first_id: u32,
    total: usize,
}

impl Cells {
    pub fn of(root: Node, place: &Place) -> Result<Self> {
        let is_infinite = root.attribute("infinite") == Some("1");
        if root.has_tag_name("map") && !is_infinite {
            size(root, place)?;
        }
        let first_id = root.children().filter_map(|tileset| tileset.attribute("firstgid")?.parse().ok()).min();
        Ok(Self { is_infinite, first_id: first_id.unwrap_or(u32::MAX), total: 0 })
    }

    /// The new contents of an element, if it holds cells.
    pub fn rewrite(&mut self, node: Node, place: &Place) -> Result<Option<String>> {
        let Some(parent) = node.parent_element() else { return Ok(None) };
        let (data, extent, corner) = match node.tag_name().name() {
            "chunk" => (parent, node, chunk_corner(node, place)?),
            "data" if self.is_infinite => {
                let is_loose = !text(node).is_empty() || node.children().any(|child| child.has_tag_name("tile"));
                ensure!(!is_loose, place, "the map is marked infinite, but this layer is not in chunks");
                return Ok(None);
            }
            "data" if parent.has_attribute("width") => (node, parent, [0, 0]),
            "data" => (node, node.document().root_element(), [0, 0]),
            _ => return Ok(None),
        };
        let [width, height] = size(extent, place)?;
        let count = width * height;
        self.total += count;
        ensure!(self.total <= CELL_LIMIT, place, "a map's layers can have {CELL_LIMIT} cells in all");
        let ids = unpack(data, node, count).map_err(|error| place.error(format_args!("damaged tile data: {error}")))?;
        let amount = if ids.len() < count { "few" } else { "many" };
        ensure!(ids.len() == count, place, "damaged tile data: too {amount} cells for {width}x{height}");
        if let Some(index) = ids.iter().position(|id| (1..self.first_id).contains(&(id & ID_BITS))) {
            let cell = place.cell([corner[0] + (index % width) as i32, corner[1] + (index / width) as i32]);
            return Err(cell.error(format_args!("tile {} is in none of the map's tilesets", ids[index] & ID_BITS)));
        }
        let bytes: Vec<[u8; 4]> = ids.iter().map(|id| (id & !HEXAGONAL_BIT).to_le_bytes()).collect();
        Ok(Some(BASE64_STANDARD.encode(bytes.as_flattened())))
    }
}

/// Refuses a level that is empty or too large.
pub fn check_size([width, height]: [usize; 2], place: &Place) -> Result<()> {
    let limit = Level::SIDE_LIMIT;
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    ensure!(fits, place, "a level has 1 to {limit} cells along a side, not {width}x{height}");
    Ok(())
}

fn size(node: Node, place: &Place) -> Result<[usize; 2]> {
    let size = [number(node, "width", place)?, number(node, "height", place)?];
    check_size(size, place).map(|()| size)
}

fn chunk_corner(chunk: Node, place: &Place) -> Result<[i32; 2]> {
    let corner = [number(chunk, "x", place)?, number(chunk, "y", place)?];
    let is_near = corner.iter().all(|along| (-CHUNK_REACH..CHUNK_REACH).contains(along));
    ensure!(is_near, place.cell(corner), "this is too far from the map's origin");
    Ok(corner)
}

fn number<T: FromStr>(node: Node, key: &str, place: &Place) -> Result<T> {
    let text = node.attribute(key).unwrap_or_default();
    text.parse().map_err(|_| place.error(format_args!("`{key}` is {text:?}, which is not a usable number")))
}

fn text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).flat_map(str::split_whitespace).collect()
}

/// The tile ids in `holder`, encoded as `data` says. It stops soon after the `count` that there should be.
fn unpack(data: Node, holder: Node, count: usize) -> Unpacked<Vec<u32>> {
    match data.attribute("encoding") {
        None => {
            let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
            tiles.map(|tile| Ok(tile.attribute("gid").map_or(Ok(0), str::parse)?)).collect()
        }
        Some("csv") => text(holder).split_terminator(',').take(count + 1).map(|id| Ok(id.parse()?)).collect(),
        Some("base64") => {
            let packed = BASE64_STANDARD.decode(text(holder))?;
            let mut bytes = Vec::new();
            inflater(data.attribute("compression"), &packed)?.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
            Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
        }
        Some(other) => Err(format!("unknown encoding {other:?}").into()),
    }
}

fn inflater<'data>(compression: Option<&str>, packed: &'data [u8]) -> Unpacked<Box<dyn Read + 'data>> {
    Ok(match compression.unwrap_or_default() {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        other => return Err(format!("unknown compression {other:?}").into()),
    })
}
