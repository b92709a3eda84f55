//! The steps of the render cycle.

use core::ops::ControlFlow;

use super::{Frame, Scripted};
use crate::asset::{FrameOrder, Project};
use crate::cast::Uses;
use crate::hal::{Extras, Hal, Roster, Scroll};
use crate::trace;
use crate::trace::render::{DRAW_ACTORS, PLACE_LOCKED_ACTORS};
use crate::{Game, Keyboard, PanelSlot, World};

impl<G: Game, H: Hal> Frame<'_, G, H> {
    #[inline(always)]
    pub(super) fn read_controls(&mut self, scripted: Scripted) {
        // The pads are read during a replay too, so that it takes as long as real play.
        let [one, two] = scripted.pads.unwrap_or(self.hal.read_pads());
        let (extras, last_motion) = (scripted.extras.or(self.hal.read_extras()), self.world.mouse);
        let world = &mut *self.world;
        world.pads[0].update(one);
        world.pads[1].update(two);
        if let Some(Extras { pads, mouse, keys }) = extras {
            let others = world.pads[2..Uses::<G>::SEATS.len()].iter_mut();
            others.zip(pads).for_each(|(pad, held)| pad.update(held));
            (world.mouse, world.keyboard) = (mouse, Keyboard { now: keys, before: world.keyboard.now });
        }
        if trace::RECORDING {
            let has_changed = world.pads.iter().any(|pad| pad.has_changed())
                || world.mouse != last_motion
                || world.keyboard.now != world.keyboard.before;
            // The reports in between say how far the game has come, in case it is switched off.
            if has_changed || self.number % 16 == 1 {
                self.hal.record(self.number, [one, two], extras.unwrap_or_default());
            }
        }
        if H::TAKES_COINS && core::mem::take(&mut world.credit_has_ended) {
            self.hal.end_credit();
        }
    }

    #[inline(always)]
    pub(super) fn update_strips(&mut self) {
        let world = &mut *self.world;
        if world.panels.scene_is_stale {
            world.load_scene(self.hal);
            self.pacer.restart(self.hal);
        }
        if world.panels.load_meter.update(self.number, self.hal) {
            self.pacer.restart(self.hal);
        }
        world.update_panel(PanelSlot::Top, self.hal);
        world.update_panel(PanelSlot::Bottom, self.hal);
    }

    #[inline(always)]
    pub(super) fn update_main_panel(&mut self) {
        self.world.update_panel(PanelSlot::Main, self.hal);
        if Uses::<G>::SIDE_PANELS && self.world.shows_level() {
            self.world.update_panel(PanelSlot::Right, self.hal);
        }
    }

    #[inline(always)]
    pub(super) fn finish_unless_level_shows(&mut self) -> ControlFlow<()> {
        if self.world.shows_level() {
            self.world.shake_on();
            self.world.wipe_on();
            return ControlFlow::Continue(());
        }
        self.fade();
        self.hal.catch_up();
        if Uses::<G>::FIGURES {
            self.world.draw_figures(self.hal);
        }
        self.present();
        ControlFlow::Break(())
    }

    #[inline(always)]
    pub(super) fn redraw_dirty_tiles(&mut self) {
        let world = &mut *self.world;
        if world.has_level_on_screen() {
            world.map.redraw_dirty(self.number, self.hal);
        }
    }

    #[inline(always)]
    pub(super) fn draw_tiles(&mut self) {
        let world = &mut *self.world;
        if Uses::<G>::TILE_ANIMATIONS {
            world.stage.tiles.show_changes(world.map.animations_in_use(), self.hal);
        }
        self.hal.draw_tiles(world.shown_camera(), &world.map);
    }

    #[inline(always)]
    pub(super) fn draw_tiles_ahead(&mut self) {
        self.hal.draw_tiles_ahead(&self.world.map);
    }

    #[inline(always)]
    pub(super) fn draw_actors(&mut self) {
        self.report(PLACE_LOCKED_ACTORS);
        self.world.place_locked_actors();
        self.report(DRAW_ACTORS);
        self.world.dress_actors();
        self.hal.draw_roster(Roster(&self.world));
    }

    #[inline(always)]
    pub(super) fn draw_foreground(&mut self) {
        self.hal.draw_foreground(self.world.shown_camera(), &self.world.map);
    }

    #[inline(always)]
    pub(super) fn fade(&mut self) {
        self.world.colours.update(self.hal);
    }

    #[inline(always)]
    pub(super) fn set_scroll(&mut self) {
        let world = &mut *self.world;
        let (camera, backdrop) = (world.shown_camera(), &world.map.level.backdrop);
        let shift = world.backdrop_shift();
        let parallax = &mut world.stage.parallax;
        parallax.aim::<G>(backdrop, camera);
        shift.into_iter().for_each(|by| parallax.shift(backdrop, by));
        self.hal.set_scroll(Scroll { camera, backdrop_y: parallax.line(), bands: parallax.columns::<G>(backdrop) });
        if Uses::<G>::SCENIC {
            let corner = parallax.corner();
            world.show_raster(corner, self.hal);
        }
    }

    #[inline(always)]
    pub(super) fn present(&mut self) {
        if G::Project::HAS_SOUND && self.world.sound.has_orders() {
            self.world.order_sound(self.hal);
        }
        self.pacer.wait_until_due(G::Project::PACE, self.hal);
        self.hal.present(self.number);
    }
}

impl<G: Game> World<G> {
    /// Does now what the planned order leaves for the top of the next frame.
    pub(crate) fn redraw_late_tiles(&mut self, hal: &mut impl Hal) {
        if G::Project::FRAME_ORDER == FrameOrder::Planned && self.has_level_on_screen() && self.map.is_dirty() {
            self.map.redraw_dirty(self.frame, hal);
        }
    }

    #[inline(never)]
    fn order_sound(&mut self, hal: &mut impl Hal) {
        self.sound.give_orders(self.frame, G::Project::MARKED_MUSIC, |order| hal.order_sound(order));
    }

    #[inline(always)]
    fn has_level_on_screen(&self) -> bool {
        self.shows_level() && !self.panels.scene_is_stale
    }
}
