//! A frame that the main loop prepares, and the vertical blank that commits it.

use telson::trace::Step;
use telson_hal_shared::{Build, Handover, Passed, report, take_flag};

use crate::colour::Colours;
use crate::layout::Graphics;
use crate::panels::Panels;
use crate::plane::Plane;
use crate::scroll::Scrolling;
use crate::sprites::Sprites;
use crate::vblank::*;
use crate::vdp::{self, Register, mode2};
use crate::{Art, dma, z80};

/// [`Register::Mode2`] while the display is off.
pub const DARK: u8 = mode2::MEGA_DRIVE | mode2::DMA | mode2::VBLANK_INTERRUPT;

/// What the next picture has that the VDP does not.
pub struct Frame {
    pub number: u32,
    /// Whether a scene has been loaded, and the display is off until this frame.
    pub opens_scene: bool,
    /// Whether it is over the [budget](dma::budget), and has patterns that can go ahead of it.
    pub overflows: bool,
    pub budget: u16,
    pub scrolling: Scrolling,
    pub colours: Colours,
    pub panels: Panels,
    pub sprites: Sprites,
    pub plane: Plane,
    pub orders: z80::Orders,
}

pub static HANDOVER: Handover<Frame> = Handover::new(Frame::new());

impl Passed for Frame {
    #[inline(always)]
    fn handover() -> &'static Handover<Self> {
        &HANDOVER
    }
}

impl Frame {
    pub const fn new() -> Self {
        Self {
            number: 0,
            opens_scene: false,
            overflows: false,
            budget: 0,
            scrolling: Scrolling::new(),
            colours: Colours::new(),
            panels: Panels::new(),
            sprites: Sprites::new(),
            plane: Plane::new(),
            orders: z80::Orders::NONE,
        }
    }

    /// The vertical blank. In the planned order the render cycle has redrawn tiles and written text, and all that is
    /// left of those steps is the cells that scrolled in and the text of a new strip.
    #[inline(always)]
    pub fn commit<B: Build<Art>>(&mut self) {
        let graphics = B::GRAPHICS;
        self.step::<B>(SHUT_OUT_Z80);
        z80::shut_out(B::SETTINGS.has_sound);
        self.step::<B>(SEND_SCROLL);
        self.scrolling.send();
        self.step::<B>(SEND_COLOURS);
        self.colours.send();
        self.panels.send_strips(graphics);
        self.step::<B>(SEND_PATTERNS);
        self.send_patterns(graphics);
        self.step::<B>(SEND_SPRITES);
        self.sprites.send();
        self.step::<B>(REDRAW_TILES);
        self.plane.send();
        self.step::<B>(WRITE_TEXT);
        self.panels.send_text();
        self.step::<B>(ORDER_SOUND);
        z80::let_in(B::SETTINGS.has_sound, || self.orders.send());
        if take_flag(&mut self.opens_scene) {
            vdp::set(Register::Mode2, DARK | mode2::DISPLAY);
        }
    }

    /// Whether committing would take longer than a vertical blank, and waiting for another would help.
    #[inline(always)]
    pub fn needs_another_blank(&self, graphics: &Graphics<'_>) -> bool {
        graphics.sizes.slot_patterns != 0 && self.sprites.streams.unseen.cost() != 0 && self.cost() > self.budget
    }

    /// What it takes of the [budget](dma::budget).
    #[inline(always)]
    pub fn cost(&self) -> u16 {
        let streams = &self.sprites.streams;
        streams.unseen.cost() + streams.seen.cost() + self.plane.cost() + self.panels.cost()
    }

    /// Spends a vertical blank on patterns that are not on screen, so the last picture stays whole.
    #[cold]
    pub fn send_ahead<B: Build<Art>>(&mut self) {
        let graphics = B::GRAPHICS;
        dma::at_once(B::SETTINGS.has_sound, || {
            self.sprites.streams.unseen.drain(self.budget, |upload| dma::upload(graphics.words, upload));
        });
        self.overflows = self.needs_another_blank(graphics);
    }

    /// A whole plane takes most of a vertical blank. Moving tiles that would not fit beside it change a frame early.
    #[cold]
    #[inline(never)]
    pub fn make_room_for_plane<B: Build<Art>>(&mut self) {
        if self.cost() - self.sprites.streams.unseen.cost() > self.budget {
            dma::at_once(B::SETTINGS.has_sound, || self.sprites.streams.seen.send(B::GRAPHICS.words));
        }
    }

    #[inline(always)]
    fn send_patterns(&mut self, graphics: &Graphics<'static>) {
        if graphics.sizes.slot_patterns != 0 {
            self.sprites.streams.unseen.send(graphics.words);
        }
        if graphics.sizes.slot_patterns != 0 || !graphics.animations.is_empty() {
            self.sprites.streams.seen.send(graphics.words);
        }
    }

    #[inline(always)]
    fn step<B: Build<Art>>(&self, step: Step) {
        if !matches!(step, REDRAW_TILES | WRITE_TEXT) || !B::SETTINGS.is_planned {
            report(self.number, step);
        }
    }
}
