//! The camera, the level, the menu and the dice, as numbers.

use super::{Imported, Word};
use crate::cast::Uses;
use crate::{PanelSlot, Point, Rect, World};

extension!(
    /// The camera, the level, the menu and the dice, as numbers.
    impl<G: Imported> View<G> for World<G> {
        /// The column at the left of the view.
        #[inline(always)]
        fn camera_x(&self) -> Word {
            Word(self.camera.position().x)
        }

        /// The line at the top of the view.
        #[inline(always)]
        fn camera_y(&self) -> Word {
            Word(self.camera.position().y)
        }

        /// Moves the view sideways, as far as its bounds allow.
        fn set_camera_x(&mut self, x: impl Into<Word>) {
            self.put_camera(Point::new(x.into().0, self.camera_y().0));
        }

        /// Moves the view up or down, as far as its bounds allow.
        fn set_camera_y(&mut self, y: impl Into<Word>) {
            self.put_camera(Point::new(self.camera_x().0, y.into().0));
        }

        /// Moves the view to a place, and every active actor with it.
        fn warp_camera(&mut self, x: impl Into<Word>, y: impl Into<Word>) {
            self.warp(Point::new(x.into().0, y.into().0) - self.camera.position());
        }

        /// The ways that the camera follows: 1 for left, 2 for right, 4 for up and 8 for down, added up.
        fn camera_follow(&self) -> Word {
            Word(self.camera.follows.iter().rev().fold(0, |mask, &follows| mask << 1 | i16::from(follows)))
        }

        /// Sets those.
        fn set_camera_follow(&mut self, mask: impl Into<Word>) {
            let mask = mask.into();
            self.camera.follows = [0, 1, 2, 3].map(|bit| mask.has_bit(bit));
        }

        /// Sets how far the camera's target can go from the middle of the view, toward each side.
        fn set_camera_box(&mut self, sides: [Word; 4]) {
            let [left, right, up, down] = sides;
            self.camera.dead_zone = Rect { left: (-left).0, top: (-up).0, right: (right + 1).0, bottom: (down + 1).0 };
        }

        /// Moves the spawn window sideways, to this far from the view's corner.
        fn set_spawn_area_x(&mut self, x: impl Into<Word>) {
            let window = self.spawn_window();
            self.set_spawn_window(window.moved(Point::new((x.into() - window.left).0, 0)));
        }

        /// Moves it up or down.
        fn set_spawn_area_y(&mut self, y: impl Into<Word>) {
            let window = self.spawn_window();
            self.set_spawn_window(window.moved(Point::new(0, (y.into() - window.top).0)));
        }

        /// Sets its width.
        fn set_spawn_area_width(&mut self, width: impl Into<Word>) {
            let window = self.spawn_window();
            self.set_spawn_window(Rect { right: (width.into() + window.left).0, ..window });
        }

        /// Sets its height.
        fn set_spawn_area_height(&mut self, height: impl Into<Word>) {
            let window = self.spawn_window();
            self.set_spawn_window(Rect { bottom: (height.into() + window.top).0, ..window });
        }

        /// The number of the level that is loaded, or 0.
        fn level_number(&self) -> Word {
            self.level().map_or(Word(0), Word::from)
        }

        /// The level's columns and rows.
        fn map_size(&self) -> Point {
            self.map.level.size
        }

        /// Whether the screen is black or on its way there.
        fn is_faded_out(&self) -> Word {
            Word::truth(self.colours.is_bound_for_black())
        }

        /// The option of the main panel that was chosen last, from 0.
        fn option(&self) -> Word {
            self.layer.option
        }

        /// Moves the cursor of the main panel to one of its options.
        fn set_option(&mut self, option: impl Into<Word>) {
            self.layer.option = option.into();
            self.select_option(PanelSlot::Main, self.layer.option.count().into());
        }

        /// A random number from 1 to `sides`.
        fn roll(&mut self, sides: impl Into<Word>) -> Word {
            Word(self.random.within(0..sides.into().0)) + 1
        }
    }
);

impl<G: Imported> World<G> {
    fn put_camera(&mut self, position: Point) {
        if Uses::<G>::EVENTS {
            // Code may have moved a player to another zone.
            for slot in self.seats.into_iter().flatten() {
                let (shape, body) = (self.kind_in(slot).body, &mut self.actors.slot_mut(slot).body);
                body.recorded = shape.moved(body.point());
            }
            self.find_camera_zone();
        }
        self.camera.move_to(position);
    }
}
