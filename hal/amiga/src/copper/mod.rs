//! The copper lists. A root list waits until just above the view, and then goes on to one of the pages' lists.
//!
//! This writes those for the original chips, and [`aga`] writes them for the later ones. A page's list has a zone for each strip and one for the scene. A zone takes a black line to load its colours.
//! The scene's zone is followed by the [`body`], which changes as the view scrolls up and down.

mod body;
mod border;
mod layers;
mod raster;
mod shades;
pub mod writer;

use telson::hal::PanelSlot;
use telson::{Point, Rect};

use self::border::Edges;
use self::layers::Layers;
use self::raster::Raster;
use self::writer::{OP, Writer};
use crate::actors::sprites::control_words;
use crate::aga;
use crate::chip::{Address, Chip, Page};
use crate::colour::Colours;
use crate::custom::{
    BPL1MOD, BPL2MOD, BPLCON0, BPLCON1, BPLCON2, COLOR00, COP1LC, COP2LC, COPJMP2, NO_OP, SPR0CTL, SPR0PT, Window,
    planes,
};
use crate::layout::{COLOURS, LAYER_LIMIT, LevelLayout, SPRITE_LIST_BYTES, Shape, TALLEST_VIEW, is_timed_for};
use crate::playfield;
use crate::sway::Sway;

/// The lines above the view at which the root list goes on.
const LEAD: i16 = 5;
const SPRITES_IN_FRONT: u16 = 0x24;

// Places in a zone.
const ZONE_COLOURS: u32 = OP;
const ZONE_MODULOS: u32 = ZONE_COLOURS + COLOURS as u32 * OP;
const ZONE_SCROLL: u32 = ZONE_MODULOS + 2 * OP;
const ZONE_START: u32 = ZONE_SCROLL + 13 * OP;
const ZONE_END: u32 = ZONE_START + 3 * OP;

// Places in a page's list.
const TOP: u32 = 25 * OP;
const MAIN: u32 = TOP + ZONE_END + 2 * OP;
const BODY: u32 = MAIN + ZONE_END;
/// These two come later by a shape's `raster_bytes`.
const BOTTOM: u32 = BODY + body::BYTES;
const ROUTINES: u32 = BOTTOM + ZONE_END + 7 * OP;
const _: () = assert!(ROUTINES + layers::ROUTINE_BYTES <= crate::layout::COPPER_LIST_BYTES);
const _: () = assert!(raster::OPS * OP <= body::BYTES + crate::layout::RASTER_BYTES);

/// What is on the screen, for as long as no scene or strip is loaded.
#[derive(Clone, Copy)]
pub struct Setting {
    pub chip: Chip,
    pub window: Window,
    pub scene: Scenery,
    /// The heights of the top and bottom strips.
    pub strips: [i16; 2],
    /// For each page, the bare pictures that show in place of strips that it has had no time for.
    pub stand_ins: [[Address; 2]; 2],
}

#[derive(Clone, Copy)]
pub enum Scenery {
    Blank,
    MainPanel,
    Level(LevelLayout),
}

/// Where a level is scrolled to.
#[derive(Clone, Copy)]
pub struct View {
    pub camera: Point,
    pub backdrop_y: i16,
    pub layers: [i16; LAYER_LIMIT],
    /// The start and the end of the lines of a blitted backdrop that have not been drawn.
    pub hidden: [i16; 2],
    /// The view's first line that a tide tints.
    pub tide_line: i16,
}

impl View {
    pub const START: Self =
        Self { camera: Point::ZERO, backdrop_y: 0, layers: [0; _], hidden: [0; 2], tide_line: TALLEST_VIEW };

    /// Half of the way back to `last`, or this view if the camera has jumped.
    pub fn towards(mut self, last: &Self) -> Self {
        let step = last.camera - self.camera;
        if step.x.abs().max(step.y.abs()) <= 16 {
            let halfway = |now: &mut i16, last: i16| *now = now.wrapping_add(last.wrapping_sub(*now) / 2);
            self.camera = self.camera + Point::new(step.x / 2, step.y / 2);
            halfway(&mut self.backdrop_y, last.backdrop_y);
            self.layers.iter_mut().zip(last.layers).for_each(|(now, last)| halfway(now, last));
        }
        self
    }
}

impl Setting {
    /// The part of the view that is between the strips.
    #[inline(always)]
    pub fn view(&self, shape: &Shape) -> Rect {
        Rect { left: 0, top: self.strips[0], right: shape.view_width, bottom: self.window.lines - self.strips[1] }
    }

    /// The bitmap that a page shows in a strip.
    #[inline(always)]
    fn strip(&self, shape: &Shape, page: Page, slot: usize) -> Address {
        let stand_in = self.stand_ins[usize::from(page)][slot];
        if stand_in == Address::NONE { self.chip.strip(shape, page, slot) } else { stand_in }
    }

    /// The beam's lines between the strips.
    pub fn lines(&self) -> core::ops::Range<i16> {
        self.window.top + self.strips[0]..self.window.top + self.window.lines - self.strips[1]
    }

    /// # Safety
    /// Its `chip` is the game's block.
    pub unsafe fn write_root(&self, shape: &Shape) {
        let mut out = Writer::new(self.chip.root_list(), 0);
        // SAFETY: the caller's promise.
        unsafe { self.chip.blank_sprite().put([0_u32; 4]) };
        (0..8).for_each(|sprite| out.point(SPR0PT + 4 * sprite, self.chip.blank_sprite()));
        out.wait_for(self.window.top - lead(shape));
        out.point(COP2LC, Address::NONE);
        out.set(COPJMP2, 0);
    }

    /// Whether the root list has yet to go on, by a safe margin.
    #[inline(always)]
    pub fn is_early(&self, shape: &Shape) -> bool {
        crate::custom::beam() < self.window.top - lead(shape) - 2
    }

    /// The places and values that make the root list go on to `list`.
    #[inline(always)]
    pub fn root_to(&self, list: &List) -> [(Address, u32); 2] {
        let jump = self.chip.root_list() + 17 * OP;
        let [high, low] = Writer::pointer(COP2LC, list.start);
        [(jump, high), (jump + OP, low)]
    }
}

/// One of the pages' lists, and what it has been written for.
pub struct List {
    pub start: Address,
    page: Page,
    /// Whether the chips keep the border black by themselves.
    has_border_blank: bool,
    pub has_setting: bool,
    pub has_colours: bool,
    camera: Option<Point>,
    /// The beam's line at which the bitmap wraps, where the body has its pointers, and the bitmap's first line.
    split: (i16, Address, Address),
    body: Option<(i16, i16, [i16; 2], i16)>,
    layers: Layers,
}

impl List {
    pub const NONE: Self = Self {
        start: Address::NONE,
        page: false,
        has_border_blank: false,
        has_setting: false,
        has_colours: false,
        camera: None,
        split: (0, Address::NONE, Address::NONE),
        body: None,
        layers: Layers::NONE,
    };

    /// # Safety
    /// It has the shape's room for a list from `start` on, for good.
    pub unsafe fn new(shape: &Shape, start: Address, page: Page) -> Self {
        if shape.is_aga() {
            // SAFETY: the caller's promise.
            unsafe { aga::palette::Palette::lay_out(start) };
            return Self { start, page, ..Self::NONE };
        }
        let mut out = Writer::new(start, 0);
        (0..(ROUTINES + shape.raster_bytes()) / OP).for_each(|_| out.set(NO_OP, 0));
        Self { start, page, has_border_blank: crate::custom::has_border_blank(), ..Self::NONE }
    }

    /// Writes all that depends only on the setting.
    #[inline(never)]
    pub fn regenerate(&mut self, shape: &Shape, setting: &Setting) {
        let Self { start, page, has_border_blank, has_colours, .. } = *self;
        *self = Self { start, page, has_border_blank, has_setting: true, has_colours, ..Self::NONE };
        let (Setting { chip, window, scene, strips, .. }, lines) = (*setting, setting.lines());
        let has_sprites =
            (shape.has_sprites || shape.has_sides) && matches!(scene, Scenery::Level(level) if level.layers.is_empty());
        let mut out = Writer::new(self.start, window.top - LEAD);
        out.set(BPLCON2, if has_sprites { SPRITES_IN_FRONT } else { 0 });
        for sprite in 0..8 {
            let list = chip.sprite_lists(shape, self.page) + u32::from(sprite) * SPRITE_LIST_BYTES;
            out.point(SPR0PT + 4 * sprite, if has_sprites { list } else { chip.blank_sprite() });
            // A sprite that ends fetches its next position.
            out.set(SPR0CTL + 8 * sprite, control_words(0, 0, (window.top - 3) as u16) as u16);
        }

        let panel =
            |bitmap, lines: i16| (bitmap, if lines == 0 { 0 } else { shape.panel_planes }, shape.panel_plane_bytes());
        let strip = |slot| panel(setting.strip(shape, self.page, slot), strips[slot]);
        write_zone(shape, &mut out, strip(0), window.top - 1);
        out.wait_in_two(lines.start - 1);
        let main = match scene {
            Scenery::Blank => panel(Address::NONE, 0),
            Scenery::MainPanel => panel(chip.bitmap(shape, self.page) + shape.panel_bytes(strips[0] as u16), 1),
            Scenery::Level(_) => (Address::NONE, shape.planes(), shape.plane_bytes()),
        };
        write_zone(shape, &mut out, main, lines.start);
        body::end(shape, &mut out, lines.end, false, self.start + BOTTOM + shape.raster_bytes());
        out.at = self.start + BOTTOM + shape.raster_bytes();
        write_zone(shape, &mut out, strip(1), lines.end + 1);
        out.point(COP1LC, chip.root_list());
        out.wait_in_two(window.top + window.lines + 1);
        out.set(BPLCON0, planes(0));
        out.stop();
    }

    /// For when only the setting's stand-ins have changed.
    #[inline(always)]
    pub fn point_strips(&self, shape: &Shape, setting: &Setting) {
        for (slot, zone) in [TOP, BOTTOM + shape.raster_bytes()].into_iter().enumerate() {
            let mut out = Writer::new(self.start + zone + ZONE_SCROLL + OP, 0);
            point_zone(&mut out, setting.strip(shape, self.page, slot), shape.panel_plane_bytes());
        }
    }

    #[inline(never)]
    pub fn paint(&mut self, shape: &Shape, colours: &Colours) {
        (self.has_colours, self.body) = (true, None);
        for (slot, zone) in
            [(PanelSlot::Top, TOP), (PanelSlot::Main, MAIN), (PanelSlot::Bottom, BOTTOM + shape.raster_bytes())]
        {
            let mut out = Writer::new(self.start + zone + ZONE_COLOURS, 0);
            out.set(COLOR00, 0);
            let words = colours.of(slot);
            out.set_each(COLOR00 + 2, words.get(1..words.len().min(COLOURS)).unwrap_or_default());
        }
    }

    /// Points the scene's zone at the camera.
    #[inline(always)]
    pub fn scroll(&mut self, shape: &Shape, setting: &Setting, camera: Point) {
        if self.camera.replace(camera) == Some(camera) {
            return;
        }
        let (column, delay) = fetch_of(camera.x);
        // Half of the way from a camera that was under a strip that has gone, this is above the level.
        let line = ((camera.y + setting.strips[0] + shape.ring_lines()) as u16 % shape.ring_lines() as u16) as i16;
        let bitmap = setting.chip.bitmap(shape, self.page);
        let mut out = Writer::new(self.start + MAIN + ZONE_SCROLL, 0);
        out.set(BPLCON1, delay);
        out.point_planes(bitmap + playfield::offset(shape, column, line), shape.planes(), shape.plane_bytes());
        (self.split.0, self.split.2) =
            (setting.lines().start + shape.ring_lines() - line, bitmap + playfield::offset(shape, column, 0));
        if self.split.1 != Address::NONE {
            Writer::new(self.split.1, 0).wrap_planes(self.split.2, shape.planes(), shape.plane_bytes());
        }
    }

    #[inline(always)]
    pub fn scroll_layers(&mut self, shape: &Shape, level: &LevelLayout, view: &View) {
        for (layer, &scroll) in view.layers.iter().enumerate().take(level.layers.len()) {
            self.layers.scroll(shape, self.start + ROUTINES + shape.raster_bytes(), layer, scroll);
        }
    }

    /// Notes what the body is about to be written for, and says whether that is new.
    #[inline(always)]
    fn is_outdated(&mut self, shape: &Shape, setting: &Setting, view: &View) -> bool {
        let hidden = if shape.blits_backdrops { view.hidden } else { [0; 2] };
        let tide_line = if shape.has_raster { view.tide_line } else { 0 };
        let key = (self.split.0.min(setting.lines().end), view.backdrop_y, hidden, tide_line);
        self.body.replace(key) != Some(key)
    }

    #[inline(always)]
    fn plan<'a>(
        &self,
        shape: &Shape,
        setting: &Setting,
        level: &'a LevelLayout,
        view: &View,
        colours: &'a Colours,
    ) -> body::Plan<'a> {
        body::Plan {
            level,
            colours: &colours.of(PanelSlot::Main)[COLOURS..],
            lines: setting.lines(),
            backdrop_top: setting.window.top - view.backdrop_y,
            hidden: view.hidden,
            split: (self.split.0, self.split.2),
            routines: self.start + ROUTINES + shape.raster_bytes(),
            next: self.start + BOTTOM + shape.raster_bytes(),
        }
    }

    /// Takes the place of [`finish`](Self::finish) in a level that [has a raster](LevelLayout::has_raster).
    #[inline(never)]
    pub fn write_raster(
        &mut self,
        shape: &Shape,
        setting: &Setting,
        level: &LevelLayout,
        (view, sway): (&View, &Sway),
        colours: &Colours,
    ) {
        let steps = if level.staging.tiles_sway == 0 { Sway::STRAIGHT } else { sway.from(setting.strips[0]) };
        self.scroll(shape, setting, view.camera - Point::new(steps[0].level, 0));
        // The wrap's pointers follow the camera.
        let is_moving = level.staging.tiles_sway != 0 || self.split.0 < setting.lines().end;
        let is_outdated = self.is_outdated(shape, setting, view);
        if is_outdated || is_moving {
            let raster = Raster {
                plan: &self.plan(shape, setting, level, view, colours),
                shape,
                colours: [colours.of(PanelSlot::Main), colours.in_tide()],
                view_top: setting.window.top,
                tide_line: setting.window.top + view.tide_line,
                x: view.camera.x,
                steps,
            };
            if is_outdated {
                raster.paint(Writer::new(self.start + MAIN + ZONE_COLOURS, 0));
            }
            raster.write(Writer::new(self.start + BODY, setting.lines().start));
        }
    }

    /// Writes the body again if it has to change.
    #[inline(always)]
    pub fn finish(&mut self, shape: &Shape, setting: &Setting, level: &LevelLayout, view: &View, colours: &Colours) {
        if self.is_outdated(shape, setting, view) {
            let mut out = Writer::new(self.start + BODY, setting.lines().start);
            let plan = self.plan(shape, setting, level, view, colours);
            let edges = (is_timed_for(shape.view_width) && !self.has_border_blank && plan.colours_border())
                .then(|| Edges::of(shape, setting.window));
            self.layers.suit(shape, plan.routines, edges);
            self.split.1 = match edges {
                Some(edges) => border::write(&plan, shape, edges, &mut out, &mut self.layers),
                None if shape.blits_backdrops && !level.slices.is_empty() => shades::write(&plan, shape, out),
                None => plan.write(shape, &mut out, &mut self.layers),
            };
        }
    }
}

/// The column of cells to fetch from, and the word for `BPLCON1`, that bring a pixel of the level to the view's left edge.
#[inline(always)]
fn fetch_of(x: i16) -> (i16, u16) {
    // The picture can only be delayed, so the fetch starts up to a word early.
    let delay = x.wrapping_neg() as u16 & 15;
    (((x + 15) >> 4) - 1, delay << 4 | delay)
}

#[inline(always)]
fn lead(shape: &Shape) -> i16 {
    if shape.is_aga() { aga::LEAD } else { LEAD }
}

/// Shows a bitmap, given with its planes and the bytes of a line of one, from the beam's line `first` on.
fn write_zone(shape: &Shape, out: &mut Writer, (bitmap, depth, plane_bytes): (Address, u16, u16), first: i16) {
    let zone = out.at;
    out.set(BPLCON0, planes(0));
    out.at = zone + ZONE_MODULOS;
    let modulo = (depth * plane_bytes).wrapping_sub(shape.panel_plane_bytes() + 2);
    out.set(BPL1MOD, modulo);
    out.set(BPL2MOD, modulo);
    out.set(BPLCON1, 0);
    point_zone(out, bitmap, plane_bytes);
    out.wait_in_two(first);
    out.set(BPLCON0, planes(depth));
}

#[inline(never)]
fn point_zone(out: &mut Writer, bitmap: Address, plane_bytes: u16) {
    // The first word that is fetched is left of the view.
    out.point_planes(Address(bitmap.0.wrapping_sub(2)), 6, plane_bytes);
}
