//! What the converter prepares and the HAL reads.

/// The hardware's sprites, which count from 1.
pub const SPRITES: u16 = 380;
/// The most sprites on one line, whether they are in view or beside it.
pub const SPRITES_A_LINE: u16 = 96;
/// The most sprites that actors are given.
pub const ACTOR_SPRITE_LIMIT: u16 = 160;
/// The most tiles in a [`Piece`]. A sprite that is shrunk needs a blank one after them.
pub const PIECE_TILE_LIMIT: u16 = 15;
/// The most palettes in a scene.
pub const PALETTE_LIMIT: usize = 96;
/// The colours in a palette, after its transparent one.
pub const PALETTE_COLOURS: usize = 15;
/// The height of the view, in characters.
pub const VIEW_ROWS: u16 = 28;
/// The width of the screen, in characters. A narrower view is in the middle.
pub const SCREEN_COLUMNS: u16 = 40;

/// The fix layer's first 256 tiles are ASCII, as the BIOS expects, in colour 1 of palette 0.
pub mod fix {
    /// Transparent.
    pub const BLANK: u16 = b' ' as u16;
    /// Added to a character, it gives the same one on colour 2.
    pub const ON_BLACK: u16 = 0x80;
    /// The first tile that is the game's own.
    pub const FIRST_FREE: u16 = 0x100;
    /// How many tiles there can be.
    pub const TILES: u16 = 0x1000;
    /// How many palettes the layer can use.
    pub const PALETTES: usize = 16;
}

/// The bits of a [`Cell`]'s second word.
pub mod attribute {
    /// Reflects the tile left to right.
    pub const MIRRORED: u16 = 1;
    /// Reflects the tile top to bottom.
    pub const FLIPPED: u16 = 2;
    /// The palette is multiplied by this.
    pub const PALETTE: u16 = 0x100;
}

/// A tile's number and attributes, as a sprite holds them. Tile 0 is transparent.
pub type Cell = [u16; 2];

/// Red, green and blue, each from 0 to 31.
pub type Levels = [u8; 3];

/// All of a game's art, apart from the pixels.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Graphics<'tables> {
    /// Runs of cells and of fix words, which the other tables refer to by index.
    pub words: &'tables [u16],
    /// The blank scene, each level by its id, and then the main panels.
    pub scenes: &'tables [SceneLayout],
    /// Every scene's palettes. A colour that no art uses is over 31.
    pub palettes: &'tables [[Levels; PALETTE_COLOURS]],
    /// Each panel by its id.
    pub panels: &'tables [PanelLayout],
    /// The fix word of each glyph, for a strip and then, with black for transparent, for a main panel.
    pub glyphs: &'tables [[u16; 2]],
    /// Every level's tiles.
    pub tiles: &'tables [TileLayout],
    /// For every level's animated tiles, the index of the first picture in `tiles`. The others follow it.
    pub animations: &'tables [u32],
    /// Every scene's bands.
    pub bands: &'tables [BandLayout],
    /// The first piece of each picture as drawn and then mirrored, followed by all the other pieces.
    pub pieces: &'tables [Piece],
    /// The width of the view, in pixels.
    pub view_width: i16,
}

impl Graphics<'_> {
    /// The sprites that cover the view's width wherever it is scrolled to.
    pub const fn ring_columns(&self) -> u16 {
        self.view_width as u16 / 16 + 1
    }

    /// The pixels between the screen's edge and the view's.
    pub const fn border(&self) -> i16 {
        (8 * SCREEN_COLUMNS as i16 - self.view_width) / 2
    }
}

/// Where one scene's parts are in the tables, and how it shares out the sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct SceneLayout {
    /// The index of its palette 1. Palette 0 is the system's.
    pub first_palette: u32,
    /// How many it has.
    pub palettes: u16,
    /// What shows where nothing else does.
    pub background: Levels,
    /// The index of its blank tile.
    pub first_tile: u32,
    /// The index of its first animated tile.
    pub first_animation: u32,
    /// The index of its first band. A main panel is one band.
    pub first_band: u32,
    /// How many bands it has.
    pub bands: u16,
    /// Whether any of its tiles is in front of the actors.
    pub has_foreground: bool,
    /// How many sprites its actors have.
    pub actor_sprites: u16,
    /// How many of those can be on one line.
    pub actors_a_line: u16,
}

impl SceneLayout {
    /// A scene with nothing in it.
    pub const EMPTY: Self = Self {
        first_palette: 0,
        palettes: 0,
        background: [0; 3],
        first_tile: 0,
        first_animation: 0,
        first_band: 0,
        bands: 0,
        has_foreground: false,
        actor_sprites: 0,
        actors_a_line: 0,
    };
}

/// A tile of a level, or a picture of an animated one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct TileLayout {
    /// What it shows behind the actors.
    pub cell: Cell,
    /// One more than its place among the level's animated tiles, or zero.
    pub animation: u16,
    /// The place among its level's tiles of one whose `cell` it shows in front of them. Zero is blank.
    pub front: u16,
}

/// A band of a backdrop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct BandLayout {
    /// The index of its cells in [`Graphics::words`], column by column.
    pub start: u32,
    /// The backdrop's line that its first row starts at.
    pub top: i16,
    /// Its height in tiles.
    pub rows: u16,
    /// Its width in tiles less one. The width is a power of two.
    pub column_mask: u16,
}

/// Where a panel's art is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct PanelLayout {
    /// For a strip, the index of its fix words in [`Graphics::words`], column by column.
    pub cells: u32,
    /// For a main panel, its index in [`Graphics::scenes`].
    pub scene: u16,
}

/// One column of a picture. It takes 16 bytes, so that finding one needs no multiplication.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Piece {
    /// Its left, from the picture's origin.
    pub x: i16,
    /// Its top, likewise.
    pub y: i16,
    /// Its height in tiles.
    pub rows: u16,
    /// Its height in pixels.
    pub height: i16,
    /// The index of the picture's next piece, or zero.
    pub next: u32,
    /// The index of its cells in [`Graphics::words`].
    pub start: u32,
}
