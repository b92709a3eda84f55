//! What the converter and the HAL agree on, and how they share out chip RAM.
//!
//! Every bitmap is interleaved: a line of each plane in turn.

use crate::chip::Address;
use crate::colour::Word;
use crate::data::{BLOCK_BYTES, Blitting, Field, Layer, Run, Slice, Staging};
use crate::floppy::SECTOR_BYTES;

/// No view is higher.
pub const TALLEST_VIEW: i16 = 256;
/// The lines of a view that an NTSC screen shows.
pub const NTSC_LINES: i16 = 224;
/// The processor's cycles in a PAL line.
pub const LINE_CYCLES: u32 = 454;
/// The lines from one sample of a profile to the next. It does not divide a frame, so samples fall all over it.
pub const SAMPLE_LINES: u8 = 83;
/// The colour registers.
pub const COLOURS: usize = 32;
/// The register of a hardware sprite's first colour.
pub const FIRST_SPRITE_COLOUR: usize = 17;
/// The colours that a side panel can have: those of attached sprites.
pub const SIDE_COLOURS: usize = COLOURS - FIRST_SPRITE_COLOUR;
/// Whether the copper's work within each line has been timed for a view. A [`Layer`] needs that, and so does a sky in register 0.
pub const fn is_timed_for(view_width: i16) -> bool {
    matches!(view_width, 256 | 320)
}
/// The hardware sprites that make up a [`Layer`]. The original chips start on a wide view's planes too soon to fetch a seventh.
pub const fn layer_sprites(view_width: i16) -> u16 {
    if view_width == 320 { 6 } else { 7 }
}
/// No backdrop has more lines.
pub const TALLEST_BACKDROP: i16 = 8192;
/// The most layers in a backdrop.
pub const LAYER_LIMIT: usize = 6;
/// The most runs in a backdrop.
pub const RUN_LIMIT: usize = 66;
/// The lowest planes, which a blitted backdrop has wherever the tiles are transparent.
pub const SHADE_PLANES: u16 = 2;
/// The registers that it then takes.
pub const SHADES: core::ops::Range<usize> = 1 << SHADE_PLANES..2 << SHADE_PLANES;
/// The most runs in such a backdrop.
pub const SHADED_RUN_LIMIT: usize = 48;
/// How many planes of the AGA chips scroll together.
pub const ODD_PLANES: u16 = 4;
/// The most colours of a [`Field`] that the copper has time to change between two lines.
pub const CHANGES_A_LINE: usize = 3;
/// The sectors of any block fit in this, and so does a track.
pub const LEAST_SCRATCH_BYTES: u32 = BLOCK_BYTES as u32 + 2 * SECTOR_BYTES;

pub(crate) const COPPER_LIST_BYTES: u32 = 6400;
/// What it has more in a game with [such levels](Staging::has_raster).
pub(crate) const RASTER_BYTES: u32 = 2048;
pub(crate) const AGA_LIST_BYTES: u32 = 24 << 10;
/// For each of the two sprites of 64 pixels that a side panel is there.
pub(crate) const WIDE_SPRITE_BYTES: u32 = 4 * SPRITE_LIST_BYTES;
/// For each of a page's eight hardware sprites.
pub(crate) const SPRITE_LIST_BYTES: u32 = 4 * TALLEST_VIEW as u32 + 64;
/// The first copper list, and a blank sprite.
const ROOT_BYTES: u32 = 128;
/// The copper list and the bitmap of what shows during a load.
pub(crate) const NOTICE_BYTES: u32 = 704;

/// What a game's program knows of its art.
#[derive(Clone, Copy)]
pub struct Graphics {
    /// What sets the sizes of its buffers.
    pub shape: Shape,
    /// The name of the data's file beside an executable.
    pub data_file: &'static core::ffi::CStr,
    /// The font's characters: for each of their lines, a byte of each of the panels' planes.
    pub glyphs: &'static [u8],
}

/// The measures of a game.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "bake", derive(databake::Bake), databake(path = hal::layout))]
pub struct Shape {
    /// In pixels.
    pub view_width: i16,
    /// Likewise.
    pub view_height: i16,
    /// What the display fetches of a plane at a time. Only the AGA chips can fetch more than a word.
    pub fetch_bytes: u16,
    /// The bitplanes of the level that has fewest.
    pub fewest_planes: u16,
    /// And of the one that has most.
    pub most_planes: u16,
    /// The bitplanes of its panels.
    pub panel_planes: u16,
    /// The height of its tallest strip.
    pub strip_lines: u16,
    /// No level has more columns.
    pub widest_level: u16,
    /// Whether each frame is shown twice, the first time half of the way there.
    pub interpolates: bool,
    /// Whether any actor can be hardware sprites.
    pub has_sprites: bool,
    /// Whether any level's backdrop is made of them.
    pub has_layers: bool,
    /// Whether any level's backdrop is blitted.
    pub blits_backdrops: bool,
    /// Whether any level's copper has [more to do](Staging::has_raster).
    pub has_raster: bool,
    /// Whether any has a plane that scrolls by line.
    pub sways: bool,
    /// Whether any has actors behind its tiles.
    pub has_depth: bool,
    /// Whether it has any side panels. If so, nothing else has the hardware sprites.
    pub has_sides: bool,
    /// Whether any main panel has a cast.
    pub has_figures: bool,
    /// Whether it has typefaces. If so, the last glyph's first pixel is their ink, and its others their paper.
    pub has_typefaces: bool,
    /// That of the effects that are mixed into one channel, or zero.
    pub mixer_period: u16,
    /// How many pictures its actors have.
    pub pictures: u16,
    /// The size of the buffer that the disk is read through, and that poses are made from.
    pub scratch_bytes: u32,
}

/// Where each buffer starts in the game's block of chip RAM.
#[derive(Clone, Copy)]
pub struct ChipMap {
    pub(crate) copper_lists: u32,
    pub(crate) sprite_lists: u32,
    pub(crate) strips: u32,
    pub(crate) scratch: u32,
    pub(crate) bitmaps: u32,
}

unsafe extern "C" {
    /// Those of the level that is loaded. `--strict` finds them by this name.
    static mut __amiga_planes: u16;
}

static mut BITMAP_BYTES: u32 = 0;

impl Shape {
    /// Whether it is built for the AGA chips.
    #[inline(always)]
    pub const fn is_aga(&self) -> bool {
        self.fetch_bytes > 2
    }

    #[inline(always)]
    pub(crate) const fn list_bytes(&self) -> u32 {
        if self.is_aga() { AGA_LIST_BYTES } else { COPPER_LIST_BYTES + self.raster_bytes() }
    }

    #[inline(always)]
    pub(crate) const fn raster_bytes(&self) -> u32 {
        if self.has_raster { RASTER_BYTES } else { 0 }
    }

    /// The chip RAM that effects are mixed in, which is just below the music's.
    pub const fn ring_bytes(&self) -> u32 {
        if self.mixer_period == 0 { 0 } else { crate::sound::score::RING_BYTES }
    }

    /// The columns of cells that a bitmap holds.
    #[inline(always)]
    pub const fn held_columns(self) -> i16 {
        self.view_width / 16 + 3
    }

    /// And its rows: those that the view can touch, and one more on each side.
    #[inline(always)]
    pub const fn held_rows(self) -> i16 {
        (self.view_height + 15) / 16 + 3
    }

    /// The lines after which a bitmap wraps round.
    #[inline(always)]
    pub(crate) const fn ring_lines(self) -> i16 {
        16 * self.held_rows()
    }

    /// Those of the level that is loaded. Where all levels have the same, it is a constant.
    #[inline(always)]
    pub(crate) fn planes(self) -> u16 {
        // SAFETY: see `set_planes`.
        if self.fewest_planes == self.most_planes { self.most_planes } else { unsafe { __amiga_planes } }
    }

    /// The size of each of that level's bitmaps.
    #[inline(always)]
    pub(crate) fn bitmap_bytes(self) -> u32 {
        // SAFETY: see `set_planes`.
        if self.fewest_planes == self.most_planes { self.bytes_with(self.most_planes) } else { unsafe { BITMAP_BYTES } }
    }

    /// # Safety
    /// The main loop has the frame, and the block has room for such bitmaps.
    pub(crate) unsafe fn set_planes(self, planes: u16) {
        // SAFETY: an interrupt reads them only to commit a frame.
        unsafe {
            (&raw mut __amiga_planes).write_volatile(planes);
            BITMAP_BYTES = self.bytes_with(planes);
        }
    }

    /// From a line of a level's bitmap to that of the next plane.
    #[inline(always)]
    pub(crate) const fn plane_bytes(self) -> u16 {
        (2 * self.held_columns() as u16).next_multiple_of(self.fetch_bytes)
    }

    #[inline(always)]
    pub(crate) fn line_bytes(self) -> u16 {
        self.planes() * self.plane_bytes()
    }

    /// The characters across the view.
    #[inline(always)]
    pub(crate) const fn panel_columns(self) -> u16 {
        self.view_width as u16 / 8
    }

    /// A panel's lines are whole fetches.
    #[inline(always)]
    pub(crate) const fn panel_plane_bytes(self) -> u16 {
        self.panel_columns().next_multiple_of(self.fetch_bytes)
    }

    #[inline(always)]
    pub(crate) const fn panel_bytes(self, lines: u16) -> u32 {
        lines as u32 * (self.panel_planes * self.panel_plane_bytes()) as u32
    }

    /// Each column of cells is a word further on than the last, so the bitmap creeps along by a level's width.
    /// It also serves for a main panel.
    #[inline(always)]
    fn bytes_with(self, planes: u16) -> u32 {
        let line_bytes = u32::from(planes * self.plane_bytes());
        let level = self.ring_lines() as u32 * line_bytes + 2 * (u32::from(self.widest_level) + 2);
        // The blitter copies it 128 bytes to a line.
        level.max(self.panel_bytes(self.view_height as u16)).next_multiple_of(128)
    }

    /// The size of a blitted backdrop's mask, which is like one plane of a bitmap.
    pub const fn mask_bytes(self) -> u32 {
        self.ring_lines() as u32 * self.plane_bytes() as u32 + 2 * (self.widest_level as u32 + 2)
    }

    #[inline(always)]
    pub(crate) const fn lists_a_page(self) -> u32 {
        1 + self.interpolates as u32
    }

    /// Where each part of the chip RAM starts that a blit must not cross the edges of, in a level with these planes.
    pub fn buffers(self, planes: u16) -> impl Iterator<Item = u32> {
        let ChipMap { strips, bitmaps, .. } = self.chip_map();
        let strips = (0..=4).map(move |number| strips + number * self.panel_bytes(self.strip_lines));
        strips.chain((0..=3).map(move |number| bitmaps + number * self.bytes_with(planes)))
    }

    /// The size of all of the buffers, in such a level. What it loads comes after them.
    pub fn buffer_bytes(self, planes: u16) -> u32 {
        self.chip_map().bitmaps + 3 * self.bytes_with(planes)
    }

    /// The other RAM that finds each pose.
    pub const fn pose_table_bytes(self) -> u32 {
        8 * self.pictures as u32
    }

    #[inline(always)]
    pub(crate) const fn chip_map(self) -> ChipMap {
        let copper_lists = ROOT_BYTES + NOTICE_BYTES;
        let sprite_lists = copper_lists + 2 * self.lists_a_page() * self.list_bytes();
        let strips = sprite_lists + 2 * 8 * SPRITE_LIST_BYTES * (self.has_sprites || self.has_sides) as u32;
        let scratch = strips + 4 * self.panel_bytes(self.strip_lines);
        ChipMap { copper_lists, sprite_lists, strips, scratch, bitmaps: scratch + self.scratch_bytes }
    }
}

/// What the copper shows of a level.
#[derive(Clone, Copy)]
pub(crate) struct LevelLayout {
    /// Its tiles and layers.
    pub art: Address,
    /// Those of the registers, then the sky's or the [`SHADES`]' for each run, then three for each layer.
    pub colours: &'static [Word],
    /// Its backdrop, from the top down.
    pub runs: &'static [Run],
    /// With none, actors have the hardware sprites.
    pub layers: &'static [Layer],
    /// With any, the backdrop is blitted.
    pub slices: &'static [Slice],
    pub blitting: &'static Blitting,
    pub staging: &'static Staging,
    /// Its backdrop on the AGA chips, and the first line of each band of that.
    pub field: &'static Field,
    pub band_tops: &'static [i16],
    /// The register that the tiles have where they are transparent. Register 0 is the screen's border's too.
    pub sky: u16,
}

impl LevelLayout {
    #[inline(always)]
    pub fn has_raster(&self, shape: &Shape) -> bool {
        shape.has_raster && self.staging.has_raster()
    }

    #[inline(always)]
    pub fn has_layers(&self, shape: &Shape) -> bool {
        shape.has_layers && !self.layers.is_empty()
    }

    /// Whether actors can be hardware sprites.
    #[inline(always)]
    pub fn has_sprites(&self, shape: &Shape) -> bool {
        !self.has_layers(shape) && (!shape.has_raster || self.staging.leaves_sprites(shape.planes()))
    }

    /// Where its colours have those of the side panels, if nothing else shares them.
    pub fn own_side_colours(&self, shape: &Shape) -> core::ops::Range<usize> {
        match shape.planes() {
            planes if shape.is_aga() => Self::side_colours(planes),
            ..5 if shape.has_sides => FIRST_SPRITE_COLOUR..COLOURS,
            _ => 0..0,
        }
    }

    /// On the AGA chips, where its colours have those of the side panels: after the registers', and before the runs'.
    #[inline(always)]
    pub fn side_colours(planes: u16) -> core::ops::Range<usize> {
        COLOURS.max(1 << planes)..COLOURS.max(1 << planes) + SIDE_COLOURS
    }
}
