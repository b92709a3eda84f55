//! A game running in software, a frame at a time.

use std::cell::RefMut;
use std::path::Path;

use image::{Rgb, RgbImage};
use telson::asset::{Font, Glyph, PanelArt, Project, Tile};
use telson::hal::{Colour, Engine, Hal, PanelSlot, Scene, Scroll, SoundOrder, Sprite, VideoStandard};
use telson::trace::Step;
use telson::{Buttons, Game, Level, Point, World};

use crate::SaveMemory;
use crate::heap::Heap;
use crate::machine::Machine;
use crate::{Art, Input, picture};

/// The game `G` on a console in software. It reaches the same state as on any other machine.
///
/// The screen shows the last frame that ran. The classic order draws before it plays, so there the screen is
/// one tick behind [`world`](Self::world).
pub struct Console<G: Game> {
    engine: &'static Engine<G>,
    machine: Machine,
    art: Option<Art>,
}

impl<G: Game> Default for Console<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Console<G> {
    /// An NTSC console on which the game has started and no frame has run. It has no [`picture`](Self::picture).
    pub fn new() -> Self {
        // The test harness makes its buffer for output on the first print. If a hook made that, it would be the game's.
        eprint!("\r");
        let machine = Machine::new::<G>(Heap::of::<G>());
        let engine = machine.heap.make_engine();
        machine.heap.count(|| engine.start());
        Self { engine, machine, art: None }
    }

    /// The same with the art in a game's folder, such as `env!("CARGO_MANIFEST_DIR")`.
    ///
    /// # Panics
    ///
    /// If the assets do not load.
    #[track_caller]
    pub fn with_art(folder: impl AsRef<Path>) -> Self {
        match telson_assets::Project::load(folder.as_ref()) {
            Ok(project) => Self::with_project(&project),
            Err(error) => panic!("{error}"),
        }
    }

    /// The same with assets that have been loaded.
    pub fn with_project(project: &telson_assets::Project) -> Self {
        Self { art: Some(Art::new(project)), ..Self::new() }
    }

    /// Makes it a PAL console.
    pub fn pal(mut self) -> Self {
        self.machine.standard = VideoStandard::Pal;
        self
    }

    /// Holds these buttons on the first pad, and none on the others, until told otherwise.
    pub fn hold(&mut self, buttons: Buttons) -> &mut Self {
        self.hold_all([buttons, Buttons::NONE, Buttons::NONE, Buttons::NONE])
    }

    /// Holds these buttons on the first two pads until told otherwise.
    pub fn hold_both(&mut self, pads: [Buttons; 2]) -> &mut Self {
        self.machine.pads = pads;
        self
    }

    /// The same for all four.
    pub fn hold_all(&mut self, [one, two, later @ ..]: [Buttons; 4]) -> &mut Self {
        self.machine.extras.pads = later;
        self.hold_both([one, two])
    }

    /// Holds these keys, and no others, until told otherwise.
    pub fn hold_keys(&mut self, keys: &[telson::Key]) -> &mut Self {
        self.machine.extras.keys = Default::default();
        keys.iter().for_each(|&key| self.machine.extras.keys.set(key, true));
        self
    }

    /// Moves the mouse by so many pixels, for the next frame to find.
    pub fn move_mouse(&mut self, by: Point) -> &mut Self {
        self.machine.extras.mouse = self.machine.extras.mouse + by;
        self
    }

    /// Runs this many more engine frames.
    ///
    /// # Panics
    ///
    /// If the game holds more on the heap than a console would have room for.
    pub fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.machine.heap.count(|| self.engine.frame(&mut self.machine));
            self.engine.wait_until_shown(&mut self.machine);
        }
        self
    }

    /// Runs this many more frames with the pads as `input` has them. Its frame 1 is the console's first.
    pub fn play(&mut self, input: &Input, frames: u32) -> &mut Self {
        for _ in 0..frames {
            if <G::Project as telson::asset::Project>::DEVICES.has_extras() {
                self.machine.extras = input.extras(self.frames() + 1);
            }
            self.hold_both(input.held(self.frames() + 1)).run(1);
        }
        self
    }

    /// The game's world, to look at or change. Drop it before running more frames.
    pub fn world(&self) -> RefMut<'static, World<G>> {
        self.engine.world()
    }

    /// The hash that a headless run prints as `state=`.
    pub fn state(&self) -> u32 {
        self.engine.state()
    }

    /// How many engine frames have run.
    pub fn frames(&self) -> u32 {
        self.world().frame()
    }

    /// How many video frames they took, wrapping.
    pub fn vblanks(&self) -> u16 {
        self.machine.vblanks()
    }

    /// Every step that has run, with its frame. Empty without the `trace` feature of `telson`.
    pub fn trace(&self) -> &[(u32, Step)] {
        &self.machine.steps
    }

    /// The screen.
    ///
    /// # Panics
    ///
    /// If the console was not made by [`with_art`](Self::with_art).
    #[track_caller]
    pub fn picture(&self) -> RgbImage {
        picture::draw(&self.machine.screen, self.art()).into()
    }

    /// The same, with `gap` for the transparent pixels of the top and bottom panels, where machines differ.
    #[track_caller]
    pub fn picture_with_gaps(&self, gap: Rgb<u8>) -> RgbImage {
        picture::draw_with_gaps(&self.machine.screen, self.art(), Some(gap.0)).into()
    }

    #[track_caller]
    fn art(&self) -> &Art {
        self.art.as_ref().expect("a picture needs `Console::with_art`")
    }

    /// Whether this level is on the screen, and not hidden by a main panel.
    pub fn shows_level(&self, level: &'static Level) -> bool {
        self.scene() == Scene::Level(level)
    }

    /// Whether a panel with this picture, such as `panel::TITLE`, is on the screen in any slot.
    pub fn shows_panel(&self, picture: &'static PanelArt) -> bool {
        [PanelSlot::Top, PanelSlot::Bottom, PanelSlot::Main, PanelSlot::Right]
            .into_iter()
            .any(|slot| self.strip(slot) == Some(picture))
    }

    /// What fills the screen, for the tests of Telson's own HALs.
    #[doc(hidden)]
    pub fn scene(&self) -> Scene {
        self.machine.screen.scene
    }

    /// The actors as they were drawn, nearest first.
    pub fn sprites(&self) -> &[Sprite] {
        &self.machine.screen.sprites
    }

    /// The tile that was last drawn at a column and row of the level, if that cell is in view.
    pub fn tile(&self, cell: Point) -> Option<Tile> {
        self.machine.screen.plane.tile(cell)
    }

    /// Which of its pictures an animated tile shows, by its place in the level's list.
    pub fn tile_picture(&self, animation: u8) -> u8 {
        self.machine.screen.tile_pictures[usize::from(animation)]
    }

    /// Where the level and its backdrop are scrolled to.
    pub fn scroll(&self) -> Scroll<'_> {
        self.machine.screen.scroll()
    }

    /// The picture of the panel in a slot.
    pub fn strip(&self, slot: PanelSlot) -> Option<&'static PanelArt> {
        self.machine.screen.panel(slot).map(|panel| panel.art)
    }

    /// A row of a panel's text, without trailing spaces. An icon, or text in a font of `assets/fonts/`, is `▒`s.
    /// Empty if the slot has no such row.
    pub fn text(&self, slot: PanelSlot, row: u8) -> String {
        let row = self.machine.screen.panel(slot).and_then(|panel| panel.rows.get(usize::from(row)));
        let character = |&Glyph(glyph): &Glyph| match glyph.checked_sub(Font::ASCII_GLYPHS) {
            Some(extra) => G::Project::FONT.extra.get(usize::from(extra)).copied().unwrap_or('▒'),
            None => char::from(b' ' + glyph as u8),
        };
        row.into_iter().flatten().map(character).collect::<String>().trim_end().to_owned()
    }

    /// Whether a panel's pixel has the ink of such a font.
    pub fn has_ink(&self, slot: PanelSlot, pixel: Point) -> bool {
        self.machine.screen.panel(slot).and_then(|panel| panel.ink(pixel)) == Some(true)
    }

    /// What the last frame did to the sound.
    pub fn sound_orders(&self) -> &[SoundOrder] {
        &self.machine.sound_orders
    }

    /// The store of the game's save, to look at or to give to a console that is switched on later.
    pub fn save_memory(&mut self) -> &mut SaveMemory {
        &mut self.machine.save_memory
    }

    /// From 0, black, to [`Palette::FULL`](telson::hal::Palette::FULL).
    pub fn brightness(&self) -> u8 {
        self.machine.screen.brightness
    }

    /// Colours of the art, each with the one that shows in its place.
    pub fn swaps(&self) -> &[(Colour, Colour)] {
        &self.machine.screen.swaps
    }
}
