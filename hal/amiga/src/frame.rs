//! A frame that the main loop prepares, and the vertical blank that commits it.

use core::cell::RefCell;

use telson::trace::Step;
use telson_hal_shared::{Build, Handover, Passed, VideoMutex, VideoSection, report};

use crate::actors::sprites::{Sprites, USE_LIMIT};
use crate::aga::{Aim, Picture};
use crate::chip::{Address, Chip, Page};
use crate::colour::Colours;
use crate::copper::{List, Scenery, Setting, View};
use crate::custom::{self, Window};
use crate::layout::Shape;
use crate::playfield::Canvas;
use crate::restore::{self, Area};
use crate::sway::Sway;
use crate::vblank::*;
use crate::{Art, blitter, notice, overtime};

pub struct Frame {
    pub number: u32,
    /// Whether the copper lists have all of this frame, and only a vertical blank with time to spare is lacking.
    is_ready: bool,
    pub setting: Setting,
    pub canvas: Canvas,
    pub colours: Colours,
    pub view: View,
    last_view: View,
    /// The same, on the AGA chips.
    pub aim: Aim,
    pub sprites: Sprites,
    /// Each page's, and with interpolation the one for its second showing.
    pub lists: [[List; 2]; 2],
}

pub static HANDOVER: Handover<Frame> = Handover::new(Frame {
    number: 0,
    is_ready: false,
    setting: Setting {
        chip: Chip(Address::NONE),
        window: Window::NTSC,
        scene: Scenery::Blank,
        strips: [0; 2],
        stand_ins: [[Address::NONE; 2]; 2],
    },
    canvas: Canvas::NONE,
    colours: Colours::new(),
    view: View::START,
    last_view: View::START,
    aim: Aim::START,
    sprites: Sprites::new(),
    lists: [[List::NONE; 2], [List::NONE; 2]],
});

impl Passed for Frame {
    #[inline(always)]
    fn handover() -> &'static Handover<Self> {
        &HANDOVER
    }
}

/// The number of the frame on screen, and the writes to chip RAM that take it the rest of its way.
type Rest = (u32, heapless::Vec<(Address, u32), { 2 * USE_LIMIT + 10 }, u16>);

static REST_OF_THE_WAY: VideoMutex<RefCell<Rest>> = VideoMutex::new(RefCell::new((0, heapless::Vec::new())));

/// Moves the picture the rest of its way, in a vertical blank that has no new frame.
#[inline(always)]
pub fn interpolate(section: VideoSection<'_>) {
    let (number, writes) = &mut *REST_OF_THE_WAY.borrow_ref_mut(section);
    if !writes.is_empty() {
        // SAFETY: the places are in the root list and the sprites' lists.
        writes.drain(..).for_each(|(place, value)| unsafe { place.put(value) });
        report(*number, INTERPOLATE);
    }
}

/// Commits the frame, if one is waiting.
#[inline(never)]
pub fn commit<B: Build<Art>>(section: VideoSection<'_>) {
    HANDOVER.commit(section, |frame| frame.commit::<B>(section));
}

/// While a frame waits, does the work of its vertical blank that need not wait.
#[inline(never)]
pub fn commit_ahead<B: Build<Art>>() {
    let (mut stain, mut has_work) = (0, true);
    while core::mem::take(&mut has_work) {
        critical_section::with(|section| {
            HANDOVER.commit(section.into(), |frame| {
                has_work = frame.work_ahead::<B>(&mut stain);
                false
            });
        });
    }
}

impl Frame {
    /// The page on screen is showing for the last time, so it can be restored behind the beam. This tries one stain,
    /// since interrupts are masked, and says whether any is left.
    #[inline(always)]
    fn work_ahead<B: Build<Art>>(&mut self, stain: &mut u16) -> bool {
        let (shape, Setting { window, scene, .. }) = (&B::GRAPHICS.shape, &self.setting);
        if notice::is_closed() || !matches!(scene, Scenery::Level(_)) {
            return false;
        }
        let lines_shown = custom::beam() - window.top - 2;
        self.make_ready::<B>();
        self.canvas.restore_behind_beam(shape, self.last_view.camera, lines_shown, stain)
    }

    /// Does the part of the vertical blank that need not wait for it.
    #[inline(always)]
    pub fn make_ready<B: Build<Art>>(&mut self) {
        if !core::mem::replace(&mut self.is_ready, true) {
            if notice::is_closed() {
                self.last_view = self.view;
            }
            // Each page's list shows its own strips, so going on to it flips the panels too.
            self.step(READ_CONTROLS);
            self.step(FLIP_PANELS);
            let view =
                if self.interpolates(&B::GRAPHICS.shape) { self.view.towards(&self.last_view) } else { self.view };
            self.prepare::<B>(0, &view);
        }
    }

    /// The vertical blank, once the controls have been read. Says whether it was in time.
    #[inline(always)]
    fn commit<B: Build<Art>>(&mut self, section: VideoSection<'_>) -> bool {
        let (shape, page) = (&B::GRAPHICS.shape, self.canvas.page);
        self.make_ready::<B>();
        if !self.setting.is_early(shape) {
            return false;
        }
        overtime::set(false);
        for (place, value) in self.setting.root_to(&self.lists[usize::from(page)][0]) {
            // SAFETY: the place is in the root list.
            unsafe { place.put(value) }
        }
        if notice::is_closed() {
            notice::reopen();
            blitter::wait();
            custom::light_up(self.canvas.chip.root_list().0, custom::dma::DISPLAY);
        }
        if self.interpolates(shape) {
            self.plan_rest_of_the_way::<B>(section);
        }
        self.last_view.camera = self.view.camera;

        let Canvas { chip, page, stains, other_stains, .. } = &mut self.canvas;
        (*page, self.is_ready) = (!*page, false);
        core::mem::swap(stains, other_stains);
        restore::start(
            section,
            stains,
            chip.clean(shape),
            chip.bitmap(shape, *page),
            Area::whole(shape.bitmap_bytes()),
        );
        true
    }

    /// Brings one of the page's copper lists up to date.
    #[inline(never)]
    fn prepare<B: Build<Art>>(&mut self, showing: usize, view: &View) {
        let (shape, page, number, setting) = (&B::GRAPHICS.shape, self.canvas.page, self.number, &self.setting);
        let (lags, list) = (self.interpolates(shape), &mut self.lists[usize::from(page)][showing & 1]);
        let level =
            if let Scenery::Level(level) = &setting.scene { Some(level).filter(|_| !shape.is_aga()) } else { None };
        let step = |step| (showing == 0).then(|| report(number, step));
        step(REGENERATE_COPPER);
        if !list.has_setting && !shape.is_aga() {
            list.regenerate(shape, setting);
        }
        step(SCROLL_BITMAP);
        if level.is_some() {
            list.scroll(shape, setting, view.camera);
        }
        step(PLACE_SPRITES);
        match level {
            Some(level) if level.has_layers(shape) => list.scroll_layers(shape, level, view),
            Some(_) if shape.has_sprites && showing == 0 => {
                let lists = setting.chip.sprite_lists(shape, page);
                // SAFETY: the places are in those lists, where the view's height of columns fits.
                let put = |place: Address, words| unsafe { place.put(words) };
                self.sprites.position(shape, setting.window, lists, lags, put);
            }
            _ => {}
        }
        if !B::SETTINGS.is_planned {
            step(WRITE_COLOURS);
            if !list.has_colours && !shape.is_aga() {
                list.paint(shape, &self.colours);
            }
        }
        step(FINISH_COPPER);
        if let Some(level) = level.filter(|level| !level.has_raster(shape)) {
            list.finish(shape, setting, level, view, &self.colours);
        }
    }

    fn plan_rest_of_the_way<B: Build<Art>>(&mut self, section: VideoSection<'_>) {
        let (shape, page, view) = (&B::GRAPHICS.shape, self.canvas.page, self.view);
        self.prepare::<B>(1, &view);
        self.last_view = view;
        let (number, writes) = &mut *REST_OF_THE_WAY.borrow_ref_mut(section);
        *number = self.number;
        writes.clear();
        writes.extend(self.setting.root_to(&self.lists[usize::from(page)][1]));
        if shape.has_sprites {
            let lists = self.setting.chip.sprite_lists(shape, page);
            self.sprites
                .position(shape, self.setting.window, lists, false, |place, value| _ = writes.push((place, value)));
        }
    }

    /// The planned order's fade: the colours go into the page's lists before the vertical blank.
    #[inline(always)]
    pub fn paint<B: Build<Art>>(&mut self) {
        let lists =
            self.lists[usize::from(self.canvas.page)].iter_mut().take(B::GRAPHICS.shape.lists_a_page() as usize);
        lists.filter(|list| !list.has_colours).for_each(|list| list.paint(&B::GRAPHICS.shape, &self.colours));
    }

    /// The AGA chips' list is written before the vertical blank, which then has only to go on to it.
    #[inline(always)]
    pub fn write_aga_list(&mut self, shape: &Shape, sway: &Sway) {
        let Self { setting, colours, aim, view, canvas: Canvas { page, .. }, lists, .. } = self;
        let list = &mut lists[usize::from(*page)][0];
        Picture { shape, setting, colours, aim, sway, tide_line: view.tide_line, page: *page }
            .write(list.start, core::mem::replace(&mut list.has_colours, true));
    }

    /// Whether the scene is a level that [has one](crate::layout::LevelLayout::has_raster), on the original chips.
    #[inline(always)]
    pub fn has_raster(&self, shape: &Shape) -> bool {
        !shape.is_aga() && matches!(&self.setting.scene, Scenery::Level(level) if level.has_raster(shape))
    }

    #[inline(always)]
    fn interpolates(&self, shape: &Shape) -> bool {
        shape.interpolates && !self.has_raster(shape)
    }

    /// That takes too long for the vertical blank. The frame must have been [made ready](Self::make_ready).
    #[inline(always)]
    pub fn write_raster(&mut self, shape: &Shape, sway: &Sway) {
        if let Scenery::Level(level) = &self.setting.scene {
            let list = &mut self.lists[usize::from(self.canvas.page)][0];
            list.write_raster(shape, &self.setting, level, (&self.view, sway), &self.colours);
        }
    }

    /// Has a page show these pictures in place of its strips, or its own for [`Address::NONE`].
    #[inline(never)]
    pub fn show_stand_ins(&mut self, shape: &Shape, page: Page, pictures: [Address; 2]) {
        if core::mem::replace(&mut self.setting.stand_ins[usize::from(page)], pictures) != pictures {
            self.lists[usize::from(page)]
                .iter_mut()
                .take(shape.lists_a_page() as usize)
                .for_each(|list| list.point_strips(shape, &self.setting));
        }
    }

    pub fn forget_colours(&mut self) {
        self.lists.as_flattened_mut().iter_mut().for_each(|list| list.has_colours = false);
    }

    pub fn forget_setting(&mut self) {
        self.lists.as_flattened_mut().iter_mut().for_each(|list| list.has_setting = false);
    }

    #[inline(always)]
    fn step(&self, step: Step) {
        report(self.number, step);
    }
}
