//! What the converter prepares and the HAL reads: the map of video memory, and the tables in the ROM.
//!
//! The tables are added after the link, so the program is the same whatever the levels hold. A *far* address counts
//! words from the start of the cartridge, and may be past what the 68000 sees at once.

use crate::record::{List, records};

/// Plane B, which shows the backdrop, or what is behind the foreground of a level that has none.
pub const BACKDROP_PLANE: u16 = 0x0000;
/// The window, which shows both strips and the side panel.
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
/// The height of the screen, in patterns.
pub const SCREEN_ROWS: u16 = 28;
/// The same on a PAL console, for a view that needs more.
pub const TALL_ROWS: u16 = 30;

/// The longest side of a hardware sprite, in pixels.
pub const PIECE_SIDE: i16 = 32;
/// Added to a [`Piece`]'s place, so that it is not negative if any of the piece can show.
pub const PIECE_MARGIN: i16 = PIECE_SIDE - 1;
/// The most streamed pieces that video memory holds at once.
pub const STREAM_SLOT_LIMIT: u16 = 64;
/// The patterns of a tile.
pub const TILE_PATTERNS: u16 = 4;
/// The most streamed tiles that it holds at once.
pub const TILE_SLOT_LIMIT: u16 = 400;
/// The most that is unpacked at once.
pub const CHUNK_WORDS: u16 = PLANE_COLUMNS * PLANE_ROWS;

/// Black that no art uses. The VDP ignores the low bit, and no colour swap matches it.
pub const UNUSED_COLOUR: u16 = 1;

/// Marks a colour of the steady strips, which the VDP ignores too.
pub const STEADY: u16 = 0x1000;

/// How a plane is cut, to scroll apart.
pub mod slices {
    /// It is whole.
    pub const NONE: u16 = 0;
    /// Into lines.
    pub const LINES: u16 = 1;
    /// Into columns of 16 pixels.
    pub const COLUMNS: u16 = 2;
}

/// The bits beside the pattern's number, in a word of a plane or of a sprite.
pub mod attribute {
    /// The pattern's number itself.
    pub const PATTERN: u16 = 0x07FF;
    /// Reflects the pattern left to right.
    pub const MIRRORED: u16 = 0x0800;
    /// Reflects the pattern top to bottom.
    pub const FLIPPED: u16 = 0x1000;
    /// The palette line is multiplied by this.
    pub const LINE: u16 = 0x2000;
    /// Puts the pattern in front of sprites.
    pub const IN_FRONT: u16 = 0x8000;
}

/// The words from one row of the window to the next, on a screen this many patterns wide.
pub const fn window_pitch(screen_columns: u16) -> u16 {
    screen_columns.next_power_of_two()
}

/// The columns and rows of cells that the level's plane holds, for a view this many patterns wide.
pub const fn held_cells(view_columns: u16) -> [u16; 2] {
    [view_columns / 2 + 2, PLANE_ROWS / 2]
}

/// The bit of an [`Animation`]'s zones for a column or a row of cells.
pub const fn zone(cell: i16) -> u32 {
    1 << (cell >> 3 & 31)
}

/// What the HAL is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Sizes {
    /// The width of the view, in patterns.
    pub view_columns: u16,
    /// Its height.
    pub view_rows: u16,
    /// The height of the tallest [`Piece`], in pixels.
    pub tallest_piece: u16,
    /// The width of the widest, in patterns.
    pub heaviest_piece: u16,
    /// Twice the number of sprite pictures.
    pub poses: u32,
    /// The number of sprite sheets, if each has a table of pieces to itself. Zero if each level has one for all.
    pub paged_sheets: u16,
    /// At least as many as any level has animated tiles.
    pub animations: u16,
    /// Whether any picture has several pieces.
    pub has_chains: bool,
    /// Whether any piece is streamed.
    pub streams_sprites: bool,
    /// Whether any is [foreign](Piece::FOREIGN).
    pub has_foreign_pieces: bool,
    /// Whether any level has a [`SceneLayout::tile_stream`].
    pub streams_tiles: bool,
    /// Whether any has [`SceneLayout::behind`].
    pub splits_levels: bool,
    /// Whether any has [`SceneLayout::cutouts`].
    pub has_cutouts: bool,
    /// Whether any has [slices](EffectsLayout::slices) or a [large backdrop](EffectsLayout::backdrop).
    pub has_slices: bool,
    /// Whether any has a [sky](EffectsLayout::sky) or a tide.
    pub has_line_colours: bool,
    /// Whether any has [lifts](EffectsLayout::lifts).
    pub has_strata: bool,
    /// Whether it has any side panels.
    pub has_sides: bool,
    /// Whether it has typefaces, and so [`Directory::inks`].
    pub has_typefaces: bool,
    /// Whether the game is so large that, once linked, it may need the [mapper](crate::mapper).
    pub may_have_mapper: bool,
}

/// A tile's upper and lower pairs of plane words.
pub type TileWords = [u32; 2];

records! {
    /// Leads to everything that is not in the program.
    pub struct Directory {
        /// The blank scene, each level by its id, and then the main panels.
        pub scenes: List<SceneLayout>,
        /// Each panel by its id.
        pub panels: List<PanelLayout>,
        /// The plane word of each glyph.
        pub glyphs: List<u16>,
        /// For typefaces: the attributes of their squares, and then the word of a pattern for each four pixels.
        pub inks: List<[u16; 17]>,
        /// If sheets are [paged](Sizes::paged_sheets), the sheet of each picture.
        pub sheet_of: List<u16>,
        /// Each sheet's page in the levels that have none of their own for it.
        pub pages: List<Page>,
        /// With a mapper: the first part of each tune, in their order, and then all their other parts.
        pub tune_parts: List<TunePart>,
        /// Zero if the cartridge has none.
        pub has_mapper: u16,
        /// The plane word of the margins' black. For a narrow view, a sprite's worth of patterns start there.
        pub margin: u16,
    }

    /// Words in the ROM, and their place in video memory.
    pub struct Upload {
        /// The far address of the first.
        pub start: u32,
        /// How many there are. It may be zero.
        pub words: u16,
        /// The byte of video memory that they start at.
        pub address: u16,
    }

    /// Video memory and colours while one scene shows.
    pub struct SceneLayout {
        /// What the [mapper](crate::mapper) shows in each window that a level can have.
        pub banks: [u8; 4],
        /// The address of the level's [`Contents`](telson::asset::Contents).
        pub contents: u32,
        /// Patterns and planes, which are [packed](crate::packing).
        pub chunks: List<Upload>,
        /// Its 64 colours.
        pub colours: List<u16>,
        /// Its tiles. The patterns of a streamed one count from the start of its slot.
        pub tiles: List<TileWords>,
        /// The same for plane B, if it is split over both planes.
        pub behind: List<TileWords>,
        /// The same for sprites that show only what is in front of the actors, if it needs any. Zero is none.
        pub cutouts: List<TileWords>,
        /// For each column of cells, a bit for each row that can have those, modulo 32.
        pub cutout_columns: List<u32>,
        /// Its picture effects, if it has any.
        pub effects: List<EffectsLayout>,
        /// Its animated tiles.
        pub animations: List<Animation>,
        /// Its own pages.
        pub pages: List<Page>,
        /// Where streamed pieces go.
        pub piece_slots: Slots,
        /// Where streamed tiles go.
        pub tile_slots: Slots,
        /// Where the squares of typefaces go.
        pub text_slots: Slots,
        /// The far address of every tile's patterns, if it streams them.
        pub tile_stream: u32,
        /// The patterns' worth of video memory that it takes, apart from streamed pieces.
        pub patterns_taken: u16,
    }

    /// A level's picture effects.
    pub struct EffectsLayout {
        /// The [`slices`] of the level's plane and the backdrop's.
        pub slices: [u16; 2],
        /// Pairs of plane words, column by column, if the plane does not hold all of the backdrop.
        pub backdrop: List<u32>,
        /// The columns and rows of those.
        pub backdrop_size: [i16; 2],
        /// Each line at which the background changes, from 0, with its colour.
        pub sky: List<[u16; 2]>,
        /// The red, green, blue and amount of its tide.
        pub tide: [u8; 4],
        /// The attribute of each [stratum](telson::hal::Stratum)'s sprites.
        pub lifts: [u16; 4],
        /// 1 if it has shadow and highlight on.
        pub is_shaded: u16,
    }

    /// Equal places in video memory, in a row.
    pub struct Slots {
        /// The first pattern of the first.
        pub first: u16,
        /// The patterns in each.
        pub patterns: u16,
        /// How many there are.
        pub count: u16,
    }

    /// A tile whose patterns change.
    pub struct Animation {
        /// Its first picture. The others follow that in the ROM.
        pub first: Upload,
        /// The [`zone`] of each column, and of each row, that it can be in.
        pub zones: [u32; 2],
    }

    /// Where a panel's art is.
    pub struct PanelLayout {
        /// The far address of its plane words, with rows as long as those of its plane.
        pub cells: u32,
        /// For a main panel, its index in [`Directory::scenes`].
        pub scene: u16,
        /// For a side panel, its width in patterns.
        pub side_columns: u16,
    }

    /// A table of pieces: the first of each picture as drawn and then mirrored, followed by all the others.
    pub struct Page {
        /// The address that it would have if it began with the game's first picture.
        pub origin: u32,
        /// The sheet that it is for, if they are paged.
        pub sheet: u16,
    }

    /// One hardware sprite of a picture. It takes 16 bytes, so that finding one needs no multiplication.
    pub struct Piece {
        /// Its top, from the picture's origin, plus [`PIECE_MARGIN`].
        pub y: i16,
        /// Its attributes and, if it is resident, its first pattern.
        pub word: u16,
        /// Its left, likewise with the margin.
        pub x: i16,
        /// Its width in patterns less one, times four, plus its height less one.
        pub size: u8,
        /// How many patterns to stream. Zero if it is resident.
        pub streamed_patterns: u8,
        /// How far on in the table the picture's next piece is, or zero.
        pub next: u16,
        /// Tells most streamed pieces apart.
        pub tag: u8,
        /// [`Piece::FOREIGN`] or zero.
        pub kind: u8,
        /// The far address of its streamed patterns.
        pub start: u32,
    }

    /// As much of a tune as lies in one bank.
    pub struct TunePart {
        /// That bank.
        pub bank: u16,
        /// The index of the part that follows.
        pub next: u16,
    }
}

impl Piece {
    /// One that is not in the level's colours. A line of its own comes before its patterns.
    pub const FOREIGN: u8 = 1;
}

/// This cartridge's.
#[inline(always)]
pub(crate) fn directory() -> &'static Directory {
    unsafe extern "C" {
        static __directory: Directory;
    }
    // SAFETY: the linker script reserves it, and the command fills it in.
    unsafe { &__directory }
}
