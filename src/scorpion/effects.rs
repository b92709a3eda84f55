//! Scorpion's tricks of the hardware, as picture effects.

use super::words::View;
use super::{Imported, Word};
use crate::actor::RollCall;
use crate::asset::Project;
use crate::{Look, Outfit, Plane, Point, World};

/// The lines from one of a level's backdrops to the next, in the picture that has them all.
const PAGE: i16 = 256;
/// The first render mode that can have an outfit.
pub(super) const FIRST_TINTED_MODE: u8 = 3;

extension!(
    /// Scorpion's tricks of the hardware, as picture effects.
    impl<G: Imported> Effects<G> for World<G> {
        /// Sets the level's line at the top of one of the view's columns of 16 pixels. The map needs `scroll_columns`.
        fn set_column_scroll(&mut self, column: impl Into<Word>, line: impl Into<Word>) {
            let (place, offset) = (column.into() + (self.camera_x() >> 4), self.camera_y() - line.into());
            if let Some(slot) = self.screen.columns(Plane::Level, 0..self.map.level.size.x).get_mut(place.0 as usize) {
                *slot = offset.0;
            }
        }

        /// The same for a place in the Mega Drive's table. Its odd places are the backdrop's, and do nothing.
        fn set_vertical_scroll(&mut self, place: impl Into<Word>, line: impl Into<Word>) {
            let place = place.into();
            if !place.has_bit(0) {
                self.set_column_scroll(place >> 1, line);
            }
        }

        /// Sets how far right a plane starts on a line. The places go by lines, each with the level and then the backdrop.
        /// The map needs `scroll_lines`.
        fn set_line_scroll(&mut self, place: impl Into<Word>, x: impl Into<Word>) {
            let place = place.into();
            let (plane, usual) = match place.has_bit(0) {
                true if self.map.level.backdrop.bands.is_empty() => return,
                true => (Plane::Backdrop, self.backdrop_scroll(0).x),
                false => (Plane::Level, self.camera_x().0),
            };
            if let Some(slot) = self.screen.lines(plane, 0..G::Project::VIEW.bottom).get_mut((place >> 1).0 as usize) {
                *slot = (x.into() + usual).0;
            }
        }

        /// For `on_tick`: moves the backdrop's bands as if the camera were at this column.
        fn point_backdrop(&mut self, x: impl Into<Word>) {
            let lead = x.into() - self.camera_x();
            let by = lead - core::mem::replace(&mut self.layer.backdrop_lead, lead);
            self.stage.parallax.travel(&self.map.level.backdrop, by.0);
        }

        /// Shows the backdrop that is so many times 256 lines down its picture. The map needs `moving_backdrop`.
        fn show_backdrop(&mut self, page: i16) {
            self.screen.move_backdrop(Point::new(0, page.wrapping_mul(-PAGE)));
        }

        /// Jolts the view by up to so many pixels for a moment.
        fn shake_view(&mut self, pixels: impl Into<Word>) {
            self.screen.shake(pixels.into().abs().count().min(8) as u8, 4);
        }

        /// Sets the outfit of every actor whose render mode gives it none.
        fn set_usual_outfit(&mut self, outfit: Option<Outfit>) {
            self.layer.usual_outfit = outfit;
        }

        /// For `on_tick`: gives these outfits to the render modes 3, 5 and 7, and flashes them in 4, 6 and 8.
        #[inline(always)]
        fn dress_by_render_mode(&mut self, outfits: [Option<Outfit>; 3]) {
            let may_be_tinted = |&slot| G::vars(&self.actors.slot(slot).state).render_mode >= FIRST_TINTED_MODE;
            if self.actors.has_guises
                || self.layer.usual_outfit.is_some()
                || self.layer.has_tinted && self.actors.update_order.iter().any(may_be_tinted)
            {
                // A copy, so that other ticks need not put them in memory.
                self.dress_each_by_render_mode(&{ outfits });
            }
        }
    }
);

impl<G: Imported> World<G> {
    #[inline(never)]
    fn dress_each_by_render_mode(&mut self, outfits: &[Option<Outfit>; 3]) {
        let (is_lit, usual) = (self.stage.faintest_look_shown() == Look::Blinking, self.layer.usual_outfit);
        let mut roll = RollCall::start(&self.actors);
        while let Some(slot) = roll.next(&self.actors) {
            let mode = G::vars(&self.actors.slot(slot).state).render_mode;
            let own = outfits.get(usize::from(mode.wrapping_sub(FIRST_TINTED_MODE) / 2)).copied().flatten();
            if own.is_some() {
                self.actors.slot_mut(slot).body.look = Look::Normal;
            }
            self.actors.wear(slot, own.filter(|_| is_lit || mode % 2 == 1).or(usual));
        }
    }
}
