//! What the engine asks of a machine. Games do not use this module.
//!
//! The main loop prepares a frame by calling a [`Hal`], and ends it with [`Hal::present`]. The next
//! vertical blank commits all of it. A frame that is late leaves the last one on screen, whole.
//!
//! From back to front, a picture is: the level's colour, its backdrop, its tiles, the actors, its
//! foreground tiles, the side panel, and the top and bottom panels.
//! A main panel stands in for all but the last two,
//! and has its figures between its picture and its text.

mod extras;
mod raster;
mod replay;
mod roster;
mod sound;
mod store;

pub use extras::{Extras, Keys};
pub use raster::{ColumnOffsets, Hardware, Raster, Run, Stratum};
pub use replay::Replay;
pub use roster::{Fields, Roster};
pub use sound::{SoundOrder, Verb};
pub use store::{COPY_BYTES, Store, save_buffer};

use crate::asset::{Contents, Glyph, Level, Music, PanelArt, Picture, Square, Tile, Tint};
pub use crate::colours::{expect_changes_of_colour, has_swaps, has_tints};
pub use crate::engine::{Engine, Outcome};
use crate::trace::Mark;
use crate::{Buttons, Point, Rect};

/// How a machine shows a level, which decides the render steps that apply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playfield {
    /// Tiles and actors are blitted into one bitmap.
    Bitmap,
    /// Tiles are in planes that scroll behind hardware sprites.
    Planes,
    /// Tiles are hardware sprites too.
    Sprites,
}

/// The television standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VideoStandard {
    /// 60 frames a second.
    #[default]
    Ntsc,
    /// 50 frames a second.
    Pal,
}

/// What fills the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    /// Black.
    Blank,
    /// A level and its actors.
    Level(&'static Level),
    /// A main panel, whose transparent pixels are black.
    MainPanel(&'static PanelArt),
}

/// Where a panel shows.
///
/// ```
/// # woods::game!();
/// fn hide_the_score(world: &mut World<Woods>) {
///     world.show_panel(PanelSlot::Top, None);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PanelSlot {
    /// A strip along the top of the view. What its transparent pixels show depends on the machine.
    Top,
    /// The same along the bottom.
    Bottom,
    /// The whole view. Play stops while it shows.
    Main,
    /// A side panel, along the right of the view and under the strips. It shows only with a level.
    Right,
}

impl PanelSlot {
    /// Its place in a table of three. The last two slots never show together, and so can share one.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn place(self) -> usize {
        (if let Self::Right = self { Self::Main } else { self }) as usize
    }
}

/// An actor's picture at its place on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// What to draw. It may be blank.
    pub picture: Picture,
    /// Where the picture's origin goes, from the view's corner. It may be far outside the view.
    pub position: Point,
    /// Whether to reflect the picture about its origin, so that column `x` lands on `-1 - x`.
    pub mirrored: bool,
    /// Whether it must show even when sprites have to take turns.
    pub essential: bool,
    /// How many 256ths smaller to draw it, about its origin. A machine with no hardware for that ignores it.
    pub shrink: u8,
    /// What it is drawn between. Only a game with such effects has any but [`Stratum::Among`].
    pub stratum: Stratum,
    /// Tells its actor from the others, from one frame to the next.
    pub identity: u16,
}

impl Sprite {
    /// Its place in a table that has each picture as drawn and then mirrored.
    #[inline(always)]
    pub fn pose(&self) -> usize {
        usize::from(self.picture.0 << 1 | u16::from(self.mirrored))
    }
}

/// A colour as a paint program gives it.
///
/// ```
/// # use telson::*;
/// assert_eq!(Colour::hex(0xFF8000), Colour { red: 255, green: 128, blue: 0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    /// From 0 to 255.
    pub red: u8,
    /// From 0 to 255.
    pub green: u8,
    /// From 0 to 255.
    pub blue: u8,
}

impl Colour {
    /// The colour written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { red, green, blue }
    }

    /// Its red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        [self.red, self.green, self.blue]
    }
}

/// How the art's colours appear on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette<'swaps> {
    /// From 0, black, to [`Palette::FULL`].
    pub brightness: u8,
    /// Colours of the art, each with the one to show in its place.
    pub swaps: &'swaps [(Colour, Colour)],
}

impl Palette<'_> {
    /// The brightness at which colours are as drawn.
    pub const FULL: u8 = 16;
}

/// Where the level and its backdrop are scrolled to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroll<'bands> {
    /// The level's pixel at the view's corner. Its `x` is never negative. The view can pass the level's top or bottom
    /// edge by the height of the strip there and by a shake, and its right edge by the width of a side panel.
    pub camera: Point,
    /// The backdrop's line at the top of the view. For one that the game moves, it may be anywhere.
    pub backdrop_y: i16,
    /// For each of the backdrop's bands, its column at the left of the view, before wrapping. The number
    /// itself wraps, so a picture whose width is no power of two is followed by how far this moves.
    pub bands: &'bands [i16],
}

/// The level as it looks now, with its blocks.
pub trait Scenery {
    /// Whether the game has any [wipe](crate::Wipe).
    const CAN_WIPE: bool = false;

    /// The tile at a column and row. Blank outside the level.
    fn tile(&self, cell: Point) -> Tile;

    /// Visits `count` tiles down a column from `top`, which are `stride` rows apart.
    fn for_each_down(&self, top: Point, stride: i16, count: i16, visit: impl FnMut(Tile)) {
        (0..count).map(|place| self.tile(top + Point::new(0, place * stride))).for_each(visit);
    }

    /// The scenery there and the block on it, each of which may be blank, for a machine that can draw both.
    fn layers(&self, cell: Point) -> [Tile; 2] {
        [self.tile(cell), Tile::BLANK]
    }

    /// Whether some of it is behind a wipe's curtain.
    fn is_wiping(&self) -> bool {
        false
    }
}

/// A machine's video, sound, timing, pads and store.
///
/// In the classic order, the panel and palette methods and [`load_scene`](Self::load_scene) may be called
/// while the last frame still waits for its vertical blank. The other drawing methods come between
/// [`catch_up`](Self::catch_up) and [`present`](Self::present), and all but one only when the scene is a level.
pub trait Hal {
    /// How this machine shows a level.
    const PLAYFIELD: Playfield;

    /// Whether it can be a machine that takes coins.
    const TAKES_COINS: bool = false;

    /// Reports a step or, for a profile, any mark. Called only when [`trace::ENABLED`](crate::trace::ENABLED).
    fn trace(&mut self, frame: u32, mark: Mark);

    /// The television standard that the machine runs at.
    fn video_standard(&self) -> VideoStandard;

    /// How many vertical blanks there have been, wrapping.
    fn vblanks(&self) -> u16;

    /// Waits until no presented frame is still waiting for its vertical blank.
    fn catch_up(&mut self);

    /// Waits for one more vertical blank.
    fn wait_for_vblank(&mut self);

    /// The hundredths of a video frame that have been spent waiting since the last call, on a machine that can tell.
    /// The first call may take a few frames.
    fn take_idle_time(&mut self) -> Option<u32> {
        None
    }

    /// The buttons held on the first two pads.
    fn read_pads(&mut self) -> [Buttons; 2];

    /// Comes after that, and gives what it can of the game's other [devices](crate::asset::Devices), if that has any.
    fn read_extras(&mut self) -> Option<Extras> {
        None
    }

    /// Reports the input from a frame on. Called only when [`trace::RECORDING`](crate::trace::RECORDING).
    fn record(&mut self, frame: u32, pads: [Buttons; 2], extras: Extras);

    /// The players' credit has ended. Called only if it [takes coins](Self::TAKES_COINS), and it may not return.
    fn end_credit(&mut self) {}

    /// The contents of the level that is about to start. The engine has let go of those of the last one.
    fn contents_of(level: &'static Level) -> Contents;

    /// Tells of music that starts with the scene that is about to load, for a machine that has to load that too.
    fn prepare_music(&mut self, _music: Music) {}

    /// Loads a scene's art. It may take several frames, with the screen black until the next frame is
    /// committed. The top and bottom panels and the [`Palette`] stay, and a side panel goes.
    /// Animated tiles show their first picture.
    fn load_scene(&mut self, scene: Scene);

    /// Shows a picture with no text in the top or bottom slot, or empties the slot.
    fn show_strip(&mut self, slot: PanelSlot, art: Option<&'static PanelArt>);

    /// The same for the right slot, while a level shows. It is called again after a load, and after a strip has changed.
    fn show_side(&mut self, art: Option<&'static PanelArt>);

    /// Replaces a run of a showing panel's 8x8 cells. The run is within one row of the panel.
    fn write_glyphs(&mut self, slot: PanelSlot, column: u8, row: u8, glyphs: &[Glyph]);

    /// Replaces such a run with squares in the font's ink and paper. Each has some ink.
    ///
    /// It is called only in a game with [typefaces](crate::asset::Project::TYPEFACES), where each scene's load is followed
    /// by both strips anew.
    fn write_squares(&mut self, slot: PanelSlot, column: u8, row: u8, squares: &[Square]);

    /// In the planned order, draws this frame's panel changes. In the classic one it is not called, and a
    /// machine that has that step in its vertical blank does it there.
    fn refresh_panels(&mut self, frame: u32);

    /// Redraws areas, given in cells, whose tiles have changed. They may be off screen.
    ///
    /// The planned order calls this straight after `catch_up`, for the frame that has just been committed,
    /// so a machine that shows tiles from video memory writes them at once. The classic order, and a bitmap
    /// in either, have it for the frame being prepared. It is called on every frame of a level.
    fn redraw_tiles(&mut self, frame: u32, scenery: &impl Scenery, areas: &[Rect]);

    /// Shows another picture of one of the level's animated tiles, both given by their place in its lists.
    fn animate_tile(&mut self, animation: u16, picture: u8);

    /// Draws the tiles that have come into view. The camera may have moved any distance.
    fn draw_tiles(&mut self, camera: Point, scenery: &impl Scenery);

    /// Draws some of the tiles that are about to come into view. Only a bitmap needs it.
    fn draw_tiles_ahead(&mut self, _scenery: &impl Scenery) {}

    /// Draws all of this frame's actors, given nearest first.
    fn draw_actors(&mut self, sprites: impl DoubleEndedIterator<Item = Sprite> + Clone);

    /// The same for a level's, of which a machine can ask more than their sprites.
    #[inline(never)]
    fn draw_roster<G: crate::Game>(&mut self, roster: Roster<'_, G>) {
        self.draw_actors(roster.sprites());
    }

    /// The same over a main panel that has a [cast](crate::asset::Project::PANEL_CASTS), whose pictures they are.
    #[inline(always)]
    fn draw_figures(&mut self, sprites: &[Sprite]) {
        self.draw_actors(sprites.iter().copied());
    }

    /// Draws foreground tiles again where actors covered them, unless the hardware has them in front already.
    fn draw_foreground(&mut self, _camera: Point, _scenery: &impl Scenery) {}

    /// Changes the colours. Until it is first called, they are as drawn.
    fn set_palette(&mut self, palette: Palette<'_>);

    /// Scrolls the level and its backdrop.
    fn set_scroll(&mut self, scroll: Scroll<'_>);

    /// Changes the tint, which comes after swaps and a tide, and before the brightness. A call of
    /// [`set_palette`](Self::set_palette) follows. It outlasts a scene.
    fn set_tint(&mut self, _tint: Tint) {}

    /// Follows [`set_scroll`](Self::set_scroll) on every frame of a level that has picture effects.
    fn set_raster(&mut self, _raster: Raster<'_>) {}

    /// Changes the sound, along with the frame that is about to be presented.
    fn order_sound(&mut self, order: SoundOrder);

    /// Lends out the store. That may take several frames, with the screen black until the next is committed.
    fn with_store(&mut self, work: &mut dyn FnMut(&mut dyn Store));

    /// Hands the frame to the next vertical blank. [`catch_up`](Self::catch_up) always comes first.
    fn present(&mut self, frame: u32);
}
