//! The converter's result, and the files that carry it into a program and onto a disk.

use std::ffi::CString;

use telson_amiga::layout::{BLOCK_BYTES, Block, Picture, SECTOR_BYTES, Shape, checksum};
use telson_assets::{Place, Project};
use telson_machine::rust::{quote, table, value};

use super::levels::Level;
use super::panels::Panels;

const SOURCE_FILE: &str = "graphics.rs";
const GLYPHS_FILE: &str = "glyphs.bin";
/// AmigaDOS allows 30 characters.
const NAME_LIMIT: usize = 26;

/// A game's art, ready for the Amiga.
pub struct Art {
    /// The game with its art as the Amiga shows it: in fewer colours, and with plainer backdrops.
    pub as_shown: Project,
    /// What sets the sizes of its buffers.
    pub shape: Shape,
    /// All that is loaded while the game runs.
    pub data: Vec<u8>,
    pub(super) actor_blocks: Vec<Block>,
    pub(super) pictures: Vec<Picture>,
    pub(super) levels: Vec<Level>,
    pub(super) panels: Panels,
}

/// What one level takes.
#[derive(Clone, Debug)]
pub struct LevelUsage {
    /// Its name.
    pub name: String,
    /// Its file.
    pub place: Place,
    /// Its tiles' and the actors' together.
    pub colours: usize,
    /// How many bands of its backdrop are hardware sprites.
    pub layers: usize,
    /// Its own part of chip RAM.
    pub art_bytes: u32,
    /// Its own part of other RAM.
    pub cell_bytes: u32,
    /// Its part of the data.
    pub disk_bytes: u32,
}

impl Art {
    /// Each level's needs.
    pub fn usage(&self) -> impl Iterator<Item = &LevelUsage> {
        self.levels.iter().map(|level| &level.usage)
    }

    /// What to call an executable. Its data is beside it, with `.dat` added.
    pub fn executable_name(&self) -> &str {
        let name = &self.as_shown.settings.name;
        &name[..name.len().min(NAME_LIMIT)]
    }

    /// That of the file beside it. Saves are named after this, so a renamed game keeps it.
    pub fn data_name(&self) -> String {
        format!("{:.NAME_LIMIT$}.dat", self.as_shown.settings.save_name)
    }

    /// The names and contents of a module with the static `GRAPHICS`, and of the file that goes beside it.
    /// The module calls the HAL's crate `hal`, and expects the sound's beside it.
    pub fn files(&self) -> [(&'static str, Vec<u8>); 2] {
        let (shape, actors, pictures) = (value(&self.shape), table(&self.actor_blocks), table(&self.pictures));
        let (levels, panels) = (self.levels.iter().map(|level| &level.source), &self.panels.sources);
        let has_mouse = self.as_shown.settings.amiga.mouse;
        let data_file = CString::new(self.data_name()).expect("a game's name has been checked");
        let source = quote! {
            pub static GRAPHICS: hal::Art = hal::Art {
                shape: #shape,
                has_mouse: #has_mouse,
                data_file: #data_file,
                actors: #actors,
                pictures: #pictures,
                levels: &[#(#levels),*],
                panels: &[#(#panels),*],
                glyphs: include_bytes!(#GLYPHS_FILE),
                sounds: &crate::sound::SOUNDS,
            };
        };
        [(SOURCE_FILE, source.to_string().into()), (GLYPHS_FILE, self.panels.glyphs.clone())]
    }
}

/// The data, while it grows.
#[derive(Default)]
pub(super) struct Data {
    pub bytes: Vec<u8>,
}

impl Data {
    pub fn add(&mut self, unpacked: &[u8]) -> Vec<Block> {
        let add_block = |piece: &[u8]| {
            let (packed, start) = (lz4_flex::compress(piece), self.bytes.len() as u32);
            self.bytes.extend(&packed);
            self.bytes.resize(self.bytes.len().next_multiple_of(SECTOR_BYTES as usize), 0);
            Block { start, bytes: packed.len() as u16, sum: checksum(&packed) }
        };
        unpacked.chunks(BLOCK_BYTES).map(add_block).collect()
    }
}
