//! The picture of a build for the AGA chips.
//!
//! A level's first four planes are the odd ones of the display. Its backdrop, the [`Field`], is in the even ones, which
//! scroll by themselves. With four planes each, that is the chips' own dual playfield. Any further planes of the level are
//! **strays**: they are copied into the field on each frame, and each of the level's colours is in several registers.
//!
//! The processor is quick enough to write a page's copper list afresh for each frame, all but its [`palette`].

mod body;
pub mod fetch;
pub mod palette;
mod spans;
mod strays;

use core::ops::Range;

use telson::Point;
use telson::hal::PanelSlot;

use self::fetch::Fetch;
use self::palette::{Palette, select_bank};
pub use self::strays::copy_strays;
use crate::actors::sprites::control_words;
use crate::bands::Bands;
use crate::chip::{Address, Page};
use crate::colour::{Colours, UNUSED, Word};
use crate::copper::writer::{OP, Writer};
use crate::copper::{Scenery, Setting};
use crate::custom::{
    BPL1MOD, BPL1PT, BPL2MOD, BPLCON0, BPLCON1, BPLCON2, BPLCON4, COLOR00, COP1LC, SPR0CTL, SPR0PT, planes,
};
use crate::data::Field;
use crate::layout::{COLOURS, LevelLayout, ODD_PLANES, Shape, WIDE_SPRITE_BYTES};
use crate::sway::Sway;

/// The lines above the view that the copper needs to load all the colours.
pub const LEAD: i16 = 13;
/// The instructions that the copper has time for in the black line beside a strip.
const GAP_OPS: u32 = 53;
/// The most that a list has besides its palette and its body.
const OTHER_OPS: u32 = 400;
const _: () = assert!(palette::BYTES + body::BYTES + OTHER_OPS * OP <= crate::layout::AGA_LIST_BYTES);

/// In `BPLCON0`.
const DUAL_PLAYFIELD: u16 = 0x0400;
/// In `BPLCON2`: sprites are in front, and six planes are 64 colours.
const PRIORITIES: u16 = 0x0224;
/// In `BPLCON4`: sprites have the last 16 colours.
const SPRITE_BANK: u16 = 0x00FF;
/// In a tide they have the 16 before those.
const TIDED_SPRITE_BANK: u16 = 0x00EE;

/// Where a level and its field are scrolled to.
pub struct Aim {
    pub camera: Point,
    /// The field's line at the top of the view.
    pub line: i16,
    pub bands: Bands,
}

impl Aim {
    pub const START: Self = Self { camera: Point::ZERO, line: 0, bands: Bands::START };

    #[inline(never)]
    pub fn follow(&mut self, shape: &Shape, field: &Field, camera: Point, backdrop_y: i16, bands: &[i16]) {
        (self.camera, self.line) = (camera, backdrop_y.min(field.top + field.lines - shape.view_height).max(field.top));
        if field.planes != 0 {
            self.bands.follow(bands, 0, field.width);
        }
    }
}

/// What the display starts a strip or the scene with.
struct Zone {
    /// The word for `BPLCON0`.
    mode: u16,
    /// And that for `BPLCON4`.
    banks: u16,
    /// The first word of each of the display's planes.
    starts: heapless::Vec<Address, 8, u16>,
    /// Of the odd planes, and of the even ones.
    modulos: [u16; 2],
    delays: [u16; 2],
}

/// One frame's picture.
pub struct Picture<'frame> {
    pub shape: &'frame Shape,
    pub setting: &'frame Setting,
    pub colours: &'frame Colours,
    pub aim: &'frame Aim,
    pub sway: &'frame Sway,
    /// The view's first line that a tide tints.
    pub tide_line: i16,
    pub page: Page,
}

impl Picture<'_> {
    /// Writes the page's list. Unless it `has_colours`, that includes the palette.
    #[inline(never)]
    pub fn write(&self, list: Address, has_colours: bool) {
        let (&Setting { chip, window, scene, strips, .. }, lines) = (self.setting, self.setting.lines());
        let (shape, mut palette) = (self.shape, Palette::new(list));
        let level = if let Scenery::Level(level) = &scene { Some(level) } else { None };
        let body = level.map(|level| body::Body::new(self, level, &mut palette, has_colours));

        let mut out = Writer::new(list + palette::BYTES, window.top - LEAD);
        Fetch::of(shape).start(&mut out);
        out.set(BPLCON2, PRIORITIES);
        for sprite in 0..8 {
            let side = chip.sprite_lists(shape, self.page) + u32::from(sprite) * WIDE_SPRITE_BYTES;
            let is_side = shape.has_sides && level.is_some() && sprite < 2;
            out.point(SPR0PT + 4 * sprite, if is_side { side } else { chip.blank_sprite() });
            // A sprite that ends fetches its next position.
            out.set(SPR0CTL + 8 * sprite, control_words(0, 0, (window.top - 2) as u16) as u16);
        }

        let own = |slot| move |register: u16| self.colours.shown_of(slot, register.into(), false);
        if strips[0] != 0 {
            let zone = self.panel(chip.strip(shape, self.page, 0));
            zone.write(&mut out, window.top - 1, self.count(PanelSlot::Top), &own(PanelSlot::Top));
            out.wait_for(lines.start - 1);
        }
        match (&body, scene) {
            (Some(body), _) => {
                // The palette has had all but those that the strip took.
                let taken = self.count(PanelSlot::Top);
                body.zone(&palette).write(&mut out, lines.start, taken, &|register| palette.get(register));
                body.write(&mut out, &palette);
            }
            (None, Scenery::MainPanel) => {
                let zone = self.panel(chip.bitmap(shape, self.page) + shape.panel_bytes(strips[0] as u16));
                zone.write(&mut out, lines.start, self.count(PanelSlot::Main), &own(PanelSlot::Main));
            }
            (None, _) => go_black(&mut out),
        }
        out.wait_for(lines.end);
        if strips[1] != 0 {
            let zone = self.panel(chip.strip(shape, self.page, 1));
            zone.write(&mut out, lines.end + 1, self.count(PanelSlot::Bottom), &own(PanelSlot::Bottom));
            out.wait_for(window.top + window.lines + 1);
        }
        go_black(&mut out);
        out.point(COP1LC, chip.root_list());
        out.stop();
    }

    /// How many registers a panel uses.
    fn count(&self, slot: PanelSlot) -> u16 {
        self.colours.art(slot).iter().rposition(|&word| word != UNUSED).map_or(1, |last| last as u16 + 1)
    }

    fn panel(&self, bitmap: Address) -> Zone {
        let (fetch, depth, plane_bytes) =
            (Fetch::of(self.shape), self.shape.panel_planes, self.shape.panel_plane_bytes());
        let (offset, delay) = fetch.place(0);
        let start = |plane| Address(bitmap.0.wrapping_add_signed(offset.into())) + u32::from(plane * plane_bytes);
        let modulo = fetch.modulo(depth * plane_bytes);
        Zone {
            mode: planes(depth),
            banks: SPRITE_BANK,
            starts: (0..depth).map(start).collect(),
            modulos: [modulo; 2],
            delays: [delay; 2],
        }
    }
}

impl Zone {
    /// Shows it from the beam's line `first` on, with new colours in `count` registers. If there is no time for all
    /// of that in a black line, the last bits of some colours come early in the first line.
    #[inline(never)]
    fn write(&self, out: &mut Writer, first: i16, count: u16, colour: &dyn Fn(u16) -> Word) {
        let (start, words) = (out.at, heapless::Vec::<Word, COLOURS, u16>::from_iter((0..count).map(colour)));
        let colour = |register: u16| words[usize::from(register)];
        go_black(out);
        out.set(BPL1MOD, self.modulos[0]);
        out.set(BPL2MOD, self.modulos[1]);
        out.set(BPLCON1, fetch::scroll_word(self.delays));
        self.starts.iter().zip(0..).for_each(|(&start, plane)| out.point(BPL1PT + 4 * plane, start));
        (1..count).for_each(|register| out.set(COLOR00 + 2 * register, colour(register) as u16));
        let early = (GAP_OPS.saturating_sub((out.at.0 - start.0) / OP) as u16).clamp(1, count);
        let set_low_bits = |out: &mut Writer, registers: Range<u16>| {
            registers.for_each(|register| out.set(COLOR00 + 2 * register, (colour(register) >> 16) as u16));
        };
        select_bank(out, 0, true);
        set_low_bits(out, 1..early);
        out.wait_for(first);
        out.set(BPLCON0, self.mode);
        if self.banks != SPRITE_BANK {
            out.set(BPLCON4, self.banks);
        }
        palette::set(out, 0, colour(0));
        set_low_bits(out, early..count);
    }
}

/// It leaves the colours' first bank selected, as all other code expects.
fn go_black(out: &mut Writer) {
    out.set(BPLCON0, planes(0));
    out.set(BPLCON4, SPRITE_BANK);
    select_bank(out, 0, false);
    out.set(COLOR00, 0);
}

/// How many of a level's planes are in its field.
#[inline(always)]
pub fn strays(shape: &Shape, level: &LevelLayout) -> u16 {
    if level.field.planes == 0 { 0 } else { shape.planes() - ODD_PLANES }
}

/// Whether the chips themselves show the field through a level's transparent pixels.
#[inline(always)]
fn is_dual(shape: &Shape, level: &LevelLayout) -> bool {
    shape.planes() == ODD_PLANES && level.staging.lighting == 0
}

impl Field {
    /// Where a level's art has a row of one of its lines.
    #[inline(always)]
    fn row(&self, art: Address, line: i16, row: u16) -> Address {
        art + u32::from((line - self.top) as u16) * u32::from(self.line_bytes) + u32::from(row * self.row_bytes())
    }

    /// The row of each line that has a page's copy of a stray.
    #[inline(always)]
    fn stray_row(&self, page: Page, stray: u16) -> u16 {
        self.planes + 2 * stray + u16::from(page)
    }
}
