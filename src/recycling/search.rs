//! What a trip does: look at the strip of level that the spawn window has moved into, and no further.

use core::mem::replace;

use super::Spawner;
use super::sleepers::Status;
use crate::{Camera, Game, Rect};

impl<G: Game> Spawner<G> {
    /// Arms the sleepers that the spawn window has left, lists those that it wakes, and sets the wires for the rest.
    #[inline(always)]
    pub(super) fn search(&mut self, camera: &Camera) {
        self.scan.restart(self.spawn_window.moved(camera.position()));
        while !self.wires.clear.encloses(self.scan.window) {
            let strip = self.widen_clear();
            let in_room = camera.room().map_or(strip, |room| strip.clipped(room));
            self.scan.add(&mut self.sleepers, in_room, &mut self.wires.clear);
        }
        if self.wires.holds_any() {
            self.arm(camera);
        }
        self.wires.string(self.spawn_window);
    }

    /// Moves out one edge of the clear area that the window has crossed, and returns the strip that this adds.
    ///
    /// The strip ends with the window's last square, and its length is cut to the window's squares too.
    #[inline(always)]
    fn widen_clear(&mut self) -> Rect {
        let (clear, window) = (&mut self.wires.clear, self.scan.window);
        let reach = self.sleepers.whole_squares(window);
        *clear = clear.clipped(reach);
        if clear.is_empty() {
            (*clear, self.is_waiting) = (reach, false);
            reach
        } else if window.right > clear.right {
            Rect { left: replace(&mut clear.right, reach.right), ..*clear }
        } else if window.left < clear.left {
            Rect { right: replace(&mut clear.left, reach.left), ..*clear }
        } else if window.bottom > clear.bottom {
            Rect { top: replace(&mut clear.bottom, reach.bottom), ..*clear }
        } else {
            Rect { bottom: replace(&mut clear.top, reach.top), ..*clear }
        }
    }

    #[cold]
    #[inline(never)]
    fn arm(&mut self, camera: &Camera) {
        let Some(held) = self.wires.release() else { return };
        self.sleepers.visit(held, |_, sleeper| match sleeper.status {
            Status::Unarmed if camera.shuts_out(sleeper.position) => sleeper.status = Status::Armed,
            Status::Unarmed if self.scan.window.contains(sleeper.position) => self.wires.hold(sleeper.position),
            Status::Unarmed => {
                sleeper.status = Status::Armed;
                self.wires.avoid(sleeper.position, &self.scan.window);
            }
            Status::New | Status::Armed => {}
        });
    }
}
