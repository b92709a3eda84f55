//! A game's data, which the converter writes and the HAL loads. None of it is in the program.
//!
//! It is made of parcels, each of which is loaded whole. The catalogue says what each is for, and where its copies are.
//! Places count from the start of the first floppy's data, and each floppy's goes on from the last's.

mod pictures;
mod records;
mod staging;

use core::cell::Cell;

pub use self::pictures::{Picture, Pose, Reel, Sprites};
pub(crate) use self::records::{Reader, records};
pub use self::records::{Record, write_list};
pub use self::staging::{Lighting, Shade, Staging};
use crate::colour::Word;
use crate::layout::COLOURS;

/// The most bytes that a block unpacks to. All but the last of a parcel do.
pub const BLOCK_BYTES: usize = 0x2000;
/// In place of the number of a panel or a layer.
pub const NONE: u16 = u16::MAX;

records! {
    /// What the build writes into the program, once that is linked.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Manifest {
        /// Tells this data from any other.
        pub build: u32,
        /// Tells this game from any other.
        pub game: u32,
        /// The size of the catalogue, which the data starts with.
        pub catalogue_bytes: u32,
        /// How many floppies it is on, each of which has a file of it.
        pub floppies: u32,
        /// What it needs of chip RAM.
        pub chip: Appetite,
        /// And of other RAM.
        pub other: Appetite,
    }

    /// How many bytes of one kind of RAM a game takes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Appetite {
        /// With fewer it cannot run.
        pub least: u32,
        /// What it has on an A500.
        pub usual: u32,
        /// It has no use for more.
        pub most: u32,
    }

    /// Comes before each block, at a multiple of its own size.
    #[derive(Clone, Copy)]
    pub struct BlockHead {
        /// The [`checksum`] of all that follows it in the block.
        pub sum: u32,
        /// The size of the block's bytes, before they are padded to such a multiple too.
        pub bytes: u16,
        /// Whether they are packed with LZ4.
        pub is_packed: u16,
    }

    /// The start of the catalogue. Lists follow it: where each floppy starts, the [`Parcel`]s, their copies' places, the
    /// [`LevelEntry`]s, [`PanelEntry`]s, [`ReelEntry`]s, [`EffectEntry`]s and [`TuneEntry`]s, and then the numbers of the
    /// reels and effects that are always there, and of the parcels that are kept at hand.
    pub struct CatalogueHead {
        /// The size of the largest module's samples, or of the silence.
        pub sample_room: u32,
        /// That of the largest score.
        pub score_room: u32,
        /// The most that a level's contents and tables take together.
        pub level_room: u32,
        /// The parcel with all the strips' bitmaps.
        pub strips: u16,
        /// The panel that shows while a level loads, or [`NONE`].
        pub loading_panel: u16,
    }

    /// Something that is loaded whole.
    #[derive(Default)]
    pub struct Parcel {
        /// Its size, unpacked, which is even.
        pub bytes: u32,
        /// Where the list of places has those of its copies.
        pub first_copy: u32,
        /// How many there are.
        pub copies: u16,
        /// Where spare RAM has one, or zero.
        pub shelved: Cell<u32>,
        /// When it was last wanted.
        pub last_use: Cell<u32>,
    }

    /// A level.
    pub struct LevelEntry {
        /// The parcel for the engine.
        pub contents: u16,
        /// That with its [`LevelHead`].
        pub tables: u16,
        /// The size of all that it loads.
        pub bytes: u32,
    }

    /// A panel.
    pub struct PanelEntry {
        /// Those of the registers: black, the font's, and its own.
        pub colours: [Word; COLOURS],
        /// Its height.
        pub lines: u16,
        /// For a side panel, its width in characters.
        pub side_columns: u16,
        /// For a main panel, the parcel with its bitmap.
        pub bitmap: u16,
        /// For a strip, where its bitmap is among the others. For a main panel in a game with
        /// [figures](crate::layout::Shape::has_figures), where the list of its [`FigurePose`]s is there.
        /// A side panel has there the nearest of its registers to each from 16 on, and then its sprites.
        pub strip: u32,
    }

    /// A picture of a main panel's cast, facing one way. They are listed in the order of their numbers.
    #[derive(Clone, Copy)]
    pub struct FigurePose {
        /// Its [pose](telson::hal::Sprite::pose).
        pub number: u16,
        /// Its left, from its origin.
        pub x: i16,
        /// Its top, likewise.
        pub y: i16,
        /// In pixels. It is no wider than the view.
        pub width: i16,
        /// In pixels.
        pub height: i16,
        /// Where the strips' parcel has its planes, one after another, and then its mask.
        pub start: u32,
    }

    /// A [`Reel`].
    pub struct ReelEntry {
        /// The number of its first picture.
        pub first_picture: u16,
        /// The parcel that it is.
        pub parcel: u16,
    }

    /// An effect.
    #[derive(Default)]
    pub struct EffectEntry {
        /// The parcel with its sample.
        pub parcel: u16,
        /// Paula's cycles for each byte.
        pub period: u16,
        /// The word that it repeats from, or [`NONE`].
        pub repeat_from: u16,
        /// Where chip RAM has it, or zero.
        pub loaded: Cell<u32>,
        /// How much of it is there.
        pub words: Cell<u16>,
    }

    /// A piece of music.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct TuneEntry {
        /// The parcel with its channels from the one that it would miss least, and lists of its regions and its words.
        pub score: u16,
        /// That with its module's samples.
        pub samples: u16,
    }

    /// The start of a level's tables. Lists follow it: the numbers of its reels and its effects, its [`TileLayout`]s,
    /// [`Animation`]s, and then its colours, and the [`Run`]s, [`Layer`]s and [`Slice`]s of its backdrop. Its [`Blitting`],
    /// its [`Staging`], its [`Field`] and the tops of that one's bands are last. The colours are those of the registers, then those of each run, then three for each layer.
    pub struct LevelHead {
        /// The parcel with its tiles and layers, for chip RAM.
        pub art: u16,
        /// Its bitplanes.
        pub planes: u16,
        /// The register that the tiles have where they are transparent.
        pub sky: u16,
        /// How many of its reels are its own cast's. Guests come after those.
        pub cast: u16,
        /// The room that the largest pose of the game takes in it.
        pub pose_room: u32,
    }

    /// A tile, or a picture of an animated one.
    pub struct TileLayout {
        /// Where the level's art has what it shows now. In the foreground, a mask of the same size follows that.
        pub start: Cell<u32>,
        /// One more than its place among the level's animated tiles, or zero.
        pub animation: u16,
        /// Its [`Opacity`] in front of the actors, which holds for all of its pictures.
        pub front: u8,
        /// The same in front of the backdrop.
        pub opacity: u8,
    }

    /// An animated tile.
    pub struct Animation {
        /// Its place among the level's tiles.
        pub tile: u16,
        /// That of its first picture. The pictures come after all the tiles.
        pub first: u32,
    }

    /// Lines of a backdrop that have one colour of sky or, if it is blitted, the same four shades.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Run {
        /// The first of them.
        pub top: i16,
        /// The layer in front of that sky, or [`NONE`]. In a [`Field`], it is the one value that gets a new colour.
        pub layer: u16,
    }

    /// A band of a backdrop, as hardware sprites that the copper repeats across the view. Its first line in view shows
    /// only sky, since the copper needs that long to set it up.
    #[derive(Clone, Copy, Debug)]
    pub struct Layer {
        /// Its place in the level's art, sprite by sprite.
        pub start: u32,
        /// Its first line.
        pub top: i16,
        /// How many it has.
        pub lines: u16,
        /// Which band it moves with.
        pub band: u16,
    }

    /// Lines of one band of a blitted backdrop, a line of each plane in turn. They are listed from the top down.
    #[derive(Clone, Copy, Debug)]
    pub struct Slice {
        /// Its place in the level's art.
        pub start: u32,
        /// Its first line.
        pub top: i16,
        /// How many it has.
        pub lines: u16,
        /// Which band it moves with.
        pub band: u16,
        /// How many planes it has.
        pub planes: u16,
    }

    /// The rest of such a backdrop. A level with actors behind its tiles has the mask too.
    #[derive(Clone, Copy)]
    pub struct Blitting {
        /// Where the level's art has room for the mask.
        pub mask: u32,
        /// The pixels after which it repeats, which are whole words.
        pub width: u16,
        /// Whether the game needs it in its place, even if frames are lost.
        pub must_move: u16,
    }

    /// A backdrop as the AGA chips' second playfield, at the start of its level's art. Each line has a row for each of
    /// its planes, and then a row for each page for each of the level's planes past the fourth.
    #[derive(Clone, Copy, Default)]
    pub struct Field {
        /// Its first line. It is padded so as to fill the view.
        pub top: i16,
        /// How many it has.
        pub lines: i16,
        /// The pixels after which it repeats.
        pub width: u16,
        /// The size of each line.
        pub line_bytes: u16,
        /// With none, it is only a sky.
        pub planes: u16,
    }
}

/// How much of a tile hides something.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Opacity {
    /// None of it.
    Clear,
    /// Some.
    Mixed,
    /// All.
    Solid,
}

impl Slice {
    /// The size of a line of one plane, which goes on repeating for as long as a blit may read it.
    pub const fn row_bytes(width: u16, view_width: i16) -> u16 {
        width / 8 + view_width as u16 / 8 + 16
    }
}

impl Field {
    /// The pixels of a row that come before its first column, since a fetch starts early.
    pub const LEAD: i16 = 64;

    /// The size of a row, which goes on repeating for as long as a fetch may read it.
    pub const fn row_bytes(&self) -> u16 {
        (self.width / 8 + 56).next_multiple_of(8)
    }
}

impl Blitting {
    /// That of any other backdrop.
    pub const NONE: Self = Self { mask: 0, width: 0, must_move: 0 };
}

impl BlockHead {
    /// The size of the whole block.
    pub fn block_bytes(self) -> u32 {
        (Self::BYTES + usize::from(self.bytes).next_multiple_of(Self::BYTES)) as u32
    }
}

/// Tells the block at a place in a build's data from damage, and from whatever another disk has there.
pub fn checksum(build: u32, place: u32, longs: impl Iterator<Item = u32>) -> u32 {
    longs.fold(build.wrapping_add(place), |sum, long| sum.rotate_left(1).wrapping_add(long))
}
