//! The Amiga, as the engine sees it.

use telson::asset::{Contents, Glyph, Music, PanelArt, Square, Tint};
use telson::hal::{
    self, Extras, Hal, Palette, PanelSlot, Raster, Roster, Scene, Scenery, Scroll, SoundOrder, Sprite, Store,
    VideoStandard,
};
use telson::trace::Gauge;
use telson::{Buttons, Effect, Game, Level, Point, Rect, Voicing};
use telson_hal_shared::profile::gauges;
use telson_hal_shared::{Build, Holder, Machine};

use crate::chip::{Address, Page};
use crate::copper::{self, List};
use crate::custom::Window;
use crate::figures::Figures;
use crate::frame::{self, Frame, HANDOVER};
use crate::input::INPUT;
use crate::layout::{TALLEST_BACKDROP, TALLEST_VIEW};
use crate::pacing::Pacing;
use crate::panels::{Panels, Squares};
use crate::playfield::{Canvas, Playfield};
use crate::restore::{self, Area};
use crate::side::Side;
use crate::stock::{self, Poses, Stock};
use crate::{Art, actors, aga, blitter, notice, overtime, profile, sound, system};

/// What only the main loop uses. It is too large for the stack.
struct Workshop {
    playfield: Playfield,
    panels: Panels,
    side: Side,
}

static mut WORKSHOP: Workshop = Workshop { playfield: Playfield::EMPTY, panels: Panels::new(), side: Side::NONE };
/// Apart from that, so that a game with no typefaces is linked without it.
static mut SQUARES: Squares = [[[0; _]; _]; _];
/// Likewise.
static mut FIGURES: Figures = Figures::NONE;

/// The HAL, compiled for one game.
pub struct Console<B> {
    handover: Holder<Frame>,
    workshop: &'static mut Workshop,
    poses: Poses,
    pacing: Pacing<B>,
}

impl<B: Build<Art>> Machine for Console<B> {
    unsafe fn start() -> Self {
        let (shape, memory) = (&B::GRAPHICS.shape, system::start(B::GRAPHICS, B::SETTINGS.has_sound));
        let window = Window::measure(shape.view_height);
        window.open(shape.view_width);
        overtime::Stopwatch::suit(window);
        restore::make_room();
        // SAFETY: the memory is the game's, and the entry gets here once.
        let (chip, poses, samples) = unsafe { stock::start(shape, memory, window) };
        if B::SETTINGS.has_sound {
            if shape.mixer_period != 0 {
                sound::start_mixer(Address(samples.0 - shape.ring_bytes()), shape.mixer_period);
            }
            sound::start(samples, window.is_pal());
        }
        let workshop = &raw mut WORKSHOP;
        // SAFETY: the entry gets here once, and nothing else names the static.
        let (mut handover, workshop) = unsafe { (Holder::<Frame>::new(), &mut *workshop) };
        let frame = handover.frame();
        (frame.setting.chip, frame.setting.window, frame.canvas.chip) = (chip, window, chip);
        // SAFETY: the setting has the game's block.
        unsafe { frame.setting.write_root(shape) };
        if shape.sways {
            workshop.playfield.sway.make_room();
        }
        frame.canvas.stains.make_room();
        frame.canvas.other_stains.make_room();
        for showing in 0..shape.lists_a_page() {
            for page in [false, true] {
                let start = chip.copper_list(shape, 2 * showing + u32::from(page));
                // SAFETY: the shape gives each list its room.
                frame.lists[usize::from(page)][showing as usize] = unsafe { List::new(shape, start, page) };
            }
        }
        (frame.colours.are_exact, frame.colours.has_steady_strips) = (shape.is_aga(), B::SETTINGS.has_steady_strips);
        frame.colours.set(Palette { brightness: Palette::FULL, swaps: &[] });
        // SAFETY: the entry is outside any handler or critical section.
        unsafe { m68k_rt::interrupt::enable() };
        Self { handover, workshop, poses, pacing: Pacing::new(window) }
    }

    #[inline(always)]
    fn vblanks_passed(&self, count: impl FnOnce() -> u16) -> u16 {
        critical_section::with(|_| count().wrapping_sub(self.pacing.is_in_overtime().into()))
    }

    #[inline(always)]
    fn runs_ahead(&self) -> bool {
        self.pacing.runs_ahead()
    }

    #[inline(always)]
    fn keep_mark(code: u32) {
        profile::keep_mark(code);
    }
}

impl<B: Build<Art>> Console<B> {
    #[inline(never)]
    fn start_effect(effect: Effect, voicing: Voicing) {
        let (sample, mixer_period) = (stock::with(|stock| stock.effect(effect)), B::GRAPHICS.shape.mixer_period);
        if mixer_period != 0 && sample.period == mixer_period && voicing == Voicing::PLAIN {
            sound::mix_effect(&sample);
        } else {
            sound::start_effect(&sample, voicing);
        }
    }

    /// The panels, and their squares and figures if they can have any.
    #[inline(always)]
    fn panels(&mut self) -> (&mut Panels, Option<&mut Squares>, Option<&mut Figures>) {
        let (shape, squares, figures) = (&B::GRAPHICS.shape, &raw mut SQUARES, &raw mut FIGURES);
        // SAFETY: there is one console, and nothing else names the statics.
        unsafe {
            (
                &mut self.workshop.panels,
                shape.has_typefaces.then(|| &mut *squares),
                shape.has_figures.then(|| &mut *figures),
            )
        }
    }

    /// After the beam's line `deadline`, most text waits for the page's next turn.
    #[inline(always)]
    fn draw_panels(&mut self, page: Page, deadline: i16) {
        let chip = self.handover.frame().canvas.chip;
        if B::GRAPHICS.shape.has_sides
            && self.workshop.panels.owes_main_text(page)
            && matches!(self.handover.frame().setting.scene, copper::Scenery::Level(_))
        {
            let (side, lists) = (self.workshop.side.clone(), chip.sprite_lists(&B::GRAPHICS.shape, page));
            let (panels, squares, _) = self.panels();
            panels.draw_side(B::GRAPHICS, squares.as_deref(), &side, lists, page);
        }
        let (panels, squares, figures) = self.panels();
        if let Some(figures) = figures.filter(|_| panels.owes_main_text(page)) {
            figures.spoil(page);
        }
        if panels.draw(B::GRAPHICS, squares.as_deref(), chip, page, deadline) {
            let stand_ins = panels.stand_ins(page);
            self.handover.frame().show_stand_ins(&B::GRAPHICS.shape, page, stand_ins);
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_all_panels(&mut self, page: Page) {
        self.draw_panels(page, i16::MAX);
    }

    /// It comes after the text, whose spaces wipe what is under them.
    fn refresh_figures(&mut self) {
        let (shape, Canvas { chip, page, .. }) = (&B::GRAPHICS.shape, &self.handover.frame().canvas);
        let (chip, page) = (*chip, *page);
        if let (panels, squares, Some(figures)) = self.panels() {
            let cover = |area| panels.cover(B::GRAPHICS, squares.as_deref(), chip.bitmap(shape, page), area);
            figures.draw(shape, chip, page, cover);
        }
    }
}

impl<B: Build<Art>> Hal for Console<B> {
    const PLAYFIELD: hal::Playfield = hal::Playfield::Bitmap;

    telson_hal_shared::timed_by!(HANDOVER, handover);

    fn video_standard(&self) -> VideoStandard {
        if self.pacing.window.is_pal() { VideoStandard::Pal } else { VideoStandard::Ntsc }
    }

    #[inline(always)]
    fn read_pads(&mut self) -> [Buttons; 2] {
        if B::GRAPHICS.shape.blits_backdrops && !B::SETTINGS.is_planned {
            self.pacing.note_idle_lines();
        }
        let (pads, wants_to_quit) = critical_section::with(|section| {
            let input = &mut *INPUT.borrow_ref_mut(section);
            (input.pads, core::mem::take(&mut input.wants_to_quit))
        });
        if wants_to_quit {
            stock::with(Stock::quit);
        }
        pads
    }

    #[inline(always)]
    fn read_extras(&mut self) -> Option<Extras> {
        let take = |extras: &mut Extras| Extras { mouse: core::mem::take(&mut extras.mouse), ..*extras };
        let read = || critical_section::with(|section| take(&mut INPUT.borrow_ref_mut(section).extras));
        B::SETTINGS.devices.has_extras().then(read)
    }

    fn contents_of(level: &'static Level) -> Contents {
        HANDOVER.wait_for_commit();
        stock::with(|stock| stock.contents_of(level))
    }

    fn prepare_music(&mut self, music: Music) {
        stock::with(|stock| stock.expect_music(music));
    }

    #[cold]
    #[inline(never)]
    fn load_scene(&mut self, scene: Scene) {
        let (shape, frame) = (&B::GRAPHICS.shape, self.handover.frame());
        restore::finish();
        frame.canvas.forget_stains();
        frame.sprites.start();
        if shape.is_aga() {
            frame.aim = aga::Aim::START;
        }
        if shape.blits_backdrops {
            self.workshop.playfield.backdrop.clear();
        }
        frame.view.tide_line = TALLEST_VIEW;
        frame.colours.start_scene(0..0);
        let panel = if let Scene::MainPanel(art) = scene { Some(art) } else { None };
        let level = stock::with(|stock| stock.load_scene(panel));
        let (scenery, colours) = match (panel, level.filter(|_| scene != Scene::Blank)) {
            (Some(art), _) => {
                let (chip, whole) = (frame.canvas.chip, Area::whole(shape.bitmap_bytes()));
                for copy in [false, true].map(|page| chip.bitmap(shape, page)) {
                    // SAFETY: it is all of a bitmap.
                    unsafe { blitter::wait().copy(whole.of(chip.clean(shape)), whole.of(copy), whole.size) };
                }
                blitter::wait();
                (copper::Scenery::MainPanel, stock::with(|stock| stock.colours_of(art)))
            }
            (None, Some(level)) => {
                self.workshop.playfield.load(shape, &level.layout, level.tiles, level.animations);
                frame.colours.start_scene(level.layout.own_side_colours(shape));
                (copper::Scenery::Level(level.layout), level.layout.colours)
            }
            (None, None) => (copper::Scenery::Blank, &[][..]),
        };
        self.pacing.rest_lines = 0;
        self.workshop.panels.show(PanelSlot::Main, panel);
        frame.colours.load(PanelSlot::Main, colours);
        frame.setting.scene = scenery;
        frame.forget_setting();
        frame.forget_colours();
        if let (.., Some(figures)) = self.panels() {
            figures.load(panel.map_or((Address::NONE, &[]), |art| stock::with(|stock| stock.figure_poses(art))));
        }
    }

    #[inline(never)]
    fn show_strip(&mut self, slot: PanelSlot, art: Option<&'static PanelArt>) {
        let frame = self.handover.frame();
        self.workshop.panels.show(slot, art);
        frame.setting.strips[slot as usize] = art.map_or(0, |art| 8 * i16::from(art.rows));
        frame.colours.load(slot, art.map_or(&[], |art| stock::with(|stock| stock.colours_of(art))));
        frame.forget_setting();
        if art.is_some() {
            frame.forget_colours();
        }
    }

    fn show_side(&mut self, art: Option<&'static PanelArt>) {
        let [top, bottom] = self.handover.frame().setting.strips;
        let (picture, columns) = art.map_or((Address::NONE, 0), |art| stock::with(|stock| stock.side(art)));
        let rows = top as u16 / 8..(self.pacing.window.lines - bottom) as u16 / 8;
        self.workshop.side = Side { picture, columns, rows, window: self.pacing.window };
        self.workshop.panels.show_side();
    }

    #[inline(always)]
    fn write_glyphs(&mut self, slot: PanelSlot, column: u8, row: u8, glyphs: &[Glyph]) {
        self.workshop.panels.write(slot, column, row, glyphs);
    }

    fn write_squares(&mut self, slot: PanelSlot, column: u8, row: u8, squares: &[Square]) {
        if let (panels, Some(all), _) = self.panels() {
            panels.write_squares(all, slot, column, row, squares);
        }
    }

    #[inline(always)]
    fn refresh_panels(&mut self, _frame: u32) {
        if self.runs_ahead() {
            self.pacing.note_lead(&self.workshop.playfield.backdrop);
            frame::commit_ahead::<B>();
        }
        let page = self.handover.frame().canvas.page;
        // After a load there is time, which the next frame may lack.
        if notice::is_closed() {
            self.draw_all_panels(page);
            self.draw_all_panels(!page);
        }
        self.draw_panels(page, self.pacing.early_deadlines()[0]);
    }

    #[inline(always)]
    fn redraw_tiles(&mut self, _frame: u32, scenery: &impl Scenery, areas: &[Rect]) {
        restore::finish();
        let canvas = &mut self.handover.frame().canvas;
        if !areas.is_empty() {
            self.workshop.playfield.change(&B::GRAPHICS.shape, canvas, areas, scenery);
        }
    }

    fn animate_tile(&mut self, animation: u16, picture: u8) {
        self.workshop.playfield.animate(animation, picture);
    }

    #[inline(always)]
    fn draw_tiles(&mut self, camera: Point, scenery: &impl Scenery) {
        let deadlines = self.pacing.early_deadlines();
        let canvas = &mut self.handover.frame().canvas;
        self.workshop.playfield.follow(&B::GRAPHICS.shape, canvas, camera, scenery, deadlines);
        self.pacing.start_rest();
    }

    #[inline(always)]
    fn draw_tiles_ahead(&mut self, scenery: &impl Scenery) {
        let deadlines = self.pacing.late_deadlines(&self.workshop.playfield.backdrop);
        let (playfield, canvas) = (&mut self.workshop.playfield, &mut self.handover.frame().canvas);
        self.pacing.leave_out(|| playfield.draw_ahead(&B::GRAPHICS.shape, canvas, scenery, deadlines));
    }

    #[inline(never)]
    fn draw_roster<G: Game>(&mut self, roster: Roster<'_, G>) {
        let frame = self.handover.frame();
        let view = frame.setting.view(&B::GRAPHICS.shape);
        let has_sprites =
            matches!(&frame.setting.scene, copper::Scenery::Level(level) if level.has_sprites(&B::GRAPHICS.shape));
        let hardware = has_sprites.then_some(&mut frame.sprites);
        let playfield = &mut self.workshop.playfield;
        if B::GRAPHICS.shape.blits_backdrops && playfield.backdrop.is_blitted() {
            playfield.start_backdrop(&B::GRAPHICS.shape, &mut frame.canvas, self.pacing.idle_lines);
            frame.view.hidden = [playfield.backdrop.hidden.start, playfield.backdrop.hidden.end];
            if notice::is_closed() {
                frame.canvas.restore_other(&B::GRAPHICS.shape);
            }
        }
        actors::draw::<B, G>(self.poses, (&mut self.workshop.playfield, &mut frame.canvas), hardware, view, roster);
    }

    /// Only a main panel's come this way.
    fn draw_actors(&mut self, sprites: impl DoubleEndedIterator<Item = Sprite> + Clone) {
        if let (.., Some(figures)) = self.panels() {
            figures.place(&B::GRAPHICS.shape, sprites);
        }
    }

    #[inline(always)]
    fn draw_foreground(&mut self, _camera: Point, _scenery: &impl Scenery) {
        let (shape, frame, playfield) = (&B::GRAPHICS.shape, self.handover.frame(), &mut self.workshop.playfield);
        playfield.draw_foreground(shape, &frame.canvas);
        if let copper::Scenery::Level(level) = &frame.setting.scene
            && shape.is_aga()
            && aga::strays(shape, level) != 0
        {
            aga::copy_strays(shape, &frame.setting, level, (playfield, frame.canvas.page), &frame.aim);
        }
    }

    fn set_tint(&mut self, tint: Tint) {
        self.handover.frame().colours.set_tint(tint);
    }

    fn set_palette(&mut self, palette: Palette<'_>) {
        let frame = self.handover.frame();
        if frame.colours.set(palette) {
            frame.forget_colours();
        }
    }

    #[inline(always)]
    fn set_scroll(&mut self, scroll: Scroll<'_>) {
        let (frame, backdrop) = (self.handover.frame(), &mut self.workshop.playfield.backdrop);
        let mut backdrop_y = scroll.backdrop_y.clamp(-TALLEST_VIEW, TALLEST_BACKDROP);
        if B::GRAPHICS.shape.blits_backdrops && backdrop.is_blitted() {
            backdrop.make_way();
            backdrop_y = backdrop.aim(frame.setting.view(&B::GRAPHICS.shape), scroll.camera, backdrop_y, scroll.bands);
        }
        (frame.view.camera, frame.view.backdrop_y) = (scroll.camera, backdrop_y);
        if let copper::Scenery::Level(level) = &frame.setting.scene {
            if B::GRAPHICS.shape.is_aga() {
                frame.aim.follow(&B::GRAPHICS.shape, level.field, scroll.camera, scroll.backdrop_y, scroll.bands);
            }
            for (layer, place) in
                level.layers.iter().zip(&mut frame.view.layers).filter(|_| B::GRAPHICS.shape.has_layers)
            {
                *place = scroll.bands.get(usize::from(layer.band)).copied().unwrap_or(0);
            }
        }
    }

    #[inline(always)]
    fn set_raster(&mut self, Raster { scenic, lines, tide_line, .. }: Raster<'_>) {
        let (shape, frame, playfield) = (&B::GRAPHICS.shape, self.handover.frame(), &mut self.workshop.playfield);
        if shape.sways && playfield.staging.tiles_sway | playfield.staging.backdrop_sways != 0 {
            playfield.sway.set([lines[0], if playfield.staging.backdrop_sways == 0 { &[] } else { lines[1] }]);
        }
        if let Some(tide) = scenic.tide.filter(|_| shape.has_raster) {
            frame.view.tide_line = tide_line;
            if frame.colours.set_tide(tide.tint) {
                frame.forget_colours();
            }
        }
    }

    fn order_sound(&mut self, order: SoundOrder) {
        match order {
            SoundOrder::Music(music) => sound::play(stock::with(|stock| stock.tune(music))),
            SoundOrder::Stop => sound::play(None),
            SoundOrder::Pause | SoundOrder::Resume => sound::set_paused(order == SoundOrder::Pause),
            SoundOrder::Volume(volume) => sound::set_volume(volume),
            SoundOrder::Effect(effect) => Self::start_effect(effect, Voicing::PLAIN),
            SoundOrder::Voiced(effect, voicing) => Self::start_effect(effect, voicing),
            SoundOrder::Adjust(effect, voicing) => sound::adjust_effect(effect.id, voicing),
            SoundOrder::StopEffect(effect) => sound::cut_effects(&|sample| sample.id == effect.id),
            SoundOrder::StopEffects => sound::cut_effects(&|_| true),
            SoundOrder::Jingle { effect, holds } => sound::start_jingle(&stock::with(|it| it.effect(effect)), holds),
        }
    }

    fn with_store(&mut self, work: &mut dyn FnMut(&mut dyn Store)) {
        self.handover.frame();
        stock::with(|stock| stock.lend_store(B::GRAPHICS, work));
        m68k_rt::report::stored(0, &[]);
    }

    #[inline(always)]
    fn present(&mut self, number: u32) {
        self.handover.frame().number = number;
        if B::GRAPHICS.shape.is_aga() {
            self.handover.frame().write_aga_list(&B::GRAPHICS.shape, &self.workshop.playfield.sway);
        } else if B::SETTINGS.is_planned {
            self.handover.frame().paint::<B>();
        }
        if !B::SETTINGS.is_planned {
            self.refresh_panels(number);
        }
        if B::GRAPHICS.shape.has_figures {
            self.refresh_figures();
        }
        let is_in_overtime = self.pacing.is_in_overtime();
        // The vertical blank may be too short for that, after a load or the rest of a backdrop.
        let has_raster = self.handover.frame().has_raster(&B::GRAPHICS.shape);
        let is_blitted = B::GRAPHICS.shape.blits_backdrops && self.workshop.playfield.backdrop.is_blitted();
        if notice::is_closed() || is_blitted || has_raster {
            self.handover.frame().make_ready::<B>();
        }
        if has_raster {
            self.handover.frame().write_raster(&B::GRAPHICS.shape, &self.workshop.playfield.sway);
        }
        let (shape, playfield) = (&B::GRAPHICS.shape, &mut self.workshop.playfield);
        let spare_lines = self.pacing.finish_rest(&playfield.backdrop);
        let is_finished = !is_blitted || playfield.finish_backdrop(shape, self.pacing.backdrop_deadline());
        let now = if is_in_overtime { HANDOVER.vblanks().wrapping_sub(1) } else { self.vblanks() };
        let is_late = self.pacing.note_frame(now, spare_lines, &self.workshop.playfield.backdrop);
        gauges(|| {
            [
                (
                    Gauge::VideoMemory,
                    stock::with(|stock| stock.chip_bytes_in_use()),
                    if shape.is_aga() { 2 << 20 } else { 512 << 10 },
                ),
                (Gauge::Transfers, profile::take_blitter_cycles(), profile::FRAME_CYCLES),
            ]
        });
        self.handover.present();
        if is_in_overtime || self.pacing.is_in_overtime() {
            critical_section::with(|section| frame::commit::<B>(section.into()));
        }
        if !is_finished {
            self.handover.frame();
            restore::finish();
            self.workshop.playfield.finish_backdrop(shape, i16::MAX);
        }
        if is_blitted {
            self.pacing.pace_backdrop(&mut self.workshop.playfield.backdrop, is_late, spare_lines);
        }
    }
}
