//! What the converter prepares and the HAL reads: the map of video memory, and the tables in the ROM.

/// Plane B, which shows the backdrop, or what is behind the foreground of a level that has none.
pub const BACKDROP_PLANE: u16 = 0x0000;
/// The window, which shows both strips.
pub const WINDOW: u16 = 0x1000;
/// Plane A, which shows the level or the main panel.
pub const LEVEL_PLANE: u16 = 0x2000;
/// The horizontal scroll table.
pub const SCROLL_TABLE: u16 = 0x3000;
/// The sprite table.
pub const SPRITE_TABLE: u16 = 0x3400;

/// The words in an 8x8 pattern.
pub const PATTERN_WORDS: u16 = 16;
/// The pattern just past the tables. It is transparent in every scene.
pub const BLANK_PATTERN: u16 = (SPRITE_TABLE + 80 * 8) / (2 * PATTERN_WORDS);
/// One more than the last pattern.
pub const PATTERN_END: u16 = 2048;

/// The width of both planes, in patterns.
pub const PLANE_COLUMNS: u16 = 64;
/// The height of both planes, in patterns.
pub const PLANE_ROWS: u16 = 32;
/// The height of the view, in patterns.
pub const VIEW_ROWS: u16 = 28;

/// The longest side of a hardware sprite, in pixels.
pub const PIECE_SIDE: i16 = 32;
/// Added to a [`Piece`]'s place, so that it is not negative if any of the piece can show.
pub const PIECE_MARGIN: i16 = PIECE_SIDE - 1;
/// The most streamed pieces that video memory holds at once.
pub const STREAM_SLOT_LIMIT: u16 = 64;

/// Black that no art uses. The VDP ignores the low bit, and no colour swap matches it.
pub const UNUSED_COLOUR: u16 = 1;

/// The bits beside the pattern's number, in a word of a plane or of a sprite.
pub mod attribute {
    /// Reflects the pattern left to right.
    pub const MIRRORED: u16 = 0x0800;
    /// Reflects the pattern top to bottom.
    pub const FLIPPED: u16 = 0x1000;
    /// The palette line is multiplied by this.
    pub const LINE: u16 = 0x2000;
    /// Puts the pattern in front of sprites.
    pub const IN_FRONT: u16 = 0x8000;
}

/// The words from one row of the window to the next, in a view this many patterns wide.
pub const fn window_pitch(view_columns: u16) -> u16 {
    view_columns.next_power_of_two()
}

/// All of a game's art.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Graphics<'tables> {
    /// Patterns, planes and colours, which the other tables refer to by index.
    pub words: &'tables [u16],
    /// The blank scene, each level by its id, and then the main panels.
    pub scenes: &'tables [SceneLayout],
    /// Each panel by its id.
    pub panels: &'tables [PanelLayout],
    /// The plane word of each glyph.
    pub glyphs: &'tables [u16],
    /// Every level's tiles, each as its upper and its lower pair of plane words.
    pub tiles: &'tables [[u32; 2]],
    /// The first picture of every level's animated tiles. The other pictures follow it in `words`.
    pub animations: &'tables [Upload],
    /// The first piece of each picture as drawn and then mirrored, followed by all the other pieces.
    pub pieces: &'tables [Piece],
    /// What holds for the whole game.
    pub sizes: Sizes,
}

/// Measurements that the HAL is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Sizes {
    /// The width of the view, in patterns: 32 or 40.
    pub view_columns: u16,
    /// The height of the tallest [`Piece`], in pixels.
    pub tallest_piece: u16,
    /// The width of the widest, in patterns.
    pub heaviest_piece: u16,
    /// The patterns in the largest streamed [`Piece`]. Zero if nothing is streamed.
    pub slot_patterns: u16,
    /// Whether any level has [`SceneLayout::behind_tiles`].
    pub splits_levels: bool,
}

/// A run of [`Graphics::words`], and its place in video memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Upload {
    /// The index of its first word.
    pub start: u32,
    /// Its length. It may be zero.
    pub words: u16,
    /// The byte of video memory that it starts at.
    pub address: u16,
}

/// Video memory and colours while one scene shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct SceneLayout {
    /// The patterns of the font and strips, of resident sprites and of the scene itself, then both planes.
    pub uploads: [Upload; 5],
    /// The index of its 64 colours in [`Graphics::words`].
    pub colours: u32,
    /// The index of its blank tile in [`Graphics::tiles`].
    pub first_tile: u32,
    /// If it is split over both planes, how many tiles it has. Their words for plane B follow those for plane A.
    pub behind_tiles: u16,
    /// The index of its first animated tile in [`Graphics::animations`].
    pub first_animation: u32,
    /// The first pattern that streamed sprites may use.
    pub first_free_pattern: u16,
    /// How many streamed pieces fit from there on.
    pub stream_slots: u16,
}

/// Where a panel's art is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct PanelLayout {
    /// The index of its plane words in [`Graphics::words`], with rows as long as those of its plane.
    pub cells: u32,
    /// For a main panel, its index in [`Graphics::scenes`].
    pub scene: u16,
}

/// One hardware sprite of a picture. It takes 16 bytes, so that finding one needs no multiplication.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Piece {
    /// Its top, from the picture's origin, plus [`PIECE_MARGIN`].
    pub y: i16,
    /// Its left, likewise.
    pub x: i16,
    /// Its width in patterns less one, times four, plus its height less one.
    pub size: u8,
    /// Its attributes and, if it is resident, its first pattern.
    pub word: u16,
    /// The index of the picture's next piece, or zero.
    pub next: u16,
    /// How many patterns to stream. Zero if it is resident.
    pub streamed_patterns: u8,
    /// Tells most streamed pieces apart.
    pub tag: u8,
    /// The index of its streamed patterns in [`Graphics::words`].
    pub start: u32,
}
