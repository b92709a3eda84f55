//! A frame that the main loop prepares, and the vertical blank that commits it.

use critical_section::CriticalSection;
use telson::hal::VideoStandard;
use telson::trace::{self, Step};
use telson_hal_shared::{Build, Handover, Passed, Shortage, report, take_flag};

use crate::animations::Animations;
use crate::colour::Colours;
use crate::effects::{LineColours, Slicer};
use crate::layout::TALL_ROWS;
use crate::panels::Panels;
use crate::plane::Plane;
use crate::scroll::Scrolling;
use crate::sprites::Sprites;
use crate::vblank::*;
use crate::vdp::{self, Register, mode2};
use crate::{Art, dma, music, z80};

/// [`Register::Mode2`] while the display is off.
#[inline(always)]
pub fn dark(art: &Art) -> u8 {
    let height = if art.sizes.screen_rows() == TALL_ROWS { mode2::TALL } else { 0 };
    mode2::MEGA_DRIVE | mode2::DMA | mode2::VBLANK_INTERRUPT | height
}

/// What the next picture has that the VDP does not.
pub struct Frame {
    pub number: u32,
    /// Whether the display is off until this frame has been committed.
    pub opens_scene: bool,
    /// Whether it has new text or strips.
    pub changes_panels: bool,
    pub budget: u16,
    pub scrolling: Scrolling,
    pub slicer: Option<&'static mut Slicer>,
    pub colours: Colours,
    pub line_colours: Option<&'static mut LineColours>,
    pub panels: Panels,
    pub sprites: Sprites,
    pub plane: Plane,
    pub animations: Animations,
    pub orders: z80::Orders,
    /// The tune that those start, if the game may have a mapper.
    pub tune: Option<u16>,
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
            changes_panels: false,
            budget: 0,
            scrolling: Scrolling::new(),
            slicer: None,
            colours: Colours::new(),
            line_colours: None,
            panels: Panels::new(),
            sprites: Sprites::new(),
            plane: Plane::new(),
            animations: Animations::new(),
            orders: z80::Orders::NONE,
            tune: None,
        }
    }

    #[inline(always)]
    pub fn slicer(&mut self, art: &Art) -> Option<&mut Slicer> {
        self.slicer.as_deref_mut().filter(|_| art.sizes.has_slices)
    }

    #[inline(always)]
    pub fn line_colours(&mut self, art: &Art) -> Option<&mut LineColours> {
        self.line_colours.as_deref_mut().filter(|_| art.sizes.has_line_colours)
    }

    /// The vertical blank. In the planned order the render cycle has redrawn tiles and written text, and all that is
    /// left of those steps is the cells that scrolled in and the text of a new strip.
    #[inline(always)]
    pub fn commit<B: Build<Art>>(&mut self, section: CriticalSection<'_>) {
        let art = B::GRAPHICS;
        self.step::<B>(SHUT_OUT_Z80);
        z80::shut_out(B::SETTINGS.has_sound);
        if self.opens_scene {
            self.scrolling.forget_table();
            if art.sizes.streams_tiles {
                vdp::set(Register::Mode2, dark(art));
            }
        }
        self.step::<B>(SEND_SCROLL);
        self.scrolling.send();
        if let Some(slicer) = self.slicer(art) {
            slicer.send(art.sizes);
        }
        self.step::<B>(SEND_COLOURS);
        self.colours.send();
        if let Some(line_colours) = self.line_colours.as_mut().filter(|_| art.sizes.has_line_colours) {
            line_colours.send(&self.colours, section);
        }
        self.panels.send_strips(art);
        self.step::<B>(SEND_PATTERNS);
        self.send_patterns(art);
        self.step::<B>(SEND_SPRITES);
        self.sprites.send();
        self.step::<B>(REDRAW_TILES);
        self.plane.send(art);
        self.step::<B>(WRITE_TEXT);
        self.panels.send_text();
        self.step::<B>(ORDER_SOUND);
        z80::let_in(B::SETTINGS.has_sound, || self.orders.send());
        if art.sizes.may_have_mapper
            && let Some(tune) = self.tune.take()
        {
            music::cue(tune, section);
        }
        if take_flag(&mut self.opens_scene) {
            vdp::set(Register::Mode2, dark(art) | mode2::DISPLAY);
        }
    }

    /// Keeps the frame's number for its steps, and makes sure that one vertical blank can commit it.
    #[inline(always)]
    pub fn finish<B: Build<Art>>(&mut self, number: u32) {
        let (art, streams) = (B::GRAPHICS, &self.sprites.streams);
        if trace::ENABLED {
            self.number = number;
        }
        if let Some(line_colours) = self.line_colours.as_mut().filter(|_| art.sizes.has_line_colours) {
            line_colours.finish(&self.colours, art.sizes.covered_rows(self.panels.strip_rows()));
        }
        let pieces = if art.sizes.streams_sprites { streams.unseen.cost() + streams.seen.cost() } else { 0 };
        let animations = if art.sizes.animations != 0 { self.animations.cost(art) } else { 0 };
        let has_tables = art.sizes.has_slices || art.sizes.has_line_colours;
        let least_budget = if has_tables { self.budget } else { dma::budget(VideoStandard::Ntsc, art.sizes) };
        if take_flag(&mut self.changes_panels)
            || pieces + animations + Plane::DEAREST > least_budget
            || self.plane.stream(art).is_some()
        {
            self.check_budget::<B>();
        }
    }

    /// What it takes of the [budget](dma::budget).
    #[inline(always)]
    pub fn cost(&mut self, art: &Art) -> u32 {
        self.urgent_cost(art) + if art.sizes.animations != 0 { self.animations.cost(art).into() } else { 0 }
    }

    /// The same without animated tiles, which can be late.
    #[inline(always)]
    fn urgent_cost(&mut self, art: &Art) -> u32 {
        let streams = &self.sprites.streams;
        let pieces = if art.sizes.streams_sprites { streams.unseen.cost() + streams.seen.cost() } else { 0 };
        let tiles = self.plane.stream(art).map_or(0, |cache| cache.unseen_cost(art) + cache.seen_cost(art));
        u32::from(pieces + self.plane.cost() + self.panels.cost(art)) + u32::from(tiles)
    }

    #[inline(never)]
    fn check_budget<B: Build<Art>>(&mut self) {
        if self.cost(B::GRAPHICS) > self.budget.into() {
            self.relieve::<B>();
        }
    }

    /// Takes from a frame that is over the budget, first in the ways that show least.
    #[cold]
    #[inline(never)]
    fn relieve<B: Build<Art>>(&mut self) {
        let (art, budget) = (B::GRAPHICS, self.budget);
        if self.plane.stream(art).is_some_and(|cache| cache.seen_cost(art) > 2 * budget) && !self.opens_scene {
            HANDOVER.wait_for_vblank();
            critical_section::with(|_| vdp::set(Register::Mode2, dark(art)));
            self.opens_scene = true;
        }
        if self.opens_scene {
            return self.send_in_the_dark::<B>();
        }
        let is_over = |frame: &mut Self| frame.urgent_cost(art) > budget.into();
        if is_over(self) && self.has_unseen(art) {
            Shortage::BlankTime.count();
            while is_over(self) && self.has_unseen(art) {
                self.send_ahead::<B>();
            }
        }
        if is_over(self) && self.panels.cost(art) != 0 {
            self.panels.send_early(art);
        }
        // The picture then starts some lines late.
        self.opens_scene = art.sizes.streams_tiles && is_over(self);
        if art.sizes.animations != 0 {
            let room = u32::from(budget).saturating_sub(self.urgent_cost(art));
            self.animations.postpone(art, room as u16, self.plane.camera.unwrap_or_default());
        }
    }

    fn has_unseen(&mut self, art: &Art) -> bool {
        art.sizes.streams_sprites && self.sprites.streams.unseen.cost() != 0
            || self.plane.stream(art).is_some_and(|cache| cache.unseen_cost(art) != 0)
    }

    /// Spends a vertical blank on patterns that are not on screen, so the last picture stays whole.
    fn send_ahead<B: Build<Art>>(&mut self) {
        let (art, pieces) = (B::GRAPHICS, &mut self.sprites.streams.unseen);
        let left = self.budget.saturating_sub(pieces.cost());
        HANDOVER.wait_for_vblank();
        dma::at_once(B::SETTINGS.has_sound, || {
            pieces.drain(art, self.budget, |upload| dma::upload(art, upload));
            if let Some(cache) = self.plane.stream(art) {
                cache.send_ahead(art, left, |upload| dma::upload(art, upload));
            }
        });
    }

    /// The Z80 has the bus between the transfers.
    fn send_in_the_dark<B: Build<Art>>(&mut self) {
        let art = B::GRAPHICS;
        let send = |upload| dma::at_once(B::SETTINGS.has_sound, || dma::upload(art, upload));
        if art.sizes.streams_sprites {
            self.sprites.streams.unseen.drain(art, u16::MAX, send);
            self.sprites.streams.seen.drain(art, u16::MAX, send);
        }
        if art.sizes.animations != 0 {
            self.animations.send(send);
        }
        if let Some(cache) = self.plane.stream(art) {
            cache.finish_picture(send);
        }
    }

    #[inline(always)]
    fn send_patterns(&mut self, art: &Art) {
        if art.sizes.streams_sprites {
            self.sprites.streams.unseen.send(art);
            self.sprites.streams.seen.send(art);
        }
        if art.sizes.animations != 0 && self.animations.are_waiting() {
            self.animations.send(|upload| dma::upload_inline(art, upload));
        }
    }

    #[inline(always)]
    fn step<B: Build<Art>>(&self, step: Step) {
        if !matches!(step, REDRAW_TILES | WRITE_TEXT) || !B::SETTINGS.is_planned {
            report(self.number, step);
        }
    }
}
